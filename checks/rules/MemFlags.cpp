// opencl-mem-flags: memory flags contradict each other or the memory's use.

#include "checks/api/Constants.h"
#include "checks/rules/Rule.h"

using namespace ocltidy::api;

namespace ocltidy::rules {

static constexpr uint64_t KernelAccess = ReadWrite | WriteOnly | ReadOnly;
static constexpr uint64_t HostAccess =
    HostWriteOnly | HostReadOnly | HostNoAccess;
static constexpr uint64_t TakesPointer = UseHostPtr | CopyHostPtr;

static llvm::StringRef firstFlag(uint64_t Flags) {
  return flagName(static_cast<MemoryFlag>(Flags & -Flags));
}

/// Two flags in \p Flags that exclude each other, or 0.
static uint64_t conflict(uint64_t Flags) {
  for (uint64_t Group : {KernelAccess, HostAccess, TakesPointer,
                         uint64_t{UseHostPtr | AllocHostPtr}})
    if (llvm::popcount(Flags & Group) > 1)
      return Flags & Group;
  return 0;
}

namespace {

/// The flags of one creation, on one way through the program.
struct GivenFlags {
  const Event &Made;
  Scenario Here;
  uint64_t Bits;

  Mistake shouldBe(uint64_t Right) const {
    return WrongNumber{
        &Made, Role::Flags,
        Here.path().algebra().number(static_cast<int64_t>(Right))};
  }
};

struct ExclusiveFlags {
  const GivenFlags &Flags;

  uint64_t second() const {
    return conflict(Flags.Bits) & (conflict(Flags.Bits) - 1);
  }
  std::string message() const {
    return say("{0} and {1} exclude each other",
               firstFlag(conflict(Flags.Bits)), firstFlag(second()));
  }
  Mistake mistake() const { return Flags.shouldBe(Flags.Bits & ~second()); }
};

struct PointerWithoutFlag {
  const GivenFlags &Flags;

  std::string message() const {
    return say("'{0}' is given, but the flags have neither "
               "CL_MEM_COPY_HOST_PTR nor CL_MEM_USE_HOST_PTR",
               Flags.Made[Role::Host].Name);
  }
  Mistake mistake() const { return Flags.shouldBe(Flags.Bits | CopyHostPtr); }
};

struct FlagWithoutPointer {
  const GivenFlags &Flags;

  std::string message() const {
    return say("the flags have {0}, but no host pointer is given",
               firstFlag(Flags.Bits & TakesPointer));
  }
  Mistake mistake() const { return Flags.shouldBe(Flags.Bits & ~TakesPointer); }
};

struct ForbiddenUse {
  const GivenFlags &Flags;
  const Event &Memory;
  llvm::StringRef Action;
  /// The flags that forbid it, and all of their group.
  uint64_t Forbidding, Group;

