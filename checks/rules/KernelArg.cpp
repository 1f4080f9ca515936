// opencl-kernel-arg: a kernel's name or arguments contradict its source.

#include "checks/rules/Rule.h"

using ocltidy::ir::HandleKind;

namespace ocltidy::rules {
namespace {

struct UnknownKernel {
  const KernelInfo &Kernel;
  const ir::Function &Nearest;
  bool IsTypo;

  std::string message() const {
    return say("the program has no kernel named '{0}'{1}", Kernel.Name,
               IsTypo ? say("; did you mean '{0}'?", Nearest.Name) : "");
  }
  Mistake mistake() const { return MisnamedKernel{Nearest.Name}; }
};

struct WrongArgument {
  const Event &SetArg;
  llvm::StringRef Wants, Gets;

  std::string message() const {
    return say("{0} {1}, but {2}", parameterOf(SetArg), Wants, Gets);
  }
  Mistake mistake() const { return MismatchedArgument{}; }
};

struct IndexPastParameters {
  const Event &SetArg;

  std::string message() const {
    const Operand &Index = SetArg[Role::Index];
    size_t Count = SetArg.Kernel->params().size();
    return say("'{0}' is {1}, but kernel '{2}' has {3} parameter{4}",
               Index.Name, *Index.constant(), SetArg.Kernel->Name, Count,
               Count == 1 ? "" : "s");
  }
  Mistake mistake() const { return MismatchedArgument{}; }
};

struct SizePastVariable {
  const Event &SetArg;

  std::string message() const {
    const Operand &Size = SetArg[Role::Size];
    return say("'{0}' is {1}, but '{2}' has only {3}", Size.Name,
               bytes(Size.quantity()), SetArg.Host.Name,
               SetArg.Host.VariableBytes);
  }
  Mistake mistake() const { return MismatchedArgument{}; }
};

struct HandleForAddress {
  const Event &SetArg;
  std::string message() const {
    return say("'{0}' is the handle itself instead of its address",
               SetArg[Role::Host].Name);
  }
  Mistake mistake() const { return MismatchedArgument{}; }
};

struct ImageInBothRoles {
  const Event &Read, &Written;
  std::string message() const {
    return say(
        "kernel '{0}' gets {1} both to read as '{2}' and to write as '{3}'",
        Read.Kernel->Name, nameOf(*Read.Pointee.Made), Read.parameter()->Name,
        Written.parameter()->Name);
  }
  Mistake mistake() const {
    return Unreplayable{"no device has to show a symptom of this"};
  }
};

struct ArgumentNotSet {
  const Event &Launch;

