#include "checks/symbolic/Prover.h"
#include "checks/symbolic/Model.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace ocltidy::symbolic {

/// Each choice that is settled doubles a search.
static constexpr unsigned MaxGuesses = 3;
/// Room for three dimensions of group and local ids, and two loops.
static constexpr unsigned MaxRangedSymbols = 8;
/// The likeliest corners come first, so the rest of them rarely matter.
static constexpr unsigned MaxPoints = 48;

Quantity Scenario::fixed(const Symbol &Ranged) const {
  for (auto [S, Value] : Fixed)
    if (S == &Ranged)
      return Value;
  return {};
}

Quantity Scenario::operator()(Quantity Q) const {
  if (!Q)
    return Q;
  // A value may mention a symbol that was fixed after it.
  for (auto [Ranged, Value] : Fixed)
    if (Q.has(HasRanged))
      Q = Q.algebra().rewrite(Q, [Ranged, Value](const Symbol &S) {
        return &S == Ranged ? Value : Quantity();
      });
  return Reached.simplify(Q);
}

Scenario Scenario::with(Condition C, Fact::Reason Why) const {
  Scenario Result = *this;
  Result.Reached = Reached.with(C, Why);
  return Result;
}

Scenario Scenario::fixing(const Symbol &Ranged, Quantity Value) const {
  Scenario Result = *this;
  Result.Fixed.emplace_back(&Ranged, Value);
  return Result;
}

Scenario Scenario::claiming(Condition Holds) const {
  Scenario Result = *this;
  Result.Claim = Holds;
  return Result;
}

llvm::SmallVector<Condition> Scenario::goal() const {
  llvm::SmallVector<Condition> Goal;
  if (Claim)
    Goal.push_back(*Claim);
  for (auto [Ranged, Value] : Fixed)
    Goal.push_back(
        Reached.algebra().compare(ir::Op::Equal, Ranged->Self, Value));
  return Goal;
}

/// A lower bound of \p Q without quotients, where their divisors cancel:
/// `b * (a / b)` lies between `a - b + 1` and `a`.
static Quantity withoutQuotients(Quantity Q) {
  Algebra &Math = Q.algebra();
  for (unsigned Round = 0; Round < 8; ++Round) {
    Quantity Before = Q;
    for (const Term &T : Before.terms()) {
      for (const Symbol *Factor : T.Factors) {
        if (Factor->Kind != Symbol::Quotient || Q != Before)
          continue;
        Quantity Whole = Math.term(T);
        if (Quantity Times = divideExactly(Whole, Factor->Self * Factor->Right))
          Q = Q - Whole +
              Times * (T.Coefficient > 0 ? Factor->Left - Factor->Right + 1
                                         : Factor->Left);
      }
    }
    if (Q == Before)
      break;
  }
  return Q;
}

/// The least value of \p Q, if it grows with each of its symbols.
static std::optional<int64_t> minimum(Quantity Q, const Path &Reached,
                                      Quantity Sizes) {
  llvm::SmallPtrSet<const Symbol *, 8> AtLeastOne;
  if (Sizes)
    for (const Term &T : Sizes.folded().terms())
      if (T.Coefficient > 0)
        AtLeastOne.insert(T.Factors.begin(), T.Factors.end());
  // Each symbol stands for its excess over its lower bound from here on.
  Algebra &Math = Q.algebra();
  Quantity Shifted = Math.number(0);
  for (const Term &T : Q.terms()) {
    Quantity Product = Math.number(T.Coefficient);
    for (const Symbol *Factor : T.Factors) {
      auto [Min, Max] = Reached.bounds(Factor->Self);
      bool IsSize =
          !(Factor->Traits & HasRanged) && AtLeastOne.contains(Factor);
      if (Max >= 1 && (IsSize || Factor->Kind == Symbol::Input))
        Min = std::max<int64_t>(Min, IsSize);
      if (Min == INT64_MIN)
        return std::nullopt;
      Product = Product * (Min == Max ? Math.number(Min) : Factor->Self + Min);
    }
    Shifted = Shifted + Product;
  }
  bool Grows = Shifted->Newest <= Q->Newest &&
               llvm::all_of(Shifted.terms(), [](const Term &T) {
                 return T.Coefficient > 0 || T.Factors.empty();
               });
  return Grows ? std::optional(Shifted->Constant) : std::nullopt;
}