  std::string message() const {
    return say("{0} {1}, which has {2}", Action, nameOf(Memory),
               firstFlag(Flags.Bits & Forbidding));
  }
  Mistake mistake() const { return Flags.shouldBe(Flags.Bits & ~Group); }
  /// A driver refuses the host, but does not watch a kernel.
  Severity severity() const {
    return Group == KernelAccess ? Severity::Medium : Severity::High;
  }
};

} // namespace

/// The flags of \p Made, if on some path they pass \p Test.
static std::optional<GivenFlags>
findFlags(const Event &Made, const symbolic::Path &Reached,
          llvm::function_ref<bool(uint64_t)> Test) {
  Quantity Flags = Made[Role::Flags].quantity();
  auto Passes = [&](const Scenario &Here) {
    return Here(Flags).constant() && Test(*Here(Flags).constant());
  };
  std::optional<Scenario> Here = findScenario(Scenario(Reached), Flags, Passes);
  if (!Here)
    return std::nullopt;
  return GivenFlags{Made, *Here,
                    static_cast<uint64_t>(*(*Here)(Flags).constant())};
}

static void checkCreation(Context &Check, const Event &Call) {
  const Operand &Flags = Call[Role::Flags], &Pointer = Call[Role::Host];
  if (!Flags)
    return;
  if (std::optional<GivenFlags> Given =
          findFlags(Call, Call.Reached, conflict)) {
    Check.report(Call, blame(Flags), ExclusiveFlags{*Given})
        .arisesIn(Given->Here);
    return;
  }
  // A pointer from outside may be null, unless it is a container's.
  const eval::Object *Host = Pointer.V.object();
  bool IsGiven =
      Host &&
      (Host->Kind != eval::Object::Foreign || Host->Ty || Pointer.V.Member ||
       (Host->Exists && Call.Reached.decide({Host->Exists}) == true));
  // A pointer that is null only if its allocation failed is an error path.
  bool IsGuess =
      llvm::any_of(Call.Reached.facts(), [](const symbolic::Fact *F) {
        return F->Why == symbolic::Fact::Guessed;
      });
  bool IsNull = (Pointer.V.isNull() && !IsGuess) ||
                Call.Does == Operation::CreateSubBuffer;
  // The mistake is with whichever of the two a caller supplies.
  Blame Where = blame(Flags);
  if (Pointer && Where.Reported->In == Call.Call->In &&
      blame(Pointer).Reported->In != Call.Call->In && IsNull)
    Where = blame(Pointer);
  if (!IsGiven && !IsNull)
    return;
  std::optional<GivenFlags> Given =
      findFlags(Call, Call.Reached, [&](uint64_t Bits) {
        return ((Bits & TakesPointer) != 0) != IsGiven;
      });
  if (Given && IsGiven)
    Check.report(Call, Where, PointerWithoutFlag{*Given}).arisesIn(Given->Here);
  else if (Given)
    Check.report(Call, Where, FlagWithoutPointer{*Given}).arisesIn(Given->Here);
}

/// Reports \p Use if \p Made has one of the \p Forbidding flags.
static Violation *checkUse(Context &Check, const Event &Use, const Event *Made,
                           Role Subject, uint64_t Forbidding,
                           const std::string &Action,
                           const binding::Access *Touch = nullptr) {
  uint64_t Group = Forbidding & KernelAccess ? KernelAccess : HostAccess;
  // A sub-buffer inherits the flags of a group in which it has none.
  const Event *Source = Made;
  if (Made && Made->Does == Operation::CreateSubBuffer &&
      !((*Made)[Role::Flags].constant().value_or(-1) & Group))
    Source = (*Made)[Role::Memory].Made;
  if (!Source)
    return nullptr;
  std::optional<GivenFlags> Given = findFlags(
      *Source, Touch ? Touch->Reached : Use.Reached,
      [&](uint64_t Bits) { return (Bits & Forbidding) && !conflict(Bits); });
  if (!Given)
    return nullptr;
  return &Check
              .report(Use, blameCall(Use, Subject),
                      ForbiddenUse{*Given, *Made, Action, Forbidding, Group})
              .note(*blame((*Source)[Role::Flags]).Reported,
                    "its flags are given here")
              .arisesIn(Given->Here)
              .through(Touch);
}

/// Whether a guard of unknown outcome can only depend on the buffers' data. An
/// argument that the evaluation did not have may be what keeps the kernel off.
static bool hadAllArguments(const Event &Launch) {
  llvm::SmallPtrSet<const eval::Object *, 8> Buffers;
  for (auto [Set, Param] :
       llvm::zip(Launch.Arguments, Launch.Kernel->params())) {
    if (Param.Ty->is(TypeKind::Pointer) || Param.Ty->is(TypeKind::Handle)) {
      if (Set && Set->Pointee.V.object() &&
          !Buffers.insert(Set->Pointee.V.Target).second)
        return false;
    } else if (!Set || !Set->Pointee.quantity() ||
               Set->Pointee.quantity().has(symbolic::Imprecise)) {
      return false;
    }
  }
  return true;
}

static void checkLaunch(Context &Check, const Event &Launch) {
  bool AllKnown = hadAllArguments(Launch);
  llvm::SmallVector<const binding::Access *> Touches(
      llvm::make_pointer_range(Launch.Run->Accesses));
  llvm::append_range(Touches, llvm::make_pointer_range(Launch.Run->Pixels));
  for (const binding::Access &Touch : llvm::make_pointee_range(Touches)) {
    const Event *Argument = Launch.Arguments[Touch.Param];
    if (!Argument || (Touch.DependsOnData && !AllKnown))
      continue;
    const char *Verb = Touch.Writes ? "writes" : "reads";
    if (Violation *Found = checkUse(
            Check, Launch, Argument->Pointee.Made, Role::Kernel,
            Touch.Writes ? ReadOnly : WriteOnly,
            say("kernel '{0}' {1}", Launch.Kernel->Name, Verb), &Touch))
      Found->note(*Launch.Kernel, Touch.Loc,
                  say("the kernel {0} '{1}' here", Verb,
                      Launch.Kernel->params()[Touch.Param].Name));
  }
}

void checkMemFlags(Context &Check) {
  for (const Event &Call : Check.calls()) {
    if (Call.createsBuffer() || Call.Does == Operation::CreateImage)
      checkCreation(Check, Call);
    if (Call.Run)
      checkLaunch(Check, Call);
    uint64_t Maps = Call.Does == Operation::Map
                        ? Call[Role::Flags].constant().value_or(0)
                        : 0;
    const Event *Made = Call[Role::Memory].Made;
    if (Call.Does == Operation::Read || (Maps & MapRead))
      checkUse(Check, Call, Made, Role::Memory, HostWriteOnly | HostNoAccess,
               "the host reads");
    if (Call.Does == Operation::Write || (Maps & (MapWrite | MapInvalidate)))
      checkUse(Check, Call, Made, Role::Memory, HostReadOnly | HostNoAccess,
               "the host writes");
  }
}

} // namespace ocltidy::rules
