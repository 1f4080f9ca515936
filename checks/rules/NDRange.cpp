// opencl-ndrange: a launch's range does not fit its arrays, kernel or buffers.

#include "checks/rules/Rule.h"

namespace ocltidy::rules {
namespace {

struct RangeOfOtherType {
  const Event &Launch;
  const Extent &Range;

  std::string message() const {
    return say("'{0}' is read as 'size_t' of {3} bytes, but holds '{1}' of {2}",
               Range.Whole.Name, Range.Element->Name, Range.Element->Size,
               Launch.PointerSize);
  }
  Mistake mistake() const { return NarrowRange{}; }
};

struct RangeTooShort {
  const Event &Launch;
  const Extent &Range;

  std::string message() const {
    return say("the launch has {0} dimensions, but '{1}' has {2} number{3}",
               *Launch[Role::WorkDim].constant(), Range.Whole.Name,
               Range.Length, Range.Length == 1 ? "" : "s");
  }
  Mistake mistake() const {
    return WrongNumber{&Launch, Role::WorkDim,
                       Launch.Reached.algebra().number(Range.Length)};
  }
};

struct RaggedGroups {
  const Event &Launch;
  unsigned Dimension;
  Quantity Items, Group;
  /// What the local size may be, where the program leaves it open.
  std::optional<int64_t> Example;
  std::string message() const {
    if (Example)
      return say("the global size {0} is not rounded to the local size {1}, "
                 "which may be {2}, in dimension {3}",
                 amount(Items), amount(Group), *Example, Dimension);
    return say("the global size {0} is no multiple of the local size {1} in "
               "dimension {2}",
               amount(Items), amount(Group), Dimension);
  }
  Mistake mistake() const {
    return WrongNumber{&Launch, Role::LocalSize, Items.algebra().number(1),
                       Dimension};
  }
};

struct MissingDimension {
  const Event &Launch;
  unsigned Dimension;

  std::string message() const {
    return say("kernel '{0}' uses dimension {1}, but the launch has only {1}",
               Launch.Kernel->Name, Dimension);
  }
  Mistake mistake() const { return MismatchedDimensions{}; }
};

struct UnusedDimension {
  const Event &Launch;
  unsigned Dimension;

  std::string message() const {
    return say(
        "the launch has {0} work-items in dimension {1}, which kernel '{2}' "
        "never uses",
        amount(Launch.extent(Role::GlobalSize).Items[Dimension].quantity()),
        Dimension, Launch.Kernel->Name);
  }
  Mistake mistake() const { return MismatchedDimensions{}; }
};

struct KernelOverrun {
  const Shortfall &Short;