static std::optional<int64_t> lowerBound(Quantity Q, const Path &Reached,
                                         Quantity Sizes) {
  std::optional<int64_t> Best = minimum(Q, Reached, Sizes);
  if (Quantity Plain = withoutQuotients(Q); Plain != Q)
    Best = std::max(Best, minimum(Plain, Reached, Sizes));
  return Best;
}

/// Holds if it does on both sides of each choice, so nothing is guessed.
static bool isNonNegativeOn(const Path &Reached, Quantity Q, Quantity Sizes,
                            unsigned Splits) {
  Q = Reached.simplify(Q);
  if (Reached.bounds(Q).Min >= 0 || lowerBound(Q, Reached, Sizes) >= 0)
    return true;
  const Symbol *Open = nullptr;
  for (const Term &T : Q.terms())
    for (const Symbol *Factor : T.Factors)
      if (Factor->Kind == Symbol::Choice)
        Open = Factor;
  return Open && Splits > 0 &&
         isNonNegativeOn(Reached.with(Open->If), Q, Sizes, Splits - 1) &&
         isNonNegativeOn(Reached.with(!Open->If), Q, Sizes, Splits - 1);
}

bool Scenario::isNonNegative(Quantity Q, Quantity Sizes) const {
  return isNonNegativeOn(Reached, (*this)(Q).folded(), (*this)(Sizes),
                         MaxGuesses);
}

bool Scenario::exceeds(Quantity Need, Quantity Have) const {
  Have = (*this)(Have).folded();
  Quantity Excess = (*this)(Need).folded() - Have;
  if (Excess.isLiteral())
    return Excess->Constant > 0;
  // Every factor of a product in Need is a size; a lone term may be an offset.
  Quantity Sizes = Have;
  for (const Term &T : Excess.terms())
    if (T.Coefficient > 0 && T.Factors.size() > 1 &&
        !Have.algebra().term(T).has(Imprecise))
      Sizes = Sizes + Have.algebra().term(T);
  std::optional<int64_t> Least = lowerBound(Excess, Reached, Sizes);
  if (!Least || *Least != 0)
    return Least > 0;
  if (Excess.has(HasRanged) || Excess.has(HasChoice))
    return false;
  // The analysis cannot tell what a lost value may be, unless it is a size.
  llvm::SmallPtrSet<const Symbol *, 8> InHave;
  bool Lost = false;
  forEachSymbol(Have, [&](const Symbol &S) {
    InHave.insert(&S);
    // Room for `bytes / size` elements is meant for bytes that divide evenly.
    Lost |= S.Kind == Symbol::Quotient;
  });
  // A program that rounds up expects a remainder; one that only steps by four
  // may know that there is none.
  llvm::SmallPtrSet<const Symbol *, 8> Written;
  auto Collect = [&](const Symbol &S) { Written.insert(&S); };
  forEachSymbol(Need.folded(), Collect);
  for (const Fact *F : Reached.facts())
    forEachSymbol(F->Holds.Q, Collect);
  bool Rounds = false;
  forEachSymbol(Excess,
                [&](const Symbol &S) { Rounds |= S.Kind == Symbol::Quotient; });
  // What a caller passes is no evidence either: it may always pass zero.
  llvm::SmallPtrSet<const Symbol *, 8> SizesOfHave;
  for (const Term &T : Have.terms())
    if (T.Coefficient > 0)
      forEachSymbol(Have.algebra().term(T),
                    [&](const Symbol &S) { SizesOfHave.insert(&S); });
  forEachSymbol(Excess, [&](const Symbol &S) {
    Lost |=
        (S.Kind == Symbol::Forgotten && !InHave.contains(&S)) ||
        (S.From != Provenance::World && !SizesOfHave.contains(&S) && !Rounds) ||
        (S.Kind == Symbol::Quotient && !Written.contains(&S));
  });
  return !Lost && Model(*this, Excess).evaluate(Excess) > 0;
}

