#include "checks/symbolic/Path.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace ocltidy::symbolic {

/// A longer conjunction would be deeper than a quantity may be.
static constexpr size_t MaxDecisionsJoined = 6;

static bool isInfinite(int64_t Bound) {
  return Bound == INT64_MIN || Bound == INT64_MAX;
}

static int64_t addBounds(int64_t A, int64_t B, int64_t Infinity) {
  int64_t Sum = 0;
  return isInfinite(A) || isInfinite(B) || llvm::AddOverflow(A, B, Sum)
             ? Infinity
             : Sum;
}

static int64_t multiplyBounds(int64_t A, int64_t B) {
  int64_t Product = 0;
  if (A != 0 && B != 0 &&
      (isInfinite(A) || isInfinite(B) || llvm::MulOverflow(A, B, Product)))
    return (A < 0) == (B < 0) ? INT64_MAX : INT64_MIN;
  return Product;
}

static Interval operator+(Interval A, Interval B) {
  return {addBounds(A.Min, B.Min, INT64_MIN),
          addBounds(A.Max, B.Max, INT64_MAX)};
}

static Interval operator*(Interval A, Interval B) {
  auto [Min, Max] =
      std::minmax({multiplyBounds(A.Min, B.Min), multiplyBounds(A.Min, B.Max),
                   multiplyBounds(A.Max, B.Min), multiplyBounds(A.Max, B.Max)});
  return {Min, Max};
}

static Interval point(int64_t Value) { return {Value, Value}; }

/// Independent of addresses, so that results do not vary between runs.
static uint64_t bitOf(const Polynomial *Subject) {
  return uint64_t{1} << (Subject->Newest % 64);
}

/// The variable part of \p Q with a fixed sign, and whether that negated it.
static std::pair<const Polynomial *, bool> subjectOf(Quantity Q) {
  Quantity Variable(Q->Variable);
  bool Negated = Variable.terms().back().Coefficient < 0;
  return {(Negated ? Variable * -1 : Variable).get(), Negated};
}

static const Symbol *testedChoice(Condition C) {
  const Symbol *Tested = C.Q.asSymbol();
  return Tested && Tested->Kind == Symbol::Choice &&
                 C.Is != Condition::NonNegative
             ? Tested
             : nullptr;
}

Path Path::with(Condition C, Fact::Reason Why) const {
  if (C.Q.isLiteral())
    return *this;
  auto [Subject, Negated] = subjectOf(C.Q);
  // The subject is compared with the constant term, moved to the other side.
  int64_t Limit = multiplyBounds(C.Q->Constant, Negated ? 1 : -1);
  Interval Bounds = C.Is != Condition::NonNegative ? point(Limit)
                    : Negated                      ? Interval{INT64_MIN, Limit}
                                                   : Interval{Limit, INT64_MAX};
  Path Result = *this;
  Result.Last = new (*Arena)
      Fact{.Holds = C,
           .Why = Why,
           .Previous = Last,
           .Length = Last ? Last->Length + 1 : 1,
           .Subject = Subject,
           .Bounds = Bounds,
           .Excludes = C.Is == Condition::NonZero,
           .Subjects = (Last ? Last->Subjects : 0) | bitOf(Subject)};

  // `a && b` is `a ? b : 0`, and gives both.
  const Symbol *Choice = testedChoice(C);
  if (!Choice)
    return Result;
  Condition Then = Math->condition(Choice->Left, C.Is);
  Condition Else = Math->condition(Choice->Right, C.Is);
  std::optional<bool> Taken = decide(Choice->If);
  if (!Taken && decide(Then) == false)
    Taken = false;
  else if (!Taken && decide(Else) == false)
    Taken = true;
  if (!Taken)
    return Result;
  return Result.with(*Taken ? Choice->If : !Choice->If, Fact::Implied)
      .with(*Taken ? Then : Else, Fact::Implied);
}

llvm::SmallVector<const Fact *> Path::testsOnlyOn(const Path &Earlier) const {
  llvm::SmallVector<const Fact *> Missing;
  for (const Fact *Mine = Last, *Theirs = Earlier.Last;
       Theirs && Theirs != Mine;) {
    if (Mine && Mine->Length >= Theirs->Length)
      Mine = Mine->Previous;
    else
      Missing.push_back(std::exchange(Theirs, Theirs->Previous));
  }
  llvm::erase_if(Missing,
                 [](const Fact *F) { return F->Why == Fact::Implied; });
  std::reverse(Missing.begin(), Missing.end());
  return Missing;
}

Path Path::byWayOf(const Path &Earlier) const {
  Path Result = *this;
  for (const Fact *F : testsOnlyOn(Earlier))
    Result = Result.with(F->Holds, F->Why);
  return Result;
}

std::optional<Path> Path::ifAlso(const Path &Earlier) const {
  Path Result = *this;
  for (const Fact *F : testsOnlyOn(Earlier)) {
    std::optional<bool> Holds = Result.decide(F->Holds);
    if (Holds == false)
      return std::nullopt;
    if (!Holds)
      Result = Result.with(F->Holds, Fact::Guessed);
  }
  return Result;
}

