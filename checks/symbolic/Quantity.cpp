// Polynomial arithmetic, and the symbols for what polynomials cannot express.

#include "checks/symbolic/Quantity.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/MathExtras.h"

using ocltidy::ir::Op;

namespace ocltidy::symbolic {

/// An index into three dimensions, with groups and halos, has about 20 terms.
/// What is larger is no size, and costs time at every operation.
static constexpr size_t MaxTerms = 24;
static constexpr size_t MaxDegree = 8;
/// How deep quotients, choices and operations may nest. Deciding a condition
/// takes time that is exponential in it.
static constexpr unsigned MaxDepth = 6;

static bool olderSymbol(const Symbol *A, const Symbol *B) {
  return A->Id < B->Id;
}

static bool earlierTerm(const Term &A, const Term &B) {
  return std::lexicographical_compare(A.Factors.begin(), A.Factors.end(),
                                      B.Factors.begin(), B.Factors.end(),
                                      olderSymbol);
}

const Symbol *Quantity::asSymbol() const {
  if (terms().size() != 1)
    return nullptr;
  const Term &Only = terms().front();
  return Only.Coefficient == 1 && Only.Factors.size() == 1 ? Only.Factors[0]
                                                           : nullptr;
}

Quantity Algebra::number(int64_t Value) {
  const Polynomial *&Known = Numbers[Value];
  if (!Known) {
    Polynomial &Made = Polynomials.emplace_back();
    Made.Owner = this;
    Made.Constant = Value;
    if (Value != 0)
      Made.Terms.push_back({Value, {}});
    Known = Made.Folded = &Made;
  }
  return Quantity(Known);
}

Quantity Algebra::intern(llvm::ArrayRef<Term> Terms) {
  if (Terms.empty() || Terms.back().Factors.empty())
    return number(Terms.empty() ? 0 : Terms.front().Coefficient);
  // A lone symbol knows its own polynomial.
  bool IsLone = Terms.size() == 1 && Terms.front().Coefficient == 1 &&
                Terms.front().Factors.size() == 1;
  if (IsLone && Terms.front().Factors.front()->Self)
    return Terms.front().Factors.front()->Self;
  size_t Hash = 0;
  for (const Term &T : Terms) {
    Hash = llvm::hash_combine(Hash, T.Coefficient);
    for (const Symbol *Factor : T.Factors)
      Hash = Hash * 31 + Factor->Id;
  }
  // The map keeps the two highest keys for itself.
  const Polynomial *Unlisted = nullptr;
  const Polynomial *&Chain = IsLone ? Unlisted : Interned[Hash >> 1];
  for (const Polynomial *Candidate = Chain; Candidate;
       Candidate = Candidate->SameHash)
    if (llvm::ArrayRef(Candidate->Terms) == Terms)
      return Quantity(Candidate);

  Polynomial &Made = Polynomials.emplace_back();
  Made.Owner = this;
  Made.Terms.assign(Terms.begin(), Terms.end());
  Made.Folded = Made.Variable = &Made;
  Made.SameHash = std::exchange(Chain, &Made);
  bool IsFolded = true;
  for (const Term &T : Terms)
    for (const Symbol *Factor : T.Factors) {
      Made.Traits |= Factor->Traits;
      Made.Depth = std::max(Made.Depth, Factor->Depth);
      Made.Newest = std::max(Made.Newest, Factor->Id);
      IsFolded &= Factor->Folded == Factor->Self;
    }
  if (Terms.front().Factors.empty()) {
    Made.Constant = Terms.front().Coefficient;
    Made.Variable = intern(Terms.drop_front()).get();
  }
  if (!IsFolded) {
    Quantity Total = number(0);
    for (const Term &T : Terms) {
      Quantity Product = number(T.Coefficient);
      for (const Symbol *Factor : T.Factors)
        Product = Product * Factor->Folded;
      Total = Total + Product;
    }
    Made.Folded = Total.get();
  }
  return Quantity(&Made);
}

/// Null where the sum is too large to keep.
static Quantity combine(llvm::SmallVectorImpl<Term> &Terms,
                        llvm::function_ref<Quantity()> Intern) {
  llvm::sort(Terms, earlierTerm);
  size_t Kept = 0;
  for (size_t Next = 0; Next < Terms.size();) {
    Term Sum = Terms[Next++];
    for (; Next < Terms.size() && Terms[Next].Factors == Sum.Factors; ++Next)
      if (llvm::AddOverflow(Sum.Coefficient, Terms[Next].Coefficient,
                            Sum.Coefficient))
        return {};
    if (Sum.Factors.size() > MaxDegree)
      return {};
    if (Sum.Coefficient != 0)
      Terms[Kept++] = std::move(Sum);
  }
  Terms.truncate(Kept);
  return Kept > MaxTerms ? Quantity() : Intern();
}

Quantity Algebra::sum(llvm::SmallVectorImpl<Term> &Terms) {
  return combine(Terms, [&] { return intern(Terms); });
}

Quantity Algebra::term(const Term &Single) {
  return Single.Coefficient == 0 ? number(0) : intern(Single);
}

/// Gives up the written form before the value.
static Quantity orFolded(Quantity Result, Quantity A, Quantity B,
                         Quantity (*Retry)(Quantity, Quantity)) {
  if (Result)
    return Result;
  if (A != A.folded() || B != B.folded())
    return Retry(A.folded(), B.folded());
  return A.algebra().fresh(Symbol::Forgotten);
}

Quantity operator+(Quantity A, Quantity B) {
  if (A.terms().empty() || B.terms().empty())
    return A.terms().empty() ? B : A;
  int64_t Total = 0;
  if (A.isLiteral() && B.isLiteral() &&
      !llvm::AddOverflow(A->Constant, B->Constant, Total))
    return A.algebra().number(Total);
  llvm::SmallVector<Term, 8> Terms(A.terms());
  llvm::append_range(Terms, B.terms());
  return orFolded(A.algebra().sum(Terms), A, B, operator+);
}

Quantity operator*(Quantity A, Quantity B) {
  if (A.isLiteral() && A->Constant == 1)
    return B;
  llvm::SmallVector<Term, 8> Terms;
  if (A.terms().size() * B.terms().size() > 4 * MaxTerms)
    return orFolded({}, A, B, operator*);
  for (const Term &X : A.terms())
    for (const Term &Y : B.terms()) {
      Term &Product = Terms.emplace_back();
      if (llvm::MulOverflow(X.Coefficient, Y.Coefficient, Product.Coefficient))
        return orFolded({}, A, B, operator*);
      std::merge(X.Factors.begin(), X.Factors.end(), Y.Factors.begin(),
                 Y.Factors.end(), std::back_inserter(Product.Factors),
                 olderSymbol);
    }
  return orFolded(A.algebra().sum(Terms), A, B, operator*);
}

Quantity operator-(Quantity A, Quantity B) {
  return A == B ? A.algebra().number(0) : A + B * -1;
}
Quantity operator+(Quantity A, int64_t B) { return A + A.algebra().number(B); }
Quantity operator-(Quantity A, int64_t B) { return A - A.algebra().number(B); }
Quantity operator*(Quantity A, int64_t B) {
  return B == 1 ? A : A * A.algebra().number(B);
}

static std::optional<Term> divideTerm(Term A, const Term &B) {
  if (A.Coefficient == INT64_MIN || A.Coefficient % B.Coefficient != 0)
    return std::nullopt;
  A.Coefficient /= B.Coefficient;
  for (const Symbol *Factor : B.Factors) {
    auto *Found = llvm::find(A.Factors, Factor);
    if (Found == A.Factors.end())
      return std::nullopt;
    A.Factors.erase(Found);
  }
  return A;
}

Quantity divideExactly(Quantity A, Quantity B) {
  if (B.terms().empty())
    return {};
  Algebra &Math = A.algebra();
  if (B.terms().size() > 1) {
    // Only a quotient of one term is looked for.
    for (const Term &T : A.terms())
      if (std::optional<Term> Guess = divideTerm(T, B.terms().back()))
        if (Math.term(*Guess) * B == A)
          return Math.term(*Guess);
    return {};
  }
  llvm::SmallVector<Term, 8> Terms;
  for (const Term &T : A.terms()) {
    std::optional<Term> Part = divideTerm(T, B.terms().front());
    if (!Part)
      return {};
    Terms.push_back(*Part);
  }
  return Math.sum(Terms);
}

Symbol &Algebra::add(Symbol Made) {
  Made.Id = Symbols.size() + 1;
  Quantity Folded = std::exchange(Made.Folded, {});
  Symbol &Added = Symbols.emplace_back(Made);
  Added.Folded = Added.Self = intern(Term{1, {&Added}});
  if (Folded) {
    Added.Folded = Folded;
    Polynomials.back().Folded = Folded.get();
  }
  return Added;
}

Quantity Algebra::fresh(Symbol::SymbolKind Kind, int64_t Min, int64_t Max) {
  uint8_t Traits = Kind == Symbol::Forgotten ? Imprecise
                   : Kind == Symbol::Ranged  ? HasRanged
                   : Kind == Symbol::Input   ? HasInput
                                             : 0;
  return add({.Kind = Kind, .Traits = Traits, .Min = Min, .Max = Max}).Self;
}

Quantity Algebra::named(llvm::StringRef Name, int64_t Value) {
  Quantity Number = number(Value);
  return add({.Kind = Symbol::Named,
              .Left = Number,
              .Folded = Number,
              .Name = Name})
      .Self;
}

Quantity Algebra::sharedConstant(llvm::StringRef Name, int64_t Value) {
  Quantity &Known = Constants[{Name, Value}];
  return Known ? Known : Known = named(Name, Value);
}

Quantity Algebra::sizeOf(const ir::Type *Subject, int64_t Bytes) {
  Quantity &Known = Sizes[{Subject ? Subject->Name : "", Bytes}];
  if (Known)
    return Known;
  Quantity Number = number(Bytes);
  return Known = add({.Kind = Symbol::SizeOf,
                      .Traits = HasSizeOf,
                      .Left = Number,
                      .Subject = Subject,
                      .Folded = Number})
                     .Self;
}

/// What \p Made comes to when its operands are folded; null if they are.
Quantity Algebra::fold(const Symbol &Made) {
  Quantity Left = Made.Left.folded(), Right = Made.Right.folded();
  if (Left == Made.Left && Right == Made.Right)
    return {};
  return Made.Kind == Symbol::Choice ? choice(Made.If, Left, Right)
                                     : apply(Made.Operator, Left, Right);
}

Quantity Algebra::derived(Symbol Made) {
  DerivedKey Key{static_cast<unsigned>(Made.Operator) * 4 + Made.If.Is,
                 Made.Left.get(), Made.Right.get(), Made.If.Q.get()};
  if (Quantity Known = Derived.lookup(Key))
    return Known;
  for (Quantity Part : {Made.Left, Made.Right, Made.If.Q})
    if (Part) {
      Made.Traits |= Part->Traits;
      Made.Depth = std::max<uint8_t>(Made.Depth, Part->Depth + 1);
    }
  Made.Folded = fold(Made);
  Quantity Result = Made.Depth <= MaxDepth ? add(Made).Self
                    : Made.Folded
                        ? Made.Folded
                        : fresh(Symbol::Forgotten, Made.Min, Made.Max);
  return Derived[Key] = Result;
}

Quantity Algebra::quotient(Quantity A, Quantity B) {
  if (B.is(0))
    return fresh(Symbol::Forgotten);
  if (Quantity Exact = divideExactly(A, B))
    return Exact;
  if (A.isLiteral() && B.isLiteral())
    return B.is(-1) ? A * -1 : number(A->Constant / B->Constant);
  // (4n + 3) / 4 is n. A written constant keeps its quotient for messages.
  if (B.isLiteral() && B->Constant > 0 && A == A.folded())
    if (Quantity Whole = divideExactly(Quantity(A->Variable), B))
      return Whole + llvm::divideFloorSigned(A->Constant, B->Constant);
  return derived({.Kind = Symbol::Quotient,
                  .Operator = Op::Divide,
                  .Min = 0,
                  .Left = A,
                  .Right = B});
}

Quantity Algebra::apply(Op Operator, Quantity A, Quantity B) {
  std::optional<int64_t> X = A.constant(), Y = B.constant();
  bool Shifts = Y && *Y >= 0 && *Y < 63;
  switch (Operator) {
  case Op::Add:
    return A + B;
  case Op::Subtract:
    return A - B;
  case Op::Multiply:
    return A * B;
  case Op::Divide:
    return quotient(A, B);
  case Op::Remainder:
    return A - B * quotient(A, B);
  case Op::ShiftLeft:
    if (Shifts)
      return A * (int64_t{1} << *Y);
    if (!A.is(1))
      return A * apply(Operator, number(1), B);
    break;
  case Op::ShiftRight:
    if (Shifts)
      return X && *X < 0 ? number(*X >> *Y)
                         : quotient(A, number(int64_t{1} << *Y));
    break;
  case Op::BitAnd: {
    if (X && Y)
      return number(*X & *Y);
    if (X)
      return apply(Operator, B, A);
    // A mask of the low bits, or of all but them, divides.
    auto Mask = static_cast<uint64_t>(Y.value_or(2));
    if (Mask == 0)
      return B;
    if (Mask >> 31 == 1)
      Mask |= ~uint64_t{0} << 32;
    if (llvm::isMask_64(Mask) && Mask >> 31 == 0)
      return apply(Op::Remainder, A, number(static_cast<int64_t>(Mask + 1)));
    if (llvm::isMask_64(~Mask) && ~Mask >> 31 == 0)
      return quotient(A, number(static_cast<int64_t>(~Mask + 1))) *
             static_cast<int64_t>(~Mask + 1);
    break;
  }
  case Op::BitOr:
  case Op::BitXor:
    if (X && Y)
      return number(Operator == Op::BitOr ? *X | *Y : *X ^ *Y);
    if (X == 0 || Y == 0)
      return X == 0 ? B : A;
    break;
  default:
    return fresh(Symbol::Forgotten);
  }
  return derived({.Kind = Symbol::Operation,
                  .Operator = Operator,
                  .Min = Operator == Op::ShiftLeft ? 1 : INT64_MIN,
                  .Left = A,
                  .Right = B});
}

Quantity Algebra::remainder(Quantity A, Quantity B) {
  return derived({.Kind = Symbol::Operation,
                  .Operator = Op::Remainder,
                  .Min = 0,
                  .Left = A,
                  .Right = B});
}

Quantity Algebra::choice(Condition If, Quantity Then, Quantity Else) {
  if (std::optional<bool> Known = If.constant())
    return *Known ? Then : Else;
  if (Then.sameValue(Else))
    return Then;
  // One spelling for each condition lets equal choices be one symbol.
  if (If.Is == Condition::Zero ||
      (If.Is == Condition::NonNegative && If.Q.terms().back().Coefficient < 0))
    return choice(!If, Else, Then);
  auto Range = [](Quantity Q) -> std::pair<int64_t, int64_t> {
    if (std::optional<int64_t> Number = Q.constant())
      return {*Number, *Number};
    if (const Symbol *Single = Q.folded().asSymbol())
      return {Single->Min, Single->Max};
    return {INT64_MIN, INT64_MAX};
  };
  return derived({.Kind = Symbol::Choice,
                  .Operator = Op::Conditional,
                  .Traits = HasChoice,
                  .Min = std::min(Range(Then).first, Range(Else).first),
                  .Max = std::max(Range(Then).second, Range(Else).second),
                  .Left = Then,
                  .Right = Else,
                  .If = If});
}

Quantity
Algebra::rebuild(const Symbol &Old,
                 llvm::function_ref<Quantity(const Symbol &)> Replace) {
  if (Quantity New = Replace(Old))
    return New == Old.Self || !New.has(HasChoice) ? New : rewrite(New, Replace);
  if (!Old.Right)
    return Old.Self;
  Condition If = Old.If;
  if (Old.Kind == Symbol::Choice) {
    if (Quantity Tested = rewrite(If.Q, Replace); Tested != If.Q)
      If = condition(Tested, If.Is);
    if (std::optional<bool> Known = If.constant())
      return rewrite(*Known ? Old.Left : Old.Right, Replace);
  }
  Quantity Left = rewrite(Old.Left, Replace);
  Quantity Right = rewrite(Old.Right, Replace);
  if (Left == Old.Left && Right == Old.Right && If == Old.If)
    return Old.Self;
  return Old.Kind == Symbol::Choice ? choice(If, Left, Right)
                                    : apply(Old.Operator, Left, Right);
}

Quantity
Algebra::rewrite(Quantity Q,
                 llvm::function_ref<Quantity(const Symbol &)> Replace) {
  llvm::SmallDenseMap<const Symbol *, Quantity, 8> New;
  bool Changed = false;
  for (const Term &T : Q.terms())
    for (const Symbol *Factor : T.Factors)
      if (!New.contains(Factor)) {
        Quantity Rebuilt = New[Factor] = rebuild(*Factor, Replace);
        Changed |= Rebuilt != Factor->Self;
      }
  if (!Changed)
    return Q;
  Quantity Total = number(0);
  for (const Term &T : Q.terms()) {
    Quantity Product = number(T.Coefficient);
    for (const Symbol *Factor : T.Factors)
      Product = Product * New[Factor];
    Total = Total + Product;
  }
  return Total;
}

Quantity Algebra::adopt(const Symbol &Foreign,
                        llvm::DenseMap<const Symbol *, const Symbol *> &Copies,
                        llvm::StringSaver &Names) {
  if (const Symbol *Known = Copies.lookup(&Foreign))
    return Known->Self;
  if (Foreign.Kind == Symbol::SizeOf)
    return sizeOf(Foreign.Subject, Foreign.Left->Constant);
  if (Foreign.Right) {
    Quantity Left = adopt(Foreign.Left, Copies, Names),
             Right = adopt(Foreign.Right, Copies, Names);
    Quantity Copy = Foreign.Kind == Symbol::Choice
                        ? choice(condition(adopt(Foreign.If.Q, Copies, Names),
                                           Foreign.If.Is),
                                 Left, Right)
                        : apply(Foreign.Operator, Left, Right);
    if (const Symbol *Single = Copy.asSymbol();
        Single && Single->Right && Single->Name.empty()) {
      Single->Name = Names.save(Foreign.Name);
      Single->Source = Foreign.Source;
      Copies[&Foreign] = Single;
    }
    return Copy;
  }
  if (Foreign.Kind == Symbol::Named) {
    const auto &Shared = Foreign.Self.algebra().Constants;
    if (auto Found = Shared.find({Foreign.Name, Foreign.Left->Constant});
        Found != Shared.end() && Found->second == Foreign.Self)
      return sharedConstant(Foreign.Name, Foreign.Left->Constant);
  }
  Symbol Made = Foreign;
  Made.Left = Made.Folded =
      Foreign.Left ? number(Foreign.Left->Constant) : Quantity();
  Made.Name = Names.save(Foreign.Name);
  Made.Self = {};
  Made.Twin = nullptr;
  return (Copies[&Foreign] = &add(Made))->Self;
}

Quantity Algebra::adopt(Quantity Q,
                        llvm::DenseMap<const Symbol *, const Symbol *> &Copies,
                        llvm::StringSaver &Names) {
  assert(&Q.algebra() != this && "it is here already");
  Quantity Total = number(0);
  for (const Term &T : Q.terms()) {
    Quantity Product = number(T.Coefficient);
    for (const Symbol *Factor : T.Factors)
      Product = Product * adopt(*Factor, Copies, Names);
    Total = Total + Product;
  }
  return Total;
}

static void visitSymbols(Quantity Q,
                         llvm::SmallPtrSetImpl<const Symbol *> &Seen,
                         llvm::function_ref<void(const Symbol &)> Visit) {
  for (const Term &T : Q.terms())
    for (const Symbol *Factor : T.Factors) {
      if (!Seen.insert(Factor).second)
        continue;
      Visit(*Factor);
      if (Factor->Right)
        for (Quantity Part : {Factor->If.Q, Factor->Left, Factor->Right})
          if (Part)
            visitSymbols(Part, Seen, Visit);
    }
}

void forEachSymbol(Quantity Q, llvm::function_ref<void(const Symbol &)> Visit) {
  llvm::SmallPtrSet<const Symbol *, 16> Seen;
  visitSymbols(Q, Seen, Visit);
}

} // namespace ocltidy::symbolic
