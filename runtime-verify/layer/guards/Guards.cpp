#include "runtime-verify/layer/guards/Guards.h"

#include "runtime-verify/layer/guards/Blame.h"
#include "runtime-verify/layer/shadow/Heap.h"

#include <chrono>
#include <thread>

namespace ocltidy::verify {

void Guards::add(const GuardedRef &Memory) {
  const std::scoped_lock Held(Lock);
  All.insert(Memory);
}

void Guards::remove(const GuardedRef &Memory) {
  // Releasing it calls the driver, so it must outlive the lock.
  std::shared_ptr<void> Whole;
  const std::scoped_lock Held(Lock);
  Whole.swap(Memory->WholeOwner);
  if (Memory->Pages) {
    Memory->Pages->wasFirstAccessARead();
    const Strays Found = Memory->Pages->inspect();
    judge(Memory, Found, nullptr, Launches);
    while (!Memory->Uses.empty())
      judge(Memory, {}, Memory->Uses.front().Queue, Launches);
    Memory->Pages.reset();
  }
  All.erase(Memory);
  InUse.erase(Memory);
}

void Guards::checkHost(const GuardedRef &Memory, const Stack &At) {
  const std::scoped_lock Held(Lock);
  if (Memory->Pages && Memory->Uses.empty())
    for (const Stray &Found : Memory->Pages->inspect())
      blame(*Memory, Found, 0, At);
}

void Guards::noteUse(const GuardedRef &Memory, KernelUse Use) {
  const std::scoped_lock Held(Lock);
  if (Memory->Whole && !Memory->WholeOwner)
    return;
  ++Launches;
  for (KernelUse &Known : Memory->Uses)
    if (Known.Launch == Use.Launch && Known.Queue == Use.Queue &&
        Known.Kernel == Use.Kernel && Known.Index == Use.Index) {
      Known.Last = Launches;
      Known.MayReadUnwritten |= Use.MayReadUnwritten;
      return;
    }
  Use.First = Use.Last = Launches;
  Use.Description = Use.Kernel->describe(Use.Index);
  expectVerdict(*Memory, Use);
  Memory->Uses.push_back(std::move(Use));
  InUse.insert(Memory);
}

void Guards::judge(const GuardedRef &Memory, const Strays &Found,
                   cl_command_queue Queue, uint64_t Upto) {
  for (const Stray &One : Found)
    blame(*Memory, One, Upto, *Memory->Made);
  std::erase_if(Memory->Uses, [&](const KernelUse &Use) {
    const bool HasEnded = Use.Queue == Queue && Use.Last <= Upto;
    if (HasEnded)
      giveVerdict(*Memory, Use);
    return HasEnded;
  });
  if (Memory->Uses.empty())
    InUse.erase(Memory);
}

void Guards::probe(const cl_icd_dispatch &Driver, cl_command_queue Queue) {
  std::map<cl_command_queue, std::vector<Probe>> Due;
  {
    const std::scoped_lock Held(Lock);
    for (const GuardedRef &Memory : InUse)
      for (KernelUse &Use : Memory->Uses) {
        if ((Queue && Use.Queue != Queue) ||
            std::exchange(Use.Probed, Use.Last) == Use.Last)
          continue;
        std::vector<Probe> &Looks = Due[Use.Queue];
        if (Looks.empty() || Looks.back().Memory != Memory)
          Looks.push_back({this,
                           Memory,
                           Use.Queue,
                           Launches,
                           {},
                           nullptr,
                           Memory->WholeOwner});
      }
  }
  for (auto &[On, Looks] : Due) {
    cl_event Launched = nullptr;
    if (ask<cl_command_queue_properties>(Driver.clGetCommandQueueInfo, On,
                                         CL_QUEUE_PROPERTIES) &
        CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
      Driver.clEnqueueMarkerWithWaitList(On, 0, nullptr, &Launched);
    for (Probe &Look : Looks)
      enqueue(Driver, std::move(Look), Launched);
    if (Launched)
      Driver.clReleaseEvent(Launched);
    if (!Queue)
      Driver.clFlush(On);
  }
}

void Guards::enqueue(const cl_icd_dispatch &Driver, Probe Look,
                     cl_event After) {
  const cl_uint Waits = After ? 1 : 0;
  const cl_event *List = After ? &After : nullptr;
  const GuardedMemory &Memory = *Look.Memory;
  if (Memory.IsOnHost) {
    const auto Inspect = [](void *Argument) {
      const heap::InsideOpenCL Ours;
      const std::unique_ptr<Probe> Own(*static_cast<Probe **>(Argument));
      const std::scoped_lock Held(Own->Owner->Lock);
      GuardedMemory &Fenced = *Own->Memory;
      if (!Fenced.Pages)
        return;
      for (KernelUse &Use : Fenced.Uses)
        if (Use.First <= Own->Upto &&
            std::exchange(Use.MayReadUnwritten, false) &&
            Fenced.Pages->wasFirstAccessARead())
          reportUnwrittenRead(*Use.Launch, Use.Description.c_str(),
                              Fenced.Made);
      Own->Owner->judge(Own->Memory, Fenced.Pages->inspect(), Own->Queue,
                        Own->Upto);
    };
    auto *Argument = new Probe(std::move(Look));
    if (Driver.clEnqueueNativeKernel(Argument->Queue, Inspect,
                                     static_cast<void *>(&Argument),
                                     sizeof(Probe *), 0, nullptr, nullptr,
                                     Waits, List, nullptr) != CL_SUCCESS)
      delete Argument;
    return;
  }

  const auto Read = [&](size_t Offset, std::span<char> Into, cl_event *Done) {
    return Memory.IsSvm
               ? Driver.clEnqueueSVMMemcpy(Look.Queue, CL_FALSE, Into.data(),
                                           Memory.Block + Offset, Into.size(),
                                           List ? 1 : 0, List, Done)
               : Driver.clEnqueueReadBuffer(Look.Queue, Memory.Whole, CL_FALSE,
                                            Offset, Into.size(), Into.data(),
                                            List ? 1 : 0, List, Done);
  };
  constexpr size_t Before = GuardedMemory::BytesBefore;
  Look.Bytes.assign(Before + GuardedMemory::BytesAfter, GuardByte);
  cl_event First = nullptr;
  if (Read(0, std::span(Look.Bytes).first(Before), &First) != CL_SUCCESS)
    return;
  List = &First;
  if (Read(Before + Memory.Size, std::span(Look.Bytes).subspan(Before),
           &Look.Copied) == CL_SUCCESS)
    Driver.clReleaseEvent(First);
  else
    Look.Copied = First;
  Look.WholeOwner = nullptr;
  const std::scoped_lock Held(Lock);
  Copies.push_back(std::move(Look));
}

void Guards::harvest(const cl_icd_dispatch &Driver) {
  std::list<Probe> Taken;
  {
    const std::scoped_lock Held(Lock);
    Taken.swap(Copies);
  }
  Taken.remove_if([&](Probe &Look) {
    const auto Status = ask<cl_int>(Driver.clGetEventInfo, Look.Copied,
                                    CL_EVENT_COMMAND_EXECUTION_STATUS);
    if (Status > CL_COMPLETE)
      return false;
    Driver.clReleaseEvent(Look.Copied);
    constexpr auto Before = static_cast<int64_t>(GuardedMemory::BytesBefore);
    Strays Found{Stray::in(std::span(Look.Bytes).first(Before), -Before),
                 Stray::in(std::span(Look.Bytes).subspan(Before),
                           static_cast<int64_t>(Look.Memory->Size))};
    const std::scoped_lock Held(Lock);
    for (size_t Side = 0; Side < Found.size(); ++Side)
      if (Found[Side].Access &&
          std::exchange(Look.Memory->IsSpoilt[Side], true))
        Found[Side] = {};
    if (Status == CL_COMPLETE)
      judge(Look.Memory, Found, Look.Queue, Look.Upto);
    return true;
  });
  const std::scoped_lock Held(Lock);
  Copies.splice(Copies.begin(), Taken);
}

uint64_t Guards::beforeWait(const Call &C, bool IsOnHost) {
  if (!IsOnHost)
    probe(C.Driver, C.get<cl_command_queue>("command_queue"));
  const std::scoped_lock Held(Lock);
  return Launches;
}

void Guards::afterWait(const Call &C, cl_command_queue Drained, uint64_t Upto) {
  harvest(C.Driver);
  const std::scoped_lock Held(Lock);
  // With launches still running, a probe can tell better which to blame.
  for (auto Next = InUse.begin(); Drained && Next != InUse.end();)
    if (const GuardedRef Memory = *Next++;
        Memory->Pages &&
        std::ranges::count(Memory->Uses, Drained, &KernelUse::Queue))
      judge(Memory, Memory->Pages->inspect(), Drained, Upto);
}

void Guards::finish(const cl_icd_dispatch &Driver) {
  using namespace std::chrono;
  probe(Driver, nullptr);
  for (const auto Limit = steady_clock::now() + 2s; steady_clock::now() < Limit;
       std::this_thread::sleep_for(100us)) {
    harvest(Driver);
    const std::scoped_lock Held(Lock);
    if (InUse.empty() && Copies.empty())
      break;
  }
  salvage();
}

void Guards::salvage() {
  const std::unique_lock Held(Lock, std::try_to_lock);
  if (!Held)
    return;
  for (const GuardedRef &Memory : All)
    for (const Stray &Found :
         Memory->Pages ? Memory->Pages->inspect() : Strays())
      blame(*Memory, Found, Launches, *Memory->Made);
}

} // namespace ocltidy::verify
