// Replays a call that is given something wrong, up to where that shows.

#include "checks/witness/Arguments.h"
#include "checks/witness/Launches.h"
#include "checks/witness/Memory.h"
#include "checks/witness/Replays.h"
#include "checks/witness/Transfers.h"

namespace ocltidy::witness {

const Event &launchAfter(const Event &SetArg, const trace::Trace &Seen) {
  for (const Event *Call : Seen.Events)
    if (llvm::is_contained(Call->Arguments, &SetArg))
      return *Call;
  return SetArg;
}

/// The elements that fit in the size that \p Fix gives.
static int64_t meantCount(Run &Out, const Correction &Fix) {
  return std::clamp<int64_t>(Out.Shared.Values.of(Fix.Value).value_or(0) /
                                 sizeOf(Out.Test.Element),
                             1, MaxBytes);
}

static void replayArgument(Run &Out, const Event &SetArg) {
  const ir::Variable *Param = SetArg.parameter();
  if (Out.Test.hasRefusedNumber() && Out.isCorrected(SetArg)) {
    std::string Kernel =
        addKernel(Out, SetArg.Kernel, SetArg[Role::Kernel].Made);
    if (!isUsable(Out, SetArg.Kernel))
      Out.Shared.refuse("the kernel's source is not known");
    addArgument(Out, Kernel, Out.number(SetArg, Role::Index), &SetArg)
        .set("size", Out.number(SetArg, Role::Size));
    return;
  }
  if (!isUsable(Out, SetArg.Kernel) || !SetArg.Kernel->Function ||
      !SetArg[Role::Index].constant())
    return probeValue(Out, SetArg, nullptr);
  if (!Param) {
    Out.Shared.Symptom = "error-code";
    std::string Kernel =
        addKernel(Out, SetArg.Kernel, SetArg[Role::Kernel].Made);
    if (!Out.IsControl)
      setAsGiven(Out, Kernel, Out.number(SetArg, Role::Index), SetArg);
    return;
  }
  std::optional<int64_t> Size =
      Out.Shared.Values.of(SetArg[Role::Size].quantity());
  if (Size != (Param->Ty->is(ir::TypeKind::Handle) ? 8 : sizeOf(Param->Ty)))
    Out.Shared.Symptom = "error-code";
  const Event &Launch = launchAfter(SetArg, Out.Shared.Seen);
  // A garbled integer could send the kernel anywhere, past every guard.
  bool Probes = !exactName(Param->Ty).empty() &&
                (!Launch.Run || Param->Ty->is(ir::TypeKind::Integer));
  if (!Probes) {
    replayLaunch(Out, Launch);
    return;
  }
  std::string Kernel = addKernel(Out, SetArg.Kernel, SetArg[Role::Kernel].Made);
  int64_t Index = Out.number(SetArg, Role::Index);
  if (Out.IsControl)
    setAsDeclared(Out, Kernel, Index, &SetArg, *Param->Ty);
  else
    setAsGiven(Out, Kernel, Index, SetArg);
  probeValue(Out, SetArg, Param->Ty);
}

/// Whether \p Call needs more than the \p Size of the buffer of \p Creation.
static bool overruns(const Event &Call, const Event &Creation, int64_t Size,
                     Run &Out) {
  Numbers &Values = Out.Shared.Values;
  for (auto [Index, SetArg] : llvm::enumerate(Call.Arguments))
    if (SetArg && SetArg->Pointee.Made == &Creation &&
        isUsable(Out, Call.Kernel) && Values.reach(Call, Index).Bytes > Size)
      return true;
  for (auto [Side, Offset] :
       {std::pair(Role::Memory, Role::Offset), {Role::Memory2, Role::Offset2}})
    if (Call[Side].Made == &Creation && Call[Offset].quantity() &&
        Call[Role::Size].quantity() && !Call.createsBuffer() &&
        symbolic::findExcess(
            Call.Reached, Call[Offset].quantity() + Call[Role::Size].quantity(),
            Creation[Role::Size].quantity()))
      return true;
  return false;
}

static void replayCreation(Run &Out, const Event &Creation) {
  const Correction *Fix = Out.correction(Creation, Role::Size);
  if (Creation.Does == Operation::CreateSubBuffer) {
    Out.Shared.Symptom = "error-code";
    Memory &Part = useCreated(Out, Creation, Use::Source);
    // An origin of 0 is just one that works, so its data proves nothing.
    const Correction *Moves = Out.correction(Creation, Role::Offset);
    if (Fix || !Moves || !Moves->Value.is(0))
      Out.addResult(Part);
    return;
  }
  if (Out.correction(Creation, Role::Flags) || Out.Test.hasRefusedNumber()) {
    Out.Shared.Symptom = "error-code";
    useCreated(Out, Creation, Use::Destination);
    return;
  }

  int64_t Size =
      Out.Shared.Values.of(Creation[Role::Size].quantity()).value_or(0);
  bool Grows = Fix && Out.Shared.Values.of(Fix->Value) > Size;
  bool KernelUses = Creation.Does == Operation::SvmAlloc;
  for (const Event *Call : Out.Shared.Seen.Events) {
    if (Grows && uses(*Call, Creation) &&
        overruns(*Call, Creation, Size, Out)) {
      replayCommand(Out, *Call);
      return;
    }
    KernelUses |= Call->Pointee.Made == &Creation;
  }
  Memory &Made = useCreated(Out, Creation, Use::Destination);
  if (Grows && Out.Test.Element && (KernelUses || !Made.Source))
    probeStore(Out, Made, Out.Test.Element, meantCount(Out, *Fix));
  else
    Out.addResult(Made);
}

/// The control copies to other memory.
static void replayOverlap(Run &Out, const Event &Copy) {
  Out.Shared.Symptom = "error-code";
  Event Apart = Copy;
  Apart
      .Operands[Copy.Does == Operation::Copy ? Role::Memory2 : Role::Host] = {};
  Apart.Host = {};
  replayCommand(Out, Out.IsControl ? Apart : Copy);
  Out.Results.clear();
}

void replayMistake(Run &Out) {
  const Experiment &Test = Out.Test;
  const Event &Focus = *Test.Focus;
  // The host cannot pad local memory, so the user's kernel must not overrun it.
  for (const Correction &Fix : Test.Corrections)
    if (Fix.Call->Does == Operation::SetArg &&
        (*Fix.Call)[Role::Host].V.isNull() && Test.Cure == Remedy::None &&
        !Test.hasRefusedNumber())
      return probeLocal(Out, *Fix.Call, Test.Element, meantCount(Out, Fix));

  switch (Focus.Does) {
  case Operation::CreateBuffer:
  case Operation::CreateSubBuffer:
  case Operation::CreateImage:
  case Operation::SvmAlloc:
    return replayCreation(Out, Focus);
  case Operation::CreateKernel:
    Out.Shared.Symptom = "error-code";
    addKernel(Out, Focus.Kernel, &Focus);
    return;
  case Operation::SetArg:
  case Operation::SetArgSvm:
    return replayArgument(Out, Focus);
  case Operation::Query:
    return replayQuery(Out, Focus);
  default:
    break;
  }

  if (Test.as<rules::OverlappingCopy>())
    return replayOverlap(Out, Focus);
  Step *Command = replayCommand(Out, Focus);
  if (!Command)
    return;
  if (Test.Cure == Remedy::MatchWaitList ||
      Out.correction(Focus, Role::WaitCount)) {
    Out.Shared.Symptom = "error-code";
    addWaitList(Out, *Command, Focus);
  } else if (Test.Cure == Remedy::SetAllArguments) {
    Out.Shared.Symptom = "error-code";
  } else if (Focus.Does == Operation::Map) {
    Out.add("observe").set("memory", mappingName(Out, Focus));
  }
}

} // namespace ocltidy::witness