  std::string message() const {
    if (Short.Of == Shortfall::Image)
      return say("the launch takes kernel '{0}' to pixel {1} in dimension {2} "
                 "of {3}, which has only {4}",
                 Short.Use->Kernel->Name, amount(Short.Need.folded()),
                 Short.Dimension, nameOf(*Short.Sized), amount(Short.Have));
    return say(
        "the launch takes kernel '{0}' to byte {1} of {2}, which has only {3}",
        Short.Use->Kernel->Name, amount(Short.Need.folded()),
        nameOf(*Short.Sized), bytes(Short.Have));
  }
  Mistake mistake() const {
    return WrongNumber{Short.Sized, Short.Side, Short.Need};
  }
};

struct KernelUnderrun {
  const Event &Launch;
  const ir::Variable &Param;
  int64_t Bytes;
  std::string message() const {
    return say("the launch takes kernel '{0}' {1} below the start of '{2}'",
               Launch.Kernel->Name, bytes(Bytes), Param.Name);
  }
  Mistake mistake() const {
    return Unreplayable{"a replay guards only the end of a buffer"};
  }
};

} // namespace

static constexpr Role Ranges[] = {Role::GlobalSize, Role::LocalSize,
                                  Role::GlobalOffset};

static bool checkArrays(Context &Check, const Event &Launch) {
  std::optional<int64_t> WorkDim = Launch[Role::WorkDim].constant();
  for (Role Is : Ranges) {
    const Extent &Range = Launch.extent(Is);
    if (Range.Element && isScalar(*Range.Element) && Range.Element->Size > 1 &&
        static_cast<int64_t>(Range.Element->Size) != Launch.PointerSize) {
      Check.report(Launch, blame(Range.Whole), RangeOfOtherType{Launch, Range});
      return false;
    }
    // A cl::NDRange always has three numbers.
    if (Range.Length && WorkDim > Range.Length && !Launch.Api->Binding) {
      Check.report(Launch, blame(Range.Whole), RangeTooShort{Launch, Range})
          .explainedBy(&Launch);
      return false;
    }
  }
  return true;
}

/// The numbers from a device or a user that \p Group rests on; none if it rests
/// on more.
static llvm::SmallVector<const symbolic::Symbol *>
openInputsOf(Quantity Group) {
  llvm::SmallVector<const symbolic::Symbol *> Found;
  bool IsOnly =
      !Group.has(symbolic::Imprecise) && !Group.has(symbolic::HasRanged);
  symbolic::forEachSymbol(Group.folded(), [&](const symbolic::Symbol &S) {
    IsOnly &= S.Kind != symbolic::Symbol::Operation;
    if (S.Kind != symbolic::Symbol::Input)
      return;
    IsOnly &= S.From == symbolic::Provenance::World;
    Found.push_back(&S);
  });
  if (!IsOnly)
    Found.clear();
  return Found;
}

/// Whether the program itself decides what \p Items is a multiple of. A caller
/// that is not in view may have asked for the local size too.
static bool isRoundedHere(Quantity Items) {
  bool IsOwn = true;
  symbolic::forEachSymbol(Items.folded(), [&](const symbolic::Symbol &S) {
    IsOwn &= S.From == symbolic::Provenance::World;
  });
  const symbolic::Symbol *Last =
      Items.folded().terms().size() == 1 && !Items.constant()
          ? Items.folded().terms().front().Factors.back()
          : nullptr;
  bool Rounds =
      Last && Last->Kind == symbolic::Symbol::Quotient &&
      Last->Right.constant() == Items.folded().terms().front().Coefficient;
  return Rounds || (IsOwn && !Items.has(symbolic::Imprecise) &&
                    !Items.has(symbolic::HasRanged));
}

/// Tries sizes that devices report, and that users choose, for an open one.
static void checkOpenGroup(Context &Check, const Event &Launch,
                           unsigned Dimension, Quantity Items, Quantity Group) {
  llvm::SmallVector<const symbolic::Symbol *> Open = openInputsOf(Group);
  // A test that was lost may be the one that makes sure.
  if (Open.empty() ||
      llvm::any_of(Launch.Reached.facts(), [&](const symbolic::Fact *F) {
        return F->Holds.Q.has(symbolic::Imprecise) &&
               llvm::any_of(Open, [&](const symbolic::Symbol *S) {
                 return F->Holds.Q->Newest > S->Id;
               });
      }))
    return;
  symbolic::Algebra &Math = Items.algebra();
  for (int64_t Example : {192, 448, 96}) {
    auto Given = [&](Quantity Q) {
      return Math.rewrite(Q.folded(), [&](const symbolic::Symbol &S) {
        return llvm::is_contained(Open, &S) ? Math.number(Example) : Quantity();
      });
    };
    Quantity Global = Given(Items);
    std::optional<int64_t> Local = Given(Group).constant();
    if (Local < 2 || Global.has(symbolic::HasChoice) ||
        symbolic::residue(Global, *Local) == 0 || !isRoundedHere(Global))
      continue;
    Scenario Here(Launch.Reached);
    for (const symbolic::Symbol *S : Open)
      Here =
          Here.with(Math.compare(ir::Op::Equal, S->Self, Math.number(Example)),
                    symbolic::Fact::Tested);
    Here = Here.claiming(Math.condition(
        Global - Math.quotient(Global, Math.number(*Local)) * *Local,
        symbolic::Condition::NonZero));
    Check
        .report(Launch, blame(Launch.extent(Role::GlobalSize).Items[Dimension]),
                RaggedGroups{Launch, Dimension, Items, Group, Local})
        .explainedBy(&Launch)
        .arisesIn(Here);
  }
}

static void checkDivisibility(Context &Check, const Event &Launch,
                              unsigned Dimension) {
  const Operand &Global = Launch.extent(Role::GlobalSize).Items[Dimension];
  Quantity Items = Global.quantity();
  Quantity Group = Launch.extent(Role::LocalSize).Items[Dimension].quantity();
  if (!Items || !Group)
    return;
  std::optional<Scenario> Here = findScenario(
      Scenario(Launch.Reached), {Items, Group}, [&](const Scenario &One) {
        return symbolic::residue(One(Items),
                                 One(Group).constant().value_or(0)) > 0;
      });
  if ((!Here && Group.constant()) ||
      expectsError(Launch, api::InvalidWorkGroupSize))
    return;
  if (!Here)
    return checkOpenGroup(Check, Launch, Dimension, Items, Group);
  Check
      .report(Launch, blame(Global),
              RaggedGroups{Launch, Dimension, (*Here)(Items), (*Here)(Group)})
      .explainedBy(&Launch)
      .arisesIn(*Here);
}

/// The kernel indexes rows of some length, and the launch puts all of its
/// work-items in the first.
static bool checkMissingDimension(Context &Check, const Event &Launch,
                                  unsigned Missing) {
  Quantity Id = Launch.Run->MissingId[Missing];
  Quantity Items =
      Launch.extent(Role::GlobalSize).Items[Missing - 1].quantity();
  for (const binding::Access &Touch : Launch.Run->Accesses) {
    const ir::Type *Element = Launch.Kernel->params()[Touch.Param].Ty->Element;
    if (!Id || !Items || !Element || Element->Size == 0)
      continue;
    symbolic::Algebra &Math = Id.algebra();
    Quantity Moved = Math.rewrite(Touch.Offset, [&](const symbolic::Symbol &S) {
      return S.Self == Id ? Math.number(1) : Quantity();
    });
    Quantity Stride =
        divideExactly((Moved - Touch.Offset).folded(),
                      Math.number(static_cast<int64_t>(Element->Size)));
    // Twice the row is more than any rounding up explains.
    if (!Stride || Stride.constant().value_or(2) < 2 ||
        !(Stride.constant() ? Items.constant() >= 2 * *Stride.constant()
                            : divideExactly(Items.folded(), Stride) &&
                                  !Items.sameValue(Stride)))
      continue;
    Check
        .report(Launch, blame(Launch[Role::WorkDim]),
                MissingDimension{Launch, Missing})
        .note(*Launch.Kernel, Touch.Loc,
              say("this index has rows of {0}, but the launch has {1} "
                  "work-items in one row",
                  amount(Stride), amount(Items)))
        .explainedBy(&Launch)
        .through(&Touch);
    return true;
  }
  return false;
}

/// Work-items that the kernel cannot tell apart all do the same work.
static void checkUnusedDimension(Context &Check, const Event &Launch,
                                 unsigned Dimension) {
  const Operand &Global = Launch.extent(Role::GlobalSize).Items[Dimension];
  const binding::KernelSummary &Text = Launch.Kernel->summary();
  bool Repeats = Global.quantity() && Global.constant().value_or(2) > 1 &&
                 !Global.quantity().folded().has(symbolic::Imprecise) &&
                 !Global.quantity().folded().has(symbolic::HasChoice);
  if (Text.IdsUsed != 0 && !(Text.IdsUsed >> Dimension) && Repeats &&
      !Text.CountsItems)
    Check
        .report(Launch, blame(Launch[Role::WorkDim]),
                UnusedDimension{Launch, Dimension})
        .note(*Launch.Kernel, Launch.Kernel->Function->Code->Loc,
              "the kernel is declared here")
        .explainedBy(&Launch);
}

static void checkStarts(Context &Check, const Event &Launch) {
  for (const binding::Access &Touch : Launch.Run->Accesses) {
    const Event *Argument = Launch.Arguments[Touch.Param];
    Quantity Offset = Touch.Offset.folded();
    // SVM may be passed from its middle.
    if (Touch.DependsOnData || !Argument ||
        Argument->Does != Operation::SetArg || Offset->Constant >= 0 ||
        Offset.has(symbolic::Imprecise))
      continue;
    std::optional<Scenario> Here = symbolic::findExcess(
        Touch.Reached, Offset * -1, Offset.algebra().number(0));
    if (!Here || !(*Here)(Offset).constant())
      continue;
    const ir::Variable &Param = Launch.Kernel->params()[Touch.Param];
    Check
        .report(Launch, blameCall(Launch, Role::Kernel),
                KernelUnderrun{Launch, Param, -*(*Here)(Offset).constant()})
        .note(*Launch.Kernel, Touch.Loc,
              say("the kernel {0} '{1}' here",
                  Touch.Writes ? "writes" : "reads", Param.Name))
        .explainedBy(&Launch)
        .explainedBy(Argument)
        .arisesIn(*Here)
        .through(&Touch);
  }
}

static void checkShape(Context &Check, const Event &Launch) {
  std::optional<int64_t> WorkDim = Launch[Role::WorkDim].constant();
  if (!checkArrays(Check, Launch) || WorkDim < 1 || WorkDim > 3)
    return;
  bool MustDivide = Check.Config.UniformWorkGroups ||
                    (Launch.Kernel && Launch.Kernel->Program &&
                     !Launch.Kernel->Program->MayBeNonUniform);
  for (unsigned Dimension = 0; Dimension < *WorkDim; ++Dimension) {
    if (MustDivide)
      checkDivisibility(Check, Launch, Dimension);
    if (Launch.Run)
      checkUnusedDimension(Check, Launch, Dimension);
  }
  if (Launch.Run)
    checkStarts(Check, Launch);
  if (Launch.Run && WorkDim < 3)
    checkMissingDimension(Check, Launch, *WorkDim);
}

void checkNDRange(Context &Check) {
  for (const Event &Call : Check.calls())
    if (Call.Does == Operation::Launch)
      checkShape(Check, Call);
  for (const Shortfall &Short : Check.Shortfalls) {
    // A transfer that needs just as much has the finding.
    auto IsTwin = [&](const Shortfall &Other) {
      return !Other.Touch && Other.Sized == Short.Sized &&
             Other.Need.sameValue(Short.Need);
    };
    if (!Short.Touch || Short.Of == Shortfall::Local ||
        llvm::any_of(Check.Shortfalls, IsTwin))
      continue;
    const Event &Launch = *Short.Use;
    const Site &Sized = *blame((*Short.Sized)[Short.Side]).Reported;
    Violation &Found =
        Check
            .report(Launch,
                    Launch[Role::GlobalSize]
                        ? blame(Launch.extent(Role::GlobalSize).Items[0]
                                    ? Launch.extent(Role::GlobalSize).Items[0]
                                    : Launch[Role::GlobalSize],
                                Sized.In)
                        : blameCall(Launch),
                    KernelOverrun{Short})
            .note(*Launch.Kernel, Short.Touch->Loc,
                  say("the kernel {0} '{1}' here",
                      Short.Touch->Writes ? "writes" : "reads",
                      Short.Argument->parameter()->Name))
            .note(Sized, say("{0} gets its size here", nameOf(*Short.Sized)))
            .explainedBy(&Launch)
            .explainedBy(Short.Sized)
            .arisesAt(Launch, Short.Here, Short.Element)
            .through(Short.Touch);
    for (const Event *Argument : Launch.Arguments)
      Found.explainedBy(Argument);
  }
}

} // namespace ocltidy::rules
