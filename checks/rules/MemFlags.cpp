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

/// Calls \p Use with the flags of \p Made, if on some path they pass \p Test.
static void whereFlags(const Event &Made, const symbolic::Path &Reached,
                       llvm::function_ref<bool(uint64_t)> Test,
                       llvm::function_ref<Claim &(uint64_t)> Use,
                       llvm::function_ref<uint64_t(uint64_t)> Mend) {
  Quantity Flags = Made[Role::Flags].quantity();
  auto Passes = [&](const Scenario &Here) {
    return Here(Flags).constant() && Test(*Here(Flags).constant());
  };
  if (auto Here = Flags ? findScenario(Scenario(Reached), Flags, Passes)
                        : std::nullopt) {
    uint64_t Given = *(*Here)(Flags).constant();
    Use(Given)
        .correct(Made, Role::Flags,
                 Flags.algebra().number(static_cast<int64_t>(Mend(Given))))
        .Test.Here = Here;
  }
}

static void checkCreation(Context &Check, const Event &Call) {
  const Operand &Flags = Call[Role::Flags], &Pointer = Call[Role::Host];
  size_t Before = Check.Claims.size();
  whereFlags(
      Call, Call.Reached, conflict,
      [&](uint64_t Given) -> Claim & {
        uint64_t Both = conflict(Given);
        return Check.report(Call, blame(Flags),
                            say("{0} and {1} exclude each other",
                                firstFlag(Both), firstFlag(Both & (Both - 1))));
      },
      [](uint64_t Given) {
        return Given & ~(conflict(Given) & (conflict(Given) - 1));
      });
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
  if (Check.Claims.size() != Before || (!IsGiven && !IsNull))
    return;
  whereFlags(
      Call, Call.Reached,
      [&](uint64_t Given) { return ((Given & TakesPointer) != 0) != IsGiven; },
      [&](uint64_t Given) -> Claim & {
        return Check.report(
            Call, Where,
            IsGiven ? say("'{0}' is given, but the flags have neither "
                          "CL_MEM_COPY_HOST_PTR nor CL_MEM_USE_HOST_PTR",
                          Pointer.Name)
                    : say("the flags have {0}, but no host pointer is given",
                          firstFlag(Given & TakesPointer)));
      },
      [&](uint64_t Given) {
        return IsGiven ? Given | CopyHostPtr : Given & ~TakesPointer;
      });
}

/// Reports \p Use if \p Made has one of the \p Forbidding flags.
static Claim *checkUse(Context &Check, const Event &Use, const Event *Made,
                       Role Subject, uint64_t Forbidding,
                       const std::string &Action) {
  uint64_t Group = Forbidding & KernelAccess ? KernelAccess : HostAccess;
  // A sub-buffer inherits the flags of a group in which it has none.
  const Event *Source = Made;
  if (Made && Made->Does == Operation::CreateSubBuffer &&
      !((*Made)[Role::Flags].constant().value_or(-1) & Group))
    Source = (*Made)[Role::Memory].Made;
  Claim *Found = nullptr;
  if (Source)
    whereFlags(
        *Source, Use.Reached,
        [&](uint64_t Given) {
          return (Given & Forbidding) && !conflict(Given);
        },
        [&](uint64_t Given) -> Claim & {
          Found =
              &Check.report(Use, blameCall(Use, Subject),
                            say("{0} {1}, which has {2}", Action, nameOf(*Made),
                                firstFlag(Given & Forbidding)));
          return Found->note(blame((*Source)[Role::Flags]).Reported->At->Loc,
                             "its flags are given here");
        },
        [&](uint64_t Given) { return Given & ~Group; });
  return Found;
}

static void checkLaunch(Context &Check, const Event &Launch) {
  // A number that was lost may be what keeps the kernel off a buffer.
  bool AllKnown = llvm::all_of(
      llvm::zip(Launch.Arguments, Launch.Kernel->params()), [](auto Pair) {
        auto [Set, Param] = Pair;
        return !Param.Ty->is(TypeKind::Integer) ||
               (Set && Set->Pointee.quantity() &&
                !Set->Pointee.quantity().has(symbolic::Imprecise));
      });
  for (const binding::Access &Touch : Launch.Run->Accesses) {
    const Event *Argument = Launch.Arguments[Touch.Param];
    if (!Argument || (Touch.DependsOnData && !AllKnown))
      continue;
    const char *Verb = Touch.Writes ? "writes" : "reads";
    if (Claim *Found =
            checkUse(Check, Launch, Argument->passedBuffer(), Role::Kernel,
                     Touch.Writes ? ReadOnly : WriteOnly,
                     say("kernel '{0}' {1}", Launch.Kernel->Name, Verb)))
      Found
          ->note(*Launch.Kernel, Touch.Loc,
                 say("the kernel {0} '{1}' here", Verb,
                     Launch.Kernel->params()[Touch.Param].Name))
          .Test.Touch = &Touch;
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