Interval Path::narrow(const Polynomial *Subject, Interval Known) const {
  llvm::SmallVector<int64_t, 4> Barred;
  unsigned Left = MaxFacts;
  for (const Fact *F = Last; F && (F->Subjects & bitOf(Subject)) && Left;
       F = F->Previous, --Left) {
    if (F->Subject != Subject)
      continue;
    if (F->Excludes)
      Barred.push_back(F->Bounds.Min);
    else
      Known = {std::max(Known.Min, F->Bounds.Min),
               std::min(Known.Max, F->Bounds.Max)};
  }
  while (Known.Min < Known.Max && llvm::is_contained(Barred, Known.Min))
    ++Known.Min;
  while (Known.Min < Known.Max && llvm::is_contained(Barred, Known.Max))
    --Known.Max;
  return Known;
}

Interval Path::bounds(Quantity Q) const {
  Q = Q.folded();
  if (Q.isLiteral())
    return point(Q->Constant);
  auto [Subject, Negated] = subjectOf(Q);
  Interval Total = point(0);
  for (const Term &T : Subject->Terms) {
    Interval Product = point(T.Coefficient);
    for (const Symbol *Factor : T.Factors)
      Product =
          Product * narrow(Factor->Self.get(), {Factor->Min, Factor->Max});
    Total = Total + Product;
  }
  if (!Quantity(Subject).asSymbol())
    Total = narrow(Subject, Total);
  return Total * point(Negated ? -1 : 1) + point(Q->Constant);
}

std::optional<bool> Path::decide(Condition C) const {
  if (C.Q.isLiteral())
    return C.constant();
  if (C.Is == Condition::NonZero) {
    std::optional<bool> IsZero = decide(!C);
    return IsZero ? std::optional(!*IsZero) : std::nullopt;
  }
  Interval Range = bounds(C.Q);
  if (C.Is == Condition::NonNegative && (Range.Min >= 0 || Range.Max < 0))
    return Range.Min >= 0;
  if (C.Is == Condition::Zero) {
    if (Range.Min > 0 || Range.Max < 0 || Range.Min == Range.Max)
      return Range.Min == 0;
    unsigned Left = MaxFacts;
    uint64_t Bit = bitOf(C.Q.get());
    for (const Fact *F = Last; F && (F->Subjects & Bit) && Left;
         F = F->Previous, --Left)
      if (F->Excludes && F->Holds.Q == C.Q)
        return false;
  }
  if (!C.Q.has(HasChoice))
    return std::nullopt;
  Quantity Simpler = simplify(C.Q);
  if (Simpler == C.Q || Simpler->Depth > C.Q->Depth)
    return std::nullopt;
  Condition Again = Math->condition(Simpler, C.Is);
  if (Again.Q.has(HasChoice) && Again.Q->Depth >= C.Q->Depth)
    return std::nullopt;
  return decide(Again);
}

Quantity Path::simplify(Quantity Q) const {
  if (!Q.has(HasChoice) || !Last)
    return Q;
  return Math->rewrite(Q, [&](const Symbol &S) -> Quantity {
    if (S.Kind != Symbol::Choice)
      return S.Traits & HasChoice ? Quantity() : S.Self;
    std::optional<bool> Taken = decide(S.If);
    return !Taken ? S.Self : *Taken ? S.Left : S.Right;
  });
}

llvm::SmallVector<const Fact *> Path::facts(const Path *Start,
                                            unsigned AtMost) const {
  llvm::SmallVector<const Fact *> Facts;
  for (const Fact *F = Last;
       F && (!Start || F != Start->Last) && Facts.size() < AtMost;
       F = F->Previous)
    Facts.push_back(F);
  return Facts;
}

std::pair<Path, Condition> Path::join(Path A, Path B) {
  Algebra &Math = *A.Math;
  // The decisions since the paths parted, the last one first.
  llvm::SmallVector<Condition> OfA, OfB;
  while (A.Last != B.Last) {
    bool FromA = !B.Last || (A.Last && A.Last->Length >= B.Last->Length);
    const Fact *&Step = FromA ? A.Last : B.Last;
    if (Step->Why != Fact::Implied)
      (FromA ? OfA : OfB).push_back(Step->Holds);
    Step = Step->Previous;
  }
  if (OfA.empty() || OfB.empty())
    return {A, Math.unknownCondition()};
  auto All = [&](llvm::ArrayRef<Condition> Decisions) {
    if (Decisions.size() > MaxDecisionsJoined)
      return Math.unknownCondition();
    Condition Result = Math.always(true);
    for (Condition C : Decisions)
      Result = Math.both(C, Result);
    return Result;
  };
  if (OfA.back() == !OfB.back()) {
    Condition First = OfA.pop_back_val();
    OfB.pop_back();
    return {A.with(Math.select(First, All(OfA), All(OfB))), First};
  }
  Condition InA = All(OfA), InB = All(OfB);
  Path Joined = A.with(Math.select(InA, Math.always(true), InB));
  return {Joined, InA.Q->Depth <= InB.Q->Depth ? InA : !InB};
}

} // namespace ocltidy::symbolic