/// The oldest open choice in \p Q, which may settle those that depend on it.
/// One that depends on a loop's pass is not free once the pass is fixed.
static void findChoice(const Scenario &Here, Quantity Q, const Symbol *&Found) {
  if (!Q || !(Q.has(HasChoice) || Q.has(HasRanged)))
    return;
  forEachSymbol(Here.path().simplify(Q), [&](const Symbol &S) {
    if (S.Kind == Symbol::Ranged)
      findChoice(Here, Here.fixed(S), Found);
    else if (S.Kind == Symbol::Choice && !S.If.Q.has(Imprecise) &&
             !S.If.Q.has(HasRanged) && (!Found || S.Id < Found->Id))
      Found = &S;
  });
}

static std::optional<Scenario> search(const Scenario &Here,
                                      llvm::ArrayRef<Quantity> Involved,
                                      ScenarioTest Test, unsigned Guesses) {
  if (Guesses == 0)
    return Test(Here) ? std::optional(Here) : std::nullopt;
  const Symbol *Open = nullptr;
  for (Quantity Q : Involved)
    findChoice(Here, Q, Open);
  if (!Open)
    return std::nullopt;
  // A constant arm makes the better example, so it goes first.
  Condition First = Open->Right.constant() ? !Open->If : Open->If;
  for (Condition Guess : {First, !First})
    if (auto Found = search(Here.with(Guess, Fact::Guessed), Involved, Test,
                            Guesses - 1))
      return Found;
  return std::nullopt;
}

std::optional<Scenario> findScenario(const Scenario &Start,
                                     llvm::ArrayRef<Quantity> Involved,
                                     ScenarioTest Test) {
  for (unsigned Guesses = 0; Guesses <= MaxGuesses; ++Guesses)
    if (std::optional<Scenario> Found = search(Start, Involved, Test, Guesses))
      return Found;
  return std::nullopt;
}

namespace {

/// Fixes ranged symbols to the edges of what the path allows. Any point will
/// do as a demonstration once the path's facts are shown to hold there.
class EdgeSearch {
public:
  EdgeSearch(const Path &Reached, Quantity Need, Quantity Have)
      : Need(Need), Have(Have) {
    llvm::SmallSetVector<const Symbol *, 8> Found;
    auto Collect = [&](const Symbol &S) {
      if (S.Kind == Symbol::Ranged && !S.EndsEarly)
        Found.insert(&S);
    };
    forEachSymbol(Need.folded(), Collect);
    InNeed = Found.size();
    for (const Fact *F : Reached.facts())
      if (F->Holds.Q.has(HasRanged)) {
        bool Relevant = false;
        forEachSymbol(F->Holds.Q, [&](const Symbol &S) {
          Collect(S);
          Relevant |= Found.contains(&S);
        });
        if (Relevant)
          Limits.push_back(F->Holds);
      }
    Pushed.insert(Found.begin(), Found.begin() + InNeed);
    Symbols.assign(Found.begin(), Found.end());
    // An inner loop's limits may mention the outer one, but not the reverse.
    llvm::sort(Symbols, [](auto *A, auto *B) { return A->Id > B->Id; });
  }

  bool isTooLarge() const { return Symbols.size() > MaxRangedSymbols; }

