#include "checks/eval/Loops.h"
#include "checks/eval/Evaluator.h"
#include "checks/ir/Spelling.h"
#include "llvm/Support/SaveAndRestore.h"

using ocltidy::ir::Op;
using ocltidy::symbolic::Symbol;

namespace ocltidy::eval {

/// Each level of nesting multiplies the passes, so deeper loops are skipped.
static constexpr unsigned MaxLoopDepth = 6, MaxHelperLoopDepth = 3;
/// Each revision forgets more, and most loops need none or one.
static constexpr unsigned MaxRevisions = 3;
/// Room for a large project's table of kernels, and for any list of arguments.
static constexpr unsigned MaxTablePasses = 128;

struct LoopExecutor::LoopChange {
  Object *In = nullptr;
  Place Where;
  /// Null where the place is simply forgotten.
  const ir::Type *Ty = nullptr;
  Value Start;
  /// What each pass adds to Start; null if it stays.
  Quantity Step;
  Provenance From = Provenance::World;

  Value after(Quantity Passes) const {
    Value Result = Start;
    if (Step) {
      Result.Q = Start.Q + Step * Passes;
      Result.Indexed = true;
      Result.From = nullptr;
    }
    return Result;
  }
};

/// Where other passes may store, if one stores \p Changed.
static Place widened(const Cell &Changed) {
  const Place &Where = Changed.Where;
  return Where.Base && Where.Member ? Place::anywhere(*Where.Member)
                                    : Where.hull();
}

/// The widest audience that code has had, on the way from \p From to \p To.
static std::optional<Audience> clobberBetween(const State &From,
                                              const State &To) {
  for (Audience Reach :
       {Audience::OwnCode, Audience::OtherFiles, Audience::Anyone})
    if (From.Clobbered[static_cast<size_t>(Reach)] !=
        To.Clobbered[static_cast<size_t>(Reach)])
      return Reach;
  return std::nullopt;
}

static bool holdsFile(const Value &V) {
  return V.is(Value::String) &&
         llvm::any_of(V.Characters->Pieces,
                      [](const Piece &P) { return P.Kind == Piece::File; });
}

/// Whether \p Loop is `do { ... } while (0)`.
static bool runsOnce(const ir::Node &Loop) {
  const ir::Node &Test = ir::withoutCasts(Loop[0]);
  const ir::Node &Tested =
      Test.is(Op::NotEqual) && Test[1].is(Op::Integer) && Test[1].Value == 0
          ? Test[0]
          : Test;
  return Loop.has(ir::TestsLast) && Tested.is(Op::Integer) && Tested.Value == 0;
}

static bool hasEffects(const ir::Node &E) {
  bool Found = false;
  ir::walk(E, [&](const ir::Node &Part) {
    Found |= Part.is(Op::Assign) || Part.is(Op::Update) || Part.is(Op::VaArg) ||
             Part.is(Op::Declare) ||
             (Part.isCall() && !Part.Target->Params.empty() &&
              !Part.Target->Params.front().Ty->ConstTarget &&
              !program::onlyInspects(Part.Target->Name));
  });
  return Found;
}

/// Leaves the state in which the loop goes on and returns the other.
/// \p Distance tells how far apart the two sides of its comparison are.
State LoopExecutor::testLoop(const ir::Node &Loop,
                             std::optional<int64_t> &Distance) {
  const ir::Node &Test = Loop[0];
  Distance.reset();
  if (Test.is(Op::Nothing))
    return Eval.Branches.split(Math.always(true));
  if (!Test.isComparison())
    return Eval.Expressions.branchAndEnd(Test);
  Value Left = Eval.Expressions.evaluate(Test[0]);
  Value Right = Eval.Expressions.evaluate(Test[1]);
  if (Left.Q && Right.Q)
    Distance = (Right.Q - Left.Q).constant();
  if (Test.is(Op::Less) || Test.is(Op::NotEqual))
    Eval.Stack.Active->Bounds.back() = {Left.quantity(), Right.quantity()};
  // `i != n` counts up to n just as `i < n` does.
  bool CountsUp = Test.is(Op::NotEqual) && Left.Q && Right.Q &&
                  Left.object() == Right.object() && Loop[2].is(Op::Update) &&
                  Loop[2].Value == static_cast<int>(Op::Add) && !Distance &&
                  Left.Q.has(symbolic::HasRanged);
  // A bound such as `n - 1` is a size, which does not wrap around.
  if (Left.is(Value::Integer) && Right.is(Value::Integer) &&
      !Right.Q.constant() && Test.is(Op::Less) && Left.Q.constant() >= 0)
    return Eval.Branches.split(Math.compare(Op::Less, Left.Q, Right.Q));
  return Eval.Branches.split(Eval.Operators.compare(
      CountsUp ? Op::Less : Test.Kind, Left, Right, *Test[0].Ty));
}

void LoopExecutor::runPass(const ir::Node &Loop, JumpTarget &Exits) {
  JumpTarget Next{Eval.Stack.Active->Scope.size()};
  llvm::SaveAndRestore Pass(Eval.Stack.Pass,
                            runsOnce(Loop)
                                ? Eval.Stack.Pass
                                : LoopPass{&Loop, &Eval.Stack.frame(), path()});
  llvm::SaveAndRestore Break(Eval.Stack.Active->Break, &Exits);
  llvm::SaveAndRestore Continue(Eval.Stack.Active->Continue, &Next);
  Eval.Statements.execute(Loop[1]);
  Eval.Branches.joinAll(Next.Arrived);
  Eval.Statements.execute(Loop[2]);
}

unsigned LoopExecutor::unrollLimit(const ir::Node &Loop, bool Counted) {
  if (Eval.Env.walksTable(Loop))
    return MaxTablePasses;
  // Such as the search for a power of two, which ends within a word's bits.
  if (!Counted && Eval.Statements.sizeOf(Loop) < 32)
    return 40;
  // Nested loops multiply. An outer one may set up a few planes or devices.
  if (Eval.Stack.LoopDepth > 2)
    return 2;
  // A kernel's reduction halves its stride, from the size of a work-group.
  bool Halves = !Counted && Eval.Env.followsEverything();
  return (Halves || Eval.Env.matters(Loop)) && Eval.Stack.LoopDepth == 1 ? 12
                                                                         : 4;
}

void LoopExecutor::executeLoop(const ir::Node &Loop) {
  JumpTarget Exits{Eval.Stack.Active->Scope.size()};
  if (runsOnce(Loop)) {
    runPass(Loop, Exits);
    return Eval.Branches.joinAll(Exits.Arrived);
  }
  bool Matters = Eval.Env.matters(Loop);
  if (Eval.Steps.isSpent() || Eval.Statements.isWorthSkipping(Loop) ||
      Eval.Stack.LoopDepth >= (Matters || Eval.Env.followsEverything()
                                   ? MaxLoopDepth
                                   : MaxHelperLoopDepth))
    return Eval.Statements.skip(Loop);

  llvm::SaveAndRestore Deeper(Eval.Stack.LoopDepth, Eval.Stack.LoopDepth + 1);
  Eval.Stack.Active->Bounds.emplace_back();
  State Entry = Mem.Now, AfterFirst = Entry;
  unsigned FirstObject = World.objectCount(), FirstSymbol = Math.symbolCount();
  size_t ReturnsBefore = Eval.Stack.Active->Returns.size();
  auto JumpsBefore = Eval.Stack.Active->Jumps;
  std::optional<int64_t> Distance, Previous;
  std::optional<State> NeverEntered;
  unsigned OpenTests = 0;
  for (unsigned Pass = 0;; ++Pass) {
    size_t ExitsBefore = Exits.Arrived.size();
    if (Pass > 0 || !Loop.has(ir::TestsLast))
      if (State Leaving = testLoop(Loop, Distance); Leaving.Live)
        Exits.Arrived.push_back(std::move(Leaving));
    if (!isLive()) {
      Eval.Stack.Active->Bounds.pop_back();
      return Eval.Branches.joinAll(Exits.Arrived);
    }
    // A run without command-line arguments is worth keeping apart.
    if (Pass == 0 && !Exits.Arrived.empty() &&
        llvm::all_of(path().facts(&Entry.Reached),
                     [](auto *Fact) { return Fact->Holds.Q->Traits == 0; })) {
      NeverEntered = Exits.Arrived.back();
      Entry.Reached = path();
    }
    OpenTests += Exits.Arrived.size() != ExitsBefore;
    bool Counted = Loop[2].is(Op::Update) &&
                   Loop[2].Value <= static_cast<int>(Op::Subtract) &&
                   Distance && Previous && *Distance != *Previous;
    uint64_t Left = Counted ? std::abs(static_cast<double>(*Distance) /
                                       (static_cast<double>(*Previous) -
                                        static_cast<double>(*Distance)))
                            : 1;
    bool GoesOn = Pass + Left <= unrollLimit(Loop, Counted) &&
                  (OpenTests < 2 || Counted) && !Eval.Steps.isSpent();
    if (!GoesOn && Pass >= (Matters && Eval.Stack.LoopDepth <= 2 ? 2U : 1U))
      break;
    Previous = Distance;
    ExitsBefore = Exits.Arrived.size() + Eval.Stack.Active->Returns.size();
    runPass(Loop, Exits);
    OpenTests +=
        Exits.Arrived.size() + Eval.Stack.Active->Returns.size() != ExitsBefore;
    if (isLive() && Matters)
      Eval.Env.passEnded(FirstObject);
    if (Pass == 0)
      AfterFirst = Mem.Now;
  }
  Eval.Stack.Active->Returns.truncate(ReturnsBefore);
  Eval.Stack.Active->Jumps = std::move(JumpsBefore);
  summariseLoop(Loop, std::move(Entry), AfterFirst, FirstObject, FirstSymbol);
  if (NeverEntered)
    Mem.join(std::move(*NeverEntered));
  Eval.Stack.Active->Bounds.pop_back();
}

void LoopExecutor::applyChanges(llvm::ArrayRef<LoopChange> Changes,
                                Quantity Passes) {
  for (const LoopChange &Change : Changes)
    if (!Change.Ty)
      Mem.widen(*Change.In, Change.Where, Change.From);
  for (const LoopChange &Change : Changes)
    if (Change.Ty)
      Mem.write(*Change.In, Change.Where, *Change.Ty, Change.after(Passes));
}

/// Compares the end of the general pass with what \p Changes predicts, and
/// returns whether they had to be widened.
bool LoopExecutor::reviseChanges(llvm::SmallVectorImpl<LoopChange> &Changes,
                                 const State &Head, Quantity Pass,
                                 unsigned FirstObject) {
  bool Revised = false;
  for (LoopChange &Change : Changes)
    if (Change.Ty && !Mem.read(*Change.In, Change.Where, *Change.Ty)
                          .sameAs(Change.after(Pass + 1))) {
      Change.Ty = nullptr;
      Revised = true;
    }
  Mem.forEachChange(Head, [&](Object &In, const Cell &Changed) {
    bool IsKnown = llvm::any_of(Changes, [&](const LoopChange &Change) {
      return Change.In == &In && Change.Where.covers(Changed.Where);
    });
    if (IsKnown || !In.predates(FirstObject) ||
        (Changed.Ty &&
         Mem.read(Head, In, Changed.Where, *Changed.Ty).sameAs(Changed.Holds)))
      return;
    Mem.escape(Changed.Holds);
    Changes.push_back(
        {&In, widened(Changed), nullptr, {}, {}, Changed.Fill.From});
    Revised = true;
  });
  return Revised;
}

/// The number of passes of a loop that goes on while \p Holds, or null.
static Quantity tripCount(Condition Holds, Quantity Pass) {
  if (Holds.Is != Condition::NonNegative)
    return {};
  symbolic::Algebra &Math = Pass.algebra();
  Quantity First = Math.rewrite(Holds.Q, [&](const Symbol &S) {
    return S.Self == Pass ? Math.number(0) : Quantity();
  });
  Quantity Step = divideExactly(First - Holds.Q, Pass);
  if (!Step || Step->Newest >= Pass->Newest || First->Newest > Pass->Newest ||
      Step.constant().value_or(1) <= 0)
    return {};
  return Math.quotient(First + Step, Step);
}

void LoopExecutor::summariseLoop(const ir::Node &Loop, State Entry,
                                 const State &AfterFirst, unsigned FirstObject,
                                 unsigned FirstSymbol) {
  llvm::SmallVector<LoopChange> Changes;
  std::optional<Audience> Clobbers = clobberBetween(Entry, Mem.Now);
  auto StartAfter = [&](Quantity Passes) {
    Mem.Now = Entry;
    if (Clobbers)
      Mem.clobber(*Clobbers);
    applyChanges(Changes, Passes);
  };
  Mem.Now = AfterFirst;
  Mem.forEachChange(Entry, [&](Object &In, const Cell &Changed) {
    if (!In.predates(FirstObject) && In.Kind != Object::Foreign)
      return;
    LoopChange Change{.In = &In,
                      .Where = Changed.Array.value_or(Changed.Where),
                      .From = Changed.Fill.From};
    if (Changed.Ty && (!Changed.Array || holdsFile(Changed.Holds))) {
      Value Old = Mem.read(Entry, In, Changed.Where, *Changed.Ty);
      Value New = Mem.resolve(Changed.Holds);
      bool Counts = Old.Q && New.Q && Old.object() == New.object();
      Quantity Step = Counts ? New.Q - Old.Q : Quantity();
      if (Step && Step.constant() && !Step.has(symbolic::HasSizeOf) &&
          Step->Newest > FirstSymbol)
        Step = Step.folded();
      // Reading a file line by line gives the same text after any pass.
      if (holdsFile(New) || Old.sameAs(New))
        Change = {&In, Changed.Where, Changed.Ty, New};
      else if (Step &&
               !(Step.has(symbolic::Imprecise) && Step->Newest > FirstSymbol))
        Change = {&In, Changed.Where, Changed.Ty, Old, Step};
    }
    if (!Change.Ty)
      Mem.escape(Changed.Holds);
    Changes.push_back(Change);
  });

  llvm::SaveAndRestore General(Eval.Stack.InGeneralPass, true);
  size_t Mark = Eval.Env.mark(),
         ReturnsBefore = Eval.Stack.Active->Returns.size();
  auto JumpsBefore = Eval.Stack.Active->Jumps;
  for (unsigned Revision = 0;; ++Revision) {
    Quantity Pass = Math.fresh(Symbol::Ranged, 0);
    Pass.asSymbol()->Name = "pass";
    for (const LoopChange &Change : Changes)
      if (Change.Ty && Change.Start.isNull() && Change.Step.is(1) &&
          !Change.In->Name.empty() && Change.Where.At == 0)
        Pass.asSymbol()->Name = Change.In->Name;
    StartAfter(Pass);
    State Head = Mem.Now;
    unsigned FirstInPass = World.objectCount();

    JumpTarget Exits{Eval.Stack.Active->Scope.size()};
    std::optional<int64_t> Distance;
    State Finished = Loop.has(ir::TestsLast)
                         ? Eval.Branches.split(Math.always(true))
                         : testLoop(Loop, Distance);
    auto Decisions = path().facts(&Entry.Reached);
    Quantity Trips = isLive() && Decisions.size() == 1 && !hasEffects(Loop[0])
                         ? tripCount(Decisions.front()->Holds, Pass)
                         : Quantity();
    runPass(Loop, Exits);
    if (Loop.has(ir::TestsLast))
      Finished = testLoop(Loop, Distance);
    bool Revised = isLive() && reviseChanges(Changes, Head, Pass, FirstInPass);
    if (std::optional<Audience> Reach = clobberBetween(Head, Mem.Now);
        isLive() && Reach > Clobbers) {
      Clobbers = Reach;
      Revised = true;
    }
    if (Revised && Revision < MaxRevisions && !Eval.Steps.isSpent()) {
      Eval.Env.rollBack(Mark);
      Eval.Stack.Active->Returns.truncate(ReturnsBefore);
      Eval.Stack.Active->Jumps = JumpsBefore;
      continue;
    }
    if (Revised)
      Eval.Env.rollBack(Mark);

    bool LeavesEarly = !Exits.Arrived.empty() ||
                       Eval.Stack.Active->Returns.size() != ReturnsBefore ||
                       Eval.Stack.Active->Jumps.size() != JumpsBefore.size();
    Pass.asSymbol()->EndsEarly = !Trips || LeavesEarly || Revised;
    Mem.Now = std::move(Finished);
    if (Trips && !Revised && Exits.Arrived.empty() && isLive()) {
      // A jump out of the loop is told apart by the test that failed.
      symbolic::Path After = LeavesEarly ? path() : Entry.Reached;
      StartAfter(Trips);
      Mem.Now.Reached = After;
    }
    Eval.Branches.joinAll(Exits.Arrived);
    // What a pass does has not settled, so its text has to tell.
    if (Revised && isLive()) {
      applyChanges(Changes, Math.fresh(Symbol::Forgotten, 0));
      Eval.Unfollowed.summariseStatement(Loop);
    }
    return;
  }
}

} // namespace ocltidy::eval
