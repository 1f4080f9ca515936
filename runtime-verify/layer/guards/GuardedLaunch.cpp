// A sub-buffer, and a buffer in the program's own memory, have no room for
// guards. In the first launches from each place, a guarded copy stands in.

#include "runtime-verify/layer/guards/GuardedLaunch.h"

#include "runtime-verify/format/Limits.h"

namespace ocltidy::verify {
namespace {

class GuardedLaunch {
public:
  GuardedLaunch(Call &C, const ObjectRef &Kernel, Objects &Known,
                Padding &Buffers, Guards &Watcher)
      : C(C), Driver(C.Driver), Kernel(Kernel),
        Facts(*factsOf<KernelFacts>(Kernel)), Known(Known), Buffers(Buffers),
        Watcher(Watcher), Queue(C.get<cl_command_queue>("command_queue")),
        IsEarly(C.At->Calls <= CloselyWatchedLaunches) {}

  cl_event run();

private:
  struct StandIn {
    cl_uint Index;
    cl_mem Original;
    PaddedBuffer Copy;
  };

  bool needsStandIn(size_t Index);
  void addStandIn(cl_uint Index);
  cl_event invokeOnStandIns();
  const GuardedRef &guardsOf(size_t Index);
  bool watchesFirstAccess(size_t Index, const GuardedRef &Memory);