  std::string message() const {
    unsigned Index = Launch.Unset.front();
    return say(
        "kernel '{0}' is launched before its argument {1}, '{2}', is set",
        Launch.Kernel->Name, Index, Launch.Kernel->params()[Index].Name);
  }
  Mistake mistake() const { return UnsetArguments{}; }
};

} // namespace

static void checkName(Context &Check, const Event &Call) {
  const binding::KernelInfo &Kernel = *Call.Kernel;
  auto Distance = [&](const program::FunctionInfo *Other) {
    return Other->Code->Name.edit_distance_insensitive(Kernel.Name);
  };
  std::vector<const program::FunctionInfo *> Defined =
      Kernel.Program->kernels();
  const program::FunctionInfo *Best = *llvm::min_element(
      Defined, [&](auto *A, auto *B) { return Distance(A) < Distance(B); });
  const ir::Function &Nearest = *Best->Code;
  bool IsTypo = Distance(Best) <= Kernel.Name.size() / 3 + 1;
  Blame Where = blame(Call[Role::Name]);
  Violation &Found =
      Check.report(Call, Where, UnknownKernel{Kernel, Nearest, IsTypo})
          .note(Kernel, Nearest.Loc,
                say("the nearest kernel is '{0}'", Nearest.Name));
  if (IsTypo)
    proposeString(Found, Nearest.Name);
}

/// The outermost line that decides what \p Call passes for \p Is.
static Blame blameArgument(const Event &Call, Role Is) {
  Blame Own = blame(Call[Is]), ByIndex = blame(Call[Role::Index]);
  // A template that takes its size from its argument's type is not at fault.
  const Frame &In = *Own.Reported->In;
  if (Is == Role::Size && In.Function->Code->Instantiated && In.Caller) {
    Blame ByValue = blame(Call[Role::Host]);
    return ByValue.Reported->In->Depth < ByIndex.Reported->In->Depth ? ByValue
           : ByIndex.Reported->In->Depth < In.Depth                  ? ByIndex
                                                                     : Own;
  }
  return Own;
}

static Violation &report(Context &Check, const Event &Call, Role Is,
                         const std::string &Wants, const std::string &Gets) {
  return Check
      .report(Call, blameArgument(Call, Is), WrongArgument{Call, Wants, Gets})
      .note(*Call.Kernel, Call.parameter()->Loc,
            say("'{0}' is declared here", Call.parameter()->Name))
      .explainedBy(&Call);
}

/// A way on which \p Call passes a size other than \p Wanted.
static std::optional<Scenario> findOtherSize(const Event &Call,
                                             int64_t Wanted) {
  Quantity Size = Call[Role::Size].quantity();
  return findScenario(Scenario(Call.Reached), Size, [&](const Scenario &Here) {
    return Here(Size).constant().value_or(Wanted) != Wanted;
  });
}

static int64_t sizeIn(const Scenario &Here, const Event &Call) {
  return *Here(Call[Role::Size].quantity()).constant();
}

static void checkObject(Context &Check, const Event &Call, const ir::Type &Ty) {
  const char *Kind = Ty.isPointer()                     ? "a buffer"
                     : Ty.Handle == HandleKind::Sampler ? "a sampler"
                                                        : "an image or pipe";
  std::string Wants = say("takes {0}", Kind);
  const Value &Pointer = Call[Role::Host].V, &Held = Call.Pointee.V;
  const ir::Type *Element = Call.Host.Element;
  // A handle may hide in a `void *`, but not in a `float *`.
  const ir::Type *Target =
      Element && Element->isPointer() ? Element->Element : nullptr;
  bool HoldsHostPointer =
      Held.is(Value::Pointer) &&
      (Held.Target->Kind != eval::Object::Foreign ||
       (Target && Target->Size > 1 &&
        (isScalar(*Target) || Target->is(TypeKind::Vector))));
  bool HoldsData = Element && !Held.is(Value::Handle) &&
                   (isScalar(*Element) || Element->is(TypeKind::Vector)) &&
                   (Element->is(TypeKind::Real) ||
                    (static_cast<int64_t>(Element->Size) != Call.PointerSize &&
                     Element->Size > 1));
  const Event *Made = Call.Pointee.Made;
  if (Pointer.is(Value::Handle))
    proposeAddress(report(Check, Call, Role::Host, Wants,
                          "gets the handle itself instead of its address"),
                   Call);
  else if (HoldsHostPointer)
    report(Check, Call, Role::Host, Wants,
           say("'{0}' is a pointer to host memory", Call.Host.Name));
  else if (HoldsData && Ty.Handle != HandleKind::Sampler)
    report(Check, Call, Role::Host, Wants,
           say("gets the host's '{0}'", Element->Name));
  else if (Made && Ty.isPointer() && Made->Does == Operation::CreateImage)
    report(Check, Call, Role::Host, Wants,
           say("{0} is an image", nameOf(*Made)));
  else if (Made && !Ty.isPointer() && Made->createsBuffer())
    report(Check, Call, Role::Host, Wants,
           say("{0} is a buffer", nameOf(*Made)));
  else if (std::optional<Scenario> Here = findOtherSize(Call, Call.PointerSize))
    proposeOwnSize(
        report(Check, Call, Role::Size,
               say("takes the {0} of a handle", bytes(Call.PointerSize)),
               say("gets {0}", sizeIn(*Here, Call)))
            .arisesIn(*Here),
        Call, Call.PointerSize);
}

static void checkValue(Context &Check, const Event &Call, const ir::Type &Ty) {
  std::string Wants = say("is '{0}'", Ty.Name);
  const ir::Type *Given = Call.Host.Element;
  const ir::Type &Wanted = scalarOf(Ty);
  // Bytes may hold anything, and the host keeps halves in integers.
  bool Comparable = Given && isScalar(Wanted) && isScalar(scalarOf(*Given)) &&
                    scalarOf(*Given).Size > 1 && Wanted.Size > 2;
  bool KindDiffers =
      Comparable &&
      (scalarOf(*Given).Kind != Wanted.Kind ||
       (Wanted.is(TypeKind::Real) && scalarOf(*Given).Size != Wanted.Size));
  if (std::optional<Scenario> Here =
          findOtherSize(Call, static_cast<int64_t>(Ty.Size))) {
    int64_t Size = sizeIn(*Here, Call);
    Violation &Found = report(Check, Call, Role::Size,
                              say("{0} of {1}", Wants, bytes(Ty.Size)),
                              Given && static_cast<int64_t>(Given->Size) == Size
                                  ? say("gets '{0}' of {1}", Given->Name, Size)
                                  : say("gets {0}", Size))
                           .arisesIn(*Here);
    if (!KindDiffers)
      proposeOwnSize(Found, Call, static_cast<int64_t>(Ty.Size));
    proposeLiteral(Found, Call, Ty);
  } else if (Call[Role::Host].V.isNull())
    report(Check, Call, Role::Host, Wants, "gets a null pointer");
  else if (KindDiffers ||
           (Given && Given->Handle != HandleKind::None && isScalar(Ty)))
    proposeLiteral(
        report(Check, Call, Role::Host, Wants, say("gets '{0}'", Given->Name)),
        Call, Ty);
  else if (Check.Config.Pedantic && Comparable && isScalar(Ty) &&
           Given->Size > Ty.Size)
    report(Check, Call, Role::Host, Wants,
           say("gets part of '{0}'", Given->Name));
}

static void checkArgument(Context &Check, const Event &Call) {
  size_t Count = Call.Kernel->params().size();
  std::optional<int64_t> Index = Call[Role::Index].constant();
  if (Index >= static_cast<int64_t>(Count))
    Check.report(Call, blame(Call[Role::Index]), IndexPastParameters{Call})
        .note(*Call.Kernel, Call.Kernel->Function->Code->Loc,
              "the kernel is declared here");
  const ir::Variable *Param = Call.parameter();
  if (!Param || Call.Does == Operation::SetArgSvm || !Call[Role::Host])
    return;
  const ir::Type &Ty = *Param->Ty;
  const eval::Object *Pointer = Call[Role::Host].V.object();
  if (Ty.Space == ir::AddressSpace::Local) {
    if (Pointer && (Pointer->Kind != eval::Object::Foreign ||
                    Call[Role::Typed] || Call[Role::Host].V.Member))
      report(Check, Call, Role::Host, "is local memory and takes only a size",
             "gets a value");
  } else if (Ty.isPointer() || Ty.is(TypeKind::Handle)) {
    checkObject(Check, Call, Ty);
  } else if (!Ty.is(TypeKind::Other)) {
    checkValue(Check, Call, Ty);
  }
}

/// Needs no kernel: the call reads past the variable that it is given.
static void checkVariable(Context &Check, const Event &Call) {
  if (Call.Does == Operation::SetArg && Call[Role::Host].V.is(Value::Handle) &&
      !Call.parameter())
    proposeAddress(Check
                       .report(Call, blameArgument(Call, Role::Host),
                               HandleForAddress{Call})
                       .explainedBy(&Call),
                   Call);
  auto Has = static_cast<int64_t>(Call.Host.VariableBytes);
  if (Has > 0 && Call[Role::Size].constant() > Has &&
      !Call.Host.staysInRun(Call[Role::Size].quantity()))
    Check.report(Call, blameArgument(Call, Role::Size), SizePastVariable{Call})
        .note(Call.Host.Declared, say("'{0}' is declared here", Call.Host.Name))
        .explainedBy(&Call);
}

static void checkLaunch(Context &Check, const Event &Launch) {
  const ir::Variable &Param = Launch.Kernel->params()[Launch.Unset.front()];
  Violation &Found = Check
                         .report(Launch, blameCall(Launch, Role::Kernel),
                                 ArgumentNotSet{Launch})
                         .note(*Launch.Kernel, Param.Loc,
                               say("'{0}' is declared here", Param.Name));
  // A wrong index leaves the right one unset.
  for (const Event &Call : Check.calls())
    if (Call.Does == Operation::SetArg &&
        Call[Role::Kernel].Made == Launch[Role::Kernel].Made)
      Found.explainedBy(&Call);
}

static void checkImages(Context &Check, const Event &Launch) {
  for (const binding::Access &Write : Launch.Run->Pixels)
    for (const binding::Access &Read : Launch.Run->Pixels) {
      const Event *From = Launch.Arguments[Read.Param],
                  *To = Launch.Arguments[Write.Param];
      if (!Write.Writes || Read.Writes || !From || !To || From == To ||
          !From->Pointee.Made || !From->parameter() || !To->parameter() ||
          From->Pointee.V.object() != To->Pointee.V.object() ||
          Write.DependsOnData || Read.DependsOnData)
        continue;
      // An image that is declared for both may be read and written.
      auto Uses = Launch.Kernel->summary().Parameters;
      if (Uses[Read.Param].Writes || Uses[Write.Param].Reads ||
          From->parameter()->Ty->Name.contains("read_write") ||
          To->parameter()->Ty->Name.contains("read_write"))
        continue;
      Check
          .report(Launch, blameCall(Launch, Role::Kernel),
                  ImageInBothRoles{*From, *To})
          .note(*Launch.Kernel, Write.Loc, "the kernel writes it here")
          .arisesIn(Scenario(Write.Reached.byWayOf(Read.Reached)));
      return;
    }
}

void checkKernelArg(Context &Check) {
  for (const Event &Call : Check.calls()) {
    bool Sets =
        Call.Does == Operation::SetArg || Call.Does == Operation::SetArgSvm;
    bool Creates = Call.Does == Operation::CreateKernel;
    if (Creates && Call.Kernel->Missing &&
        !expectsError(Call, api::InvalidKernelName))
      checkName(Check, Call);
    if (Sets && Call.Kernel && Call.Kernel->Function && Call[Role::Index])
      checkArgument(Check, Call);
    if (Sets && Call[Role::Index])
      checkVariable(Check, Call);
    if (!Call.Unset.empty())
      checkLaunch(Check, Call);
    if (Call.Run)
      checkImages(Check, Call);
  }
}

} // namespace ocltidy::rules
