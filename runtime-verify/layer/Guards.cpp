// Copies guards on the device after a launch, and looks at them after a wait.

#include "runtime-verify/layer/Guards.h"

#include <algorithm>

namespace ocltidy::verify {
namespace {

/// Whether a launch with these \p Hits can speak for or against \p C.
bool isEvidenceFor(const Case &C, std::span<const Hit> Hits) {
  if (C.Seen.Calls == 0 || C.Seen.Confirmation.made())
    return false;
  const bool BlamesLaunch =
      C.Plan.Mistake.Function == "clEnqueueNDRangeKernel" ||
      C.Plan.Mistake.Function == "clEnqueueTask";
  return !BlamesLaunch || std::ranges::count(Hits, &C, &Hit::Of) != 0;
}

std::string kernelName(const Call &Launch) {
  std::array<char, 256> Name{};
  Launch.Driver.clGetKernelInfo(Launch.get<cl_kernel>("kernel"),
                                CL_KERNEL_FUNCTION_NAME, Name.size() - 1,
                                Name.data(), nullptr);
  return Name.data();
}

bool hasEnded(const cl_icd_dispatch &Driver, cl_event Event) {
  cl_int Status = CL_COMPLETE;
  Driver.clGetEventInfo(Event, CL_EVENT_COMMAND_EXECUTION_STATUS,
                        sizeof(Status), &Status, nullptr);
  return Status <= CL_COMPLETE;
}

} // namespace

bool Guards::concerns(const Function &F) {
  return launches(F) || F.Id == Api::clFinish || F.Id == Api::clWaitForEvents ||
         F.Id == Api::clReleaseCommandQueue ||
         std::ranges::any_of(F.Parameters, [](const Parameter &P) {
           return P.Name.starts_with("blocking");
         });
}

void Guards::launch(Call &C, std::span<const Hit> Hits) {
  const auto Arguments = Buffers.argumentsOf(C.get<cl_kernel>("kernel"));
  if (Arguments.empty())
    return C.invoke();

  cl_event Own = nullptr;
  Call WithEvent = C;
  if (!C.get("event"))
    WithEvent.set("event", &Own);
  C.invokeAs(WithEvent);
  if (C.Status != CL_SUCCESS)
    return;
  for (const auto &[Index, Buffer] : Arguments) {
    std::vector<const Hit *> Owners;
    for (const Hit &Owner : Buffer->Owners)
      if (isEvidenceFor(*Owner.Of, Hits))
        Owners.push_back(&Owner);
    if (!Owners.empty())
      enqueueCopy(C, WithEvent.newEvent(), Index, Buffer, Owners);
  }
  if (Own)
    C.Driver.clReleaseEvent(Own);
}

void Guards::enqueueCopy(const Call &Launch, cl_event Launched, size_t Index,
                         const std::shared_ptr<PaddedBuffer> &Buffer,
                         const std::vector<const Hit *> &Owners) {
  const cl_icd_dispatch &Driver = Launch.Driver;
  auto *const Queue = Launch.get<cl_command_queue>("command_queue");
  const std::scoped_lock Held(Lock);
  Snapshot &Taken = Pending[Buffer];
  if (!Taken.Copy)
    Taken.Copy = Driver.clCreateBuffer(Buffer->Context, CL_MEM_READ_WRITE,
                                       Buffer->Guard, nullptr, nullptr);
  for (cl_event Earlier : {Taken.Launched, Taken.Copied})
    if (Earlier)
      Driver.clReleaseEvent(Earlier);
  Taken.Launched = Launched;
  Taken.Copied = nullptr;
  Driver.clRetainEvent(Launched);
  // A copy is allowed whatever the buffer's flags say about the host.
  Driver.clEnqueueCopyBuffer(Queue, Buffer->Handle, Taken.Copy, Buffer->Size, 0,
                             Buffer->Guard, 1, &Launched, &Taken.Copied);
  Driver.clGetCommandQueueInfo(Queue, CL_QUEUE_DEVICE, sizeof(cl_device_id),
                               static_cast<void *>(&Taken.Device), nullptr);

  const std::string Argument = "argument " + std::to_string(Index) +
                               " of kernel '" + kernelName(Launch) + "'";
  if (Taken.Argument.find(Argument) == std::string::npos)
    Taken.Argument += (Taken.Argument.empty() ? "" : " and ") + Argument;
  for (const Hit *Owner : Owners)
    if (Taken.Owners.insert(Owner).second)
      ++Owner->Of->Seen.UnreadGuards;
}

void Guards::collect(const Call &C) {
  if (!C.blocks() && !C.is(Api::clReleaseCommandQueue))
    return;
  Snapshots Ready;
  {
    const std::scoped_lock Held(Lock);
    for (auto It = Pending.begin(); It != Pending.end();)
      if (const auto Here = It++; hasEnded(C.Driver, Here->second.Launched))
        Ready.insert(Pending.extract(Here));
  }
  for (const auto &[Buffer, Taken] : Ready) {
    judge(C.Driver, *Buffer, Taken);
    C.Driver.clReleaseEvent(Taken.Launched);
    if (Taken.Copied)
      C.Driver.clReleaseEvent(Taken.Copied);
    if (Taken.Copy)
      C.Driver.clReleaseMemObject(Taken.Copy);
  }
}

void Guards::judge(const cl_icd_dispatch &Driver, PaddedBuffer &Buffer,
                   const Snapshot &Taken) {
  if (!Taken.Copied || Driver.clWaitForEvents(1, &Taken.Copied) != CL_SUCCESS)
    return;
  // The program's queue may hold later commands that wait for the program.
  cl_command_queue Queue =
      Driver.clCreateCommandQueue(Buffer.Context, Taken.Device, 0, nullptr);
  if (!Queue)
    return;
  std::vector<char> Bytes(Buffer.Guard);
  const cl_int Status =
      Driver.clEnqueueReadBuffer(Queue, Taken.Copy, CL_TRUE, 0, Bytes.size(),
                                 Bytes.data(), 0, nullptr, nullptr);
  Driver.clReleaseCommandQueue(Queue);
  if (Status != CL_SUCCESS)
    return;

  const size_t Changed =
      Bytes.size() - std::ranges::count(Bytes, Padding::GuardByte);
  Buffer.Overrun = Changed != 0;
  const std::string Where = " behind the " + std::to_string(Buffer.Size) +
                            "-byte buffer in " + Taken.Argument;
  for (const Hit *Owner : Taken.Owners) {
    Sighting &Seen = Owner->Of->Seen;
    if (Changed != 0)
      Seen.Confirmation.offer(
          std::to_string(Changed) +
              (Changed == 1 ? " guard byte" : " guard bytes") + " changed" +
              Where,
          Symptom::Overrun);
    else if (Owner->Of->Plan.KernelReads || (Buffer.Flags & CL_MEM_READ_ONLY))
      Seen.Doubt.offer("guard bytes cannot show a read" + Where);
    else
      Seen.Reassurance.offer("no guard byte changed" + Where);
    --Seen.UnreadGuards;
  }
}

} // namespace ocltidy::verify
