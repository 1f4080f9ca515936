#include "checks/witness/Numbers.h"
#include "llvm/ADT/SetVector.h"

using ocltidy::api::Role;
using ocltidy::binding::Access;
using ocltidy::ir::Op;
using ocltidy::symbolic::Model;
using ocltidy::symbolic::Symbol;
using ocltidy::trace::Event;

namespace ocltidy::witness {

/// The search for numbers tries each wish against every candidate.
static constexpr size_t MaxWishes = 24;
/// A counter that gets this far has no bound that the analysis knows.
static constexpr int64_t Unbounded = int64_t{1} << 27;

namespace {

/// What a replay will ask for, and what makes its numbers useful.
struct Wishes {
  llvm::SmallVector<Quantity> Wanted;
  llvm::SmallVector<Condition> Conditions;

  void want(Quantity Q) {
    if (Q && !Q.constant())
      Wanted.push_back(Q);
  }
  void wish(Op Relation, Quantity A, Quantity B) {
    if (!A || !B || Conditions.size() == MaxWishes)
      return;
    Condition C = A.algebra().compare(Relation, A, B);
    if (!C.constant() && !llvm::is_contained(Conditions, C))
      Conditions.push_back(C);
  }
  void wishMultiple(Quantity A, Quantity Of) {
    if (A && Of && !Of.is(0))
      wish(Op::Equal, A.algebra().apply(Op::Remainder, A.folded(), Of.folded()),
           A * 0);
  }
  void wishPositive(Quantity Q) {
    if (Q)
      wish(Op::Greater, Q, Q * 0);
  }
  void add(const Event &Call);
};

} // namespace

void Wishes::add(const Event &Call) {
  for (const auto &[Is, Given] : Call.Operands)
    want(Given.quantity());
  for (const auto &[Is, Array] : Call.Extents)
    for (const trace::Operand &Item : Array.Items)
      want(Item.quantity());
  want(Call.Host.Bytes);
  if (Call.Does == api::Operation::SetArg)
    want(Call.Pointee.quantity());

  for (Role Is : {Role::Size, Role::Width})
    wishPositive(Call[Is].quantity());
  for (const trace::Operand &Side : Call.extent(Role::Region).Items)
    wishPositive(Side.quantity());
  for (Role Is : {Role::Size, Role::Offset})
    wishMultiple(Call[Is].quantity(), Call[Role::PatternSize].quantity());
  for (Role Is : {Role::RowPitch, Role::RowPitch2})
    if (!Call[Is].V.isNull())
      wish(Op::GreaterEqual, Call[Is].quantity(),
           Call.extent(Role::Region).Items[0].quantity());
  for (int64_t I = 0; I < Call[Role::WorkDim].constant().value_or(1) && I < 3;
       ++I) {
    Quantity Items = Call.extent(Role::GlobalSize).Items[I].quantity();
    wishPositive(Items);
    wishMultiple(Items, Call.extent(Role::LocalSize).Items[I].quantity());
  }
}

Numbers::Numbers(const symbolic::Scenario &Here,
                 llvm::ArrayRef<const Event *> Calls,
                 llvm::ArrayRef<Correction> Corrections)
    : Here(Here), Solution(Here, {}) {
  Wishes All;
  llvm::SmallSetVector<const Event *, 16> Slice(Calls.begin(), Calls.end());
  for (const Correction &Fix : Corrections) {
    Slice.insert(Fix.Call);
    All.want(Fix.Value);
    if (Fix.Call->Does == api::Operation::CreateSubBuffer &&
        Fix.Is == Role::Offset)
      All.wishMultiple(Fix.Value, Fix.Value.algebra().number(AnyBaseAlignment));
    // The first pass of a loop has an offset of 0 in any unit.
    const trace::Operand &Item = Fix.Call->extent(Fix.Is).Items[Fix.Item];
    All.wish(Op::NotEqual, Fix.Value,
             (Item ? Item : (*Fix.Call)[Fix.Is]).quantity());
  }
  for (size_t Next = 0; Next < Slice.size(); ++Next) {
    const Event *Call = Slice[Next];
    if (!Call)
      continue;
    All.add(*Call);
    Slice.insert((*Call)[Role::Memory].Made);
    Slice.insert((*Call)[Role::Memory2].Made);
    Slice.insert(Call->Pointee.Made);
    Slice.insert(Call->Arguments.begin(), Call->Arguments.end());
  }
  for (Quantity Q : All.Wanted)
    symbolic::forEachSymbol(Q.folded(),
                            [&](const Symbol &S) { HostSymbols.insert(&S); });

  Solution = Model(Here, All.Wanted, All.Conditions);
  if (Solution.isSatisfied())
    return;
  // The path comes first; a wish that cannot be met is dropped.
  Solution = Model(Here, All.Wanted);
  llvm::SmallVector<Condition> Met;
  for (Condition Wish : All.Conditions) {
    Met.push_back(Wish);
    if (Model Better(Here, All.Wanted, Met); Better.isSatisfied())
      Solution = std::move(Better);
    else
      Met.pop_back();
  }
}

bool Numbers::dependsOnInput(Quantity Q, bool ThroughBranches) const {
  auto Depends = [&](Quantity Part) {
    return Part && dependsOnInput(Part, ThroughBranches);
  };
  for (const symbolic::Term &T : Q.folded().terms())
    for (const Symbol *S : T.Factors) {
      if (S->Kind == Symbol::Input || S->Kind == Symbol::Forgotten)
        return true;
      if (S->Kind != Symbol::Choice) {
        if (Depends(S->Left) || Depends(S->Right))
          return true;
        continue;
      }
      bool Taken = Here.path().decide(S->If).value_or(Solution.holds(S->If));
      if (Depends(Taken ? S->Left : S->Right) ||
          (ThroughBranches && Depends(S->If.Q)))
        return true;
    }
  return false;
}

std::optional<int64_t> Numbers::of(Quantity Q) {
  if (!Q)
    return std::nullopt;
  Chosen |= dependsOnInput(Q, /*ThroughBranches=*/true);
  std::optional<int64_t> Number = Solution.evaluate(Q);
  Largest = std::max(Largest, Number.value_or(0));
  return Number ? std::optional(scaled(*Number)) : std::nullopt;
}

int64_t Numbers::scaled(int64_t Number) const {
  // Keeps a range a multiple of its work-group.
  constexpr int64_t Unit = 1024;
  return Scale == 1 || Number < Unit * Scale ? Number
                                             : Number / Scale / Unit * Unit;
}

void Numbers::lend(Model &Other, Quantity Q) const {
  if (Q)
    symbolic::forEachSymbol(Q.folded(), [&](const Symbol &S) {
      if (S.isFree())
        Other.set(S, Solution.evaluate(S.Self).value_or(0));
    });
}

Model Numbers::modelAt(const symbolic::Path &Point,
                       llvm::ArrayRef<Condition> Facts) const {
  Model Result{symbolic::Scenario(Point), {}};
  for (Condition C : Facts)
    lend(Result, C.Q);
  return Result;
}

/// Raises \p Counter from 0 as far as \p Limits allow, and returns how far.
static int64_t raise(Model &Point, const Symbol &Counter,
                     llvm::ArrayRef<Condition> Limits) {
  int64_t Low = 0, High = Unbounded;
  while (Low < High) {
    int64_t Middle = Low + (High - Low + 1) / 2;
    Point.set(Counter, Middle);
    if (llvm::all_of(Limits, [&](Condition C) { return Point.holds(C); }))
      Low = Middle;
    else
      High = Middle - 1;
  }
  Point.set(Counter, Low);
  return Low;
}

/// Takes the work-items and the kernel's loops to their ends, outermost first.
/// Empty where the analysis cannot tell.
std::optional<int64_t> Numbers::lastByte(const Event &Launch,
                                         const Access &Touch) const {
  llvm::SmallVector<Condition> Limits;
  for (const symbolic::Fact *F : Touch.Reached.facts(&Launch.Reached))
    Limits.push_back(F->Holds);
  Model Point = modelAt(Launch.Reached, Limits);
  lend(Point, Touch.Offset);

  llvm::SmallVector<const Symbol *> Counters;
  auto IsLost = [&](Quantity Q) {
    bool Lost = false;
    symbolic::forEachSymbol(Q.folded(), [&](const Symbol &S) {
      if (!S.isFree() || HostSymbols.contains(&S))
        return;
      if (S.Kind != Symbol::Ranged)
        Lost = true;
      else if (!llvm::is_contained(Counters, &S))
        Counters.push_back(&S);
    });
    return Lost;
  };
  if (IsLost(Touch.Offset))
    return std::nullopt;
  llvm::erase_if(Limits, [&](Condition C) { return IsLost(C.Q); });
  llvm::sort(Counters, [](auto *A, auto *B) { return A->Id < B->Id; });
  for (const Symbol *Counter : Counters)
    Point.set(*Counter, 0);
  // What fails at the start is a lower limit, unless no counter can change it.
  for (Condition C : Limits)
    if (!C.Q.has(symbolic::HasRanged) && !Point.holds(C))
      return 0;
  llvm::erase_if(Limits, [&](Condition C) {
    return C.Is == Condition::NonZero || !Point.holds(C);
  });

  std::optional<int64_t> Farthest = Point.evaluate(Touch.Offset);
  for (const Symbol *Counter : Counters) {
    int64_t Last = raise(Point, *Counter, Limits);
    std::optional<int64_t> Offset = Point.evaluate(Touch.Offset);
    if (!Offset || (Offset > Farthest && Last == Unbounded))
      return std::nullopt;
    if (Offset < Farthest)
      Point.set(*Counter, 0);
    Farthest = std::max(Farthest, Offset);
  }
  if (!Farthest || *Farthest < 0 || *Farthest > INT64_MAX / 2)
    return std::nullopt;
  return *Farthest + static_cast<int64_t>(Touch.Bytes);
}

Reach Numbers::reach(const Event &Launch, unsigned Param) const {
  bool IsKnown = Launch.Run && Launch.Run->Complete;
  Reach Result{.MayGoFurther = !IsKnown, .Reads = !IsKnown, .Writes = !IsKnown};
  if (!Launch.Run)
    return Result;
  for (const Access &Touch : Launch.Run->Accesses) {
    if (Touch.Param != Param)
      continue;
    (Touch.Writes ? Result.Writes : Result.Reads) = true;
    std::optional<int64_t> End = lastByte(Launch, Touch);
    Result.Bytes =
        std::max(Result.Bytes,
                 Scale == 1 ? End.value_or(0) : End.value_or(0) / Scale + 1);
    Result.MayGoFurther |= !End;
  }
  return Result;
}

} // namespace ocltidy::witness