  Call &C;
  const cl_icd_dispatch &Driver;
  const ObjectRef &Kernel;
  KernelFacts &Facts;
  Objects &Known;
  Padding &Buffers;
  Guards &Watcher;
  cl_command_queue Queue;
  const bool IsEarly;
  std::vector<StandIn> StandIns;
};

} // namespace

bool GuardedLaunch::needsStandIn(size_t Index) {
  const ObjectRef &Buffer = Facts.Arguments[Index].Memory;
  const auto *Memory = factsOf<MemoryFacts>(Buffer);
  const auto *On = factsOf<QueueFacts>(Known.find(toWord(Queue)));
  const auto *Context = factsOf<ContextFacts>(Kernel->Context);
  if (!Memory || !On || !Context || On->IsOutOfOrder || Memory->Size == 0 ||
      Memory->Size > limits::RunBytes)
    return false;
  const auto Held = Known.lock();
  // Another queue may be at work on another part of a whole buffer.
  if (!Memory->Parent &&
      (!(Memory->Flags & CL_MEM_USE_HOST_PTR) || Context->MayReorder))
    return false;
  // The kernel must see its own stores through another argument.
  const auto Overlaps = [&](const Argument &Other) {
    const auto *Part = factsOf<MemoryFacts>(Other.Memory);
    return &Other != &Facts.Arguments[Index] && Part &&
           rootOf(Other.Memory) == rootOf(Buffer) &&
           (Part->IsImage || (Part->Origin < Memory->Origin + Memory->Size &&
                              Memory->Origin < Part->Origin + Part->Size));
  };
  return Memory->Mappings.empty() &&
         factsOf<MemoryFacts>(rootOf(Buffer))->Mappings.empty() &&
         std::ranges::none_of(Facts.Arguments, Overlaps);
}

void GuardedLaunch::addStandIn(cl_uint Index) {
  const ObjectRef &Buffer = Facts.Arguments[Index].Memory;
  const PaddedBuffer Copy = Buffers.makeBuffer(
      Driver, Kernel->Context, *Buffer->Made, CL_MEM_READ_WRITE,
      factsOf<MemoryFacts>(Buffer)->Size, nullptr);
  if (Copy.Handle)
    StandIns.push_back({Index, fromWord<cl_mem>(Buffer->Handle), Copy});
}

cl_event GuardedLaunch::invokeOnStandIns() {
  auto *const Handle = fromWord<cl_kernel>(Kernel->Handle);
  std::set<cl_uint> Refused;
  for (const auto &[Index, Original, Copy] : StandIns)
    if (Driver.clEnqueueCopyBuffer(
            Queue, Original, Copy.Handle, 0, 0, Copy.Guarded->Size,
            C.get<cl_uint>("num_events_in_wait_list"),
            C.get<const cl_event *>("event_wait_list"), nullptr) == CL_SUCCESS)
      Driver.clSetKernelArg(Handle, Index, sizeof(cl_mem),
                            static_cast<const void *>(&Copy.Handle));
    else
      Refused.insert(Index);
  C.invoke();
  for (const auto &[Index, Original, Copy] : StandIns) {
    Driver.clSetKernelArg(Handle, Index, sizeof(cl_mem),
                          static_cast<const void *>(&Original));
    if (C.Status == CL_SUCCESS &&
        Facts.Declared->Parameters[Index].MayBeWritten &&
        !Refused.contains(Index))
      Driver.clEnqueueCopyBuffer(Queue, Copy.Handle, Original, 0, 0,
                                 Copy.Guarded->Size, 0, nullptr, nullptr);
  }
  // Who waits for the launch must wait for the copies too.
  cl_event Launched = C.newEvent();
  return Launched && Driver.clEnqueueMarkerWithWaitList(
                         Queue, 0, nullptr, C.get<cl_event *>("event")) ==
                         CL_SUCCESS
             ? Launched
             : nullptr;
}

const GuardedRef &GuardedLaunch::guardsOf(size_t Index) {
  if (const auto Found = std::ranges::find(StandIns, Index, &StandIn::Index);
      Found != StandIns.end())
    return Found->Copy.Guarded;
  const Argument &Given = Facts.Arguments[Index];
  return Given.Memory && !Given.SvmBlock
             ? factsOf<MemoryFacts>(rootOf(Given.Memory))->Guarded
             : Given.SvmBlock;
}

bool GuardedLaunch::watchesFirstAccess(size_t Index, const GuardedRef &Memory) {
  const auto *Given = factsOf<MemoryFacts>(Facts.Arguments[Index].Memory);
  const KernelParameter &Param = Facts.Declared->Parameters[Index];
  // A store to part of a vector or a record may start with a load.
  if (!Given || Given->Guarded != Memory || Given->IsWritten ||
      !Memory->Pages || Known.UsesExtensions ||
      (Param.MayBeWritten && !Param.IsScalar) ||
      factsOf<ContextFacts>(Kernel->Context)->MayReorder)
    return false;
  Memory->Pages->watchFirstAccess();
  return true;
}

cl_event GuardedLaunch::run() {
  const size_t Count = Facts.Arguments.size();
  std::vector<size_t> Watched;
  for (cl_uint Index = 0; Index < Count; ++Index) {
    if (IsEarly && needsStandIn(Index))
      addStandIn(Index);
    const GuardedRef Memory =
        IsEarly || Facts.Arguments[Index].SvmBlock ? guardsOf(Index) : nullptr;
    if (Memory && Memory->IsSvm)
      Watcher.checkHost(Memory, *Memory->Made);
    else if (Memory && watchesFirstAccess(Index, Memory))
      Watched.push_back(Index);
  }
  cl_event Launched = nullptr;
  if (StandIns.empty())
    C.invoke();
  else
    Launched = invokeOnStandIns();

  for (size_t Index = 0; Index < Count; ++Index) {
    const GuardedRef &Memory = guardsOf(Index);
    const bool IsWatched = std::ranges::count(Watched, Index);
    if (Memory && C.Status == CL_SUCCESS)
      Watcher.noteUse(Memory, {C.At, Queue, Facts.Declared, Index, IsWatched});
    else if (IsWatched)
      Memory->Pages->wasFirstAccessARead();
  }
  if (IsEarly)
    Watcher.probe(Driver, Queue);
  for (const StandIn &One : StandIns) {
    Buffers.retire(Driver, One.Copy.Guarded);
    Driver.clReleaseMemObject(One.Copy.Handle);
  }
  return Launched;
}

cl_event launchWithGuards(Call &C, const ObjectRef &Kernel, Objects &Known,
                          Padding &Buffers, Guards &Watcher) {
  return GuardedLaunch(C, Kernel, Known, Buffers, Watcher).run();
}

} // namespace ocltidy::verify