  std::optional<Scenario> run(const Scenario &Here, size_t Next = 0) {
    if (Next == Symbols.size()) {
      ++Points;
      return findScenario(Here, {Need, Have}, [&](const Scenario &Point) {
        return Point.exceeds(Need, Have) && holdsLimits(Point);
      });
    }
    for (Quantity Value : candidates(Here, *Symbols[Next]))
      if (Points < MaxPoints)
        if (auto Found = run(Here.fixing(*Symbols[Next], Value), Next + 1))
          return Found;
    return std::nullopt;
  }

private:
  llvm::SmallVector<Quantity> candidates(const Scenario &Here,
                                         const Symbol &Ranged) const {
    Algebra &Math = Need.algebra();
    llvm::SmallVector<Quantity> Upper, Lower;
    for (Condition Limit : Limits) {
      // Solves `Rest + Slope * Ranged` for the symbol.
      Quantity Q = Here(Limit.Q);
      const Term *Linear = llvm::find_if(Q.terms(), [&](const Term &T) {
        return T.Factors.size() == 1 && T.Factors.front() == &Ranged;
      });
      if (Linear == Q.terms().end() || Limit.Is == Condition::NonZero)
        continue;
      int64_t Slope = Linear->Coefficient;
      Quantity Rest = Q - Math.term(*Linear);
      bool Mentions = false;
      forEachSymbol(Rest, [&](const Symbol &S) { Mentions |= &S == &Ranged; });
      if (Mentions)
        continue;
      Quantity Edge = Slope < 0 ? Math.quotient(Rest, Math.number(Slope) * -1)
                                : Math.quotient(Rest * -1 + (Slope - 1),
                                                Math.number(Slope));
      auto &Side = Slope < 0 ? Upper : Lower;
      if (!llvm::is_contained(Side, Edge))
        Side.push_back(Edge);
    }
    if (!llvm::is_contained(Lower, Math.number(0)))
      Lower.push_back(Math.number(0));
    auto &First = Pushed.contains(&Ranged) ? Upper : Lower;
    llvm::append_range(First, &First == &Upper ? Lower : Upper);
    return First;
  }

  bool holdsLimits(const Scenario &Point) const {
    for (const Symbol *Ranged : Symbols)
      if (Quantity Value = Point(Ranged->Self);
          !Point.isNonNegative(Value, Value))
        return false;
    return llvm::all_of(Limits, [&](Condition Limit) {
      Quantity Q = Point(Limit.Q).folded();
      if (Point.path().decide(Q.algebra().condition(Q, Limit.Is)) == true)
        return true;
      // A loop that is never entered would show nothing.
      return Limit.Is == Condition::NonNegative &&
             Point.isNonNegative(Q, Q + Point(Have));
    });
  }

  Quantity Need, Have;
  llvm::SmallVector<const Symbol *> Symbols;
  llvm::SmallPtrSet<const Symbol *, 8> Pushed;
  llvm::SmallVector<Condition> Limits;
  size_t InNeed = 0;
  unsigned Points = 0;
};

} // namespace

std::optional<Scenario> findExcess(const Path &Reached, Quantity Need,
                                   Quantity Have) {
  if (!Need || !Have)
    return std::nullopt;
  // Most accesses are plainly inside, and need no search.
  if (Reached.bounds(Have.folded() - Need.folded()).Min >= 0)
    return std::nullopt;
  EdgeSearch Search(Reached, Need, Have);
  if (Search.isTooLarge())
    return std::nullopt;
  return Search.run(Scenario(Reached).claiming(
      Need.algebra().compare(ir::Op::Greater, Need, Have)));
}

std::optional<int64_t> residue(Quantity Q, int64_t Divisor) {
  Q = Q.folded();
  if (Divisor <= 0 || llvm::any_of(Q.terms(), [&](const Term &T) {
        return !T.Factors.empty() && T.Coefficient % Divisor != 0;
      }))
    return std::nullopt;
  int64_t Rest = Q->Constant % Divisor;
  return Rest < 0 ? Rest + Divisor : Rest;
}

} // namespace ocltidy::symbolic
