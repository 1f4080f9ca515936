#include "runtime-verify/layer/Sanitizer.h"

#include "runtime-verify/layer/guards/GuardedLaunch.h"
#include "runtime-verify/layer/sanitizer/Checks.h"
#include "runtime-verify/layer/shadow/Heap.h"

#include <cstring>
#include <unistd.h>

namespace ocltidy::verify {

void Sanitizer::addResults(const Call &C, GuardedRef Guarded, cl_event Timed) {
  for (const ObjectRef &Made : Known.addResults(C)) {
    if (factsOf<ContextFacts>(Made))
      catchCrashes(Watcher);
    const auto Held = Known.lock();
    if (auto *Memory = factsOf<MemoryFacts>(Made))
      Memory->Guarded = std::move(Guarded);
    if (auto *Event = factsOf<EventFacts>(Made))
      Event->Timed = Timed;
    Leaks.noteMade(*Made);
  }
}

void Sanitizer::launch(Call &C, const ObjectRef &Kernel) {
  // A driver's compiler installs handlers of its own.
  if (C.At->Calls <= CloselyWatchedLaunches)
    catchCrashes(Watcher);
  addResults(C, nullptr, launchWithGuards(C, Kernel, Known, Buffers, Watcher));

  // Later than the driver's own handlers, so that it runs before them.
  static Guards &AtExit = Watcher;
  static const cl_icd_dispatch &Driver = C.Driver;
  static const pid_t Owner = getpid();
  [[maybe_unused]] static const int Registered = std::atexit([] {
    const heap::InsideOpenCL Inside;
    if (getpid() == Owner)
      AtExit.finish(Driver);
  });
}

void Sanitizer::wait(Call &C) {
  const ObjectRef Subject = Known.find(
      C.is(Api::clWaitForEvents) && !C.waitList().empty() ? C.waitList().front()
                                                          : C.Arguments[0]);
  const auto *Queue = factsOf<QueueFacts>(Subject);
  const uint64_t Launches =
      Watcher.beforeWait(C, !Subject || Buffers.hasFences(Subject->Context));
  C.invoke();
  addResults(C);
  const bool Drains = Queue && C.Status == CL_SUCCESS &&
                      (C.is(Api::clFinish) || !Queue->IsOutOfOrder);
  Watcher.afterWait(
      C, Drains ? fromWord<cl_command_queue>(Subject->Handle) : nullptr,
      Launches);
}

void Sanitizer::release(Call &C) {
  const ObjectRef Released = Known.find(C.Arguments[0]);
  bool IsLast = false;
  // Before the driver may give its address to another thread.
  if (const auto Held = Known.lock(); Released && Released->References != 0) {
    Released->Released = C.At;
    if (!C.At->Hits.empty())
      Released->BlamedRelease = C.At;
    IsLast = --Released->References == 0;
    if (IsLast)
      Leaks.noteReleased(*Released);
  }
  if (IsLast && factsOf<QueueFacts>(Released))
    Watcher.probe(C.Driver, fromWord<cl_command_queue>(Released->Handle));
  if (const auto *Memory = factsOf<MemoryFacts>(Released);
      IsLast && Memory && Memory->Guarded)
    Buffers.retire(C.Driver, Memory->Guarded);
  if (auto *Event = factsOf<EventFacts>(Released);
      IsLast && Event && Event->Timed)
    C.Driver.clReleaseEvent(std::exchange(Event->Timed, nullptr));
  C.invoke();
}

void Sanitizer::query(Call &C) {
  const ObjectRef Asked = Known.find(C.Arguments[0]);
  if (const auto *Event = factsOf<EventFacts>(Asked);
      Event && Event->Timed &&
      (C.is(Api::clGetEventProfilingInfo) ||
       C.get("param_name") == CL_EVENT_COMMAND_TYPE)) {
    Call Variant = C;
    Variant.set("event", Event->Timed);
    return C.invokeAs(Variant);
  }
  if (C.is(Api::clGetProgramBuildInfo))
    invokeWithArgumentInfo(C, Known);
  else
    Buffers.invoke(C);
  Word Answer = 0;
  if (const auto *Value = C.get<const void *>("param_value");
      Value && C.Status == CL_SUCCESS &&
      C.get("param_value_size") >= sizeof Answer)
    std::memcpy(&Answer, Value, sizeof Answer);
  const auto Held = Known.lock();
  if (const ObjectRef Given = Asked ? Known.find(Answer) : nullptr)
    Given->IsBorrowed = true;
}

/// Most calls of a busy program set an argument to what it was, or launch as
/// before on sound objects. Returns whether \p C was one, and has been made.
bool Sanitizer::invokeRoutine(Call &C) {
  const bool Launches = C.is(Api::clEnqueueNDRangeKernel);
  if (C.At->Calls <= CloselyWatchedLaunches ||
      (!Launches && !C.is(Api::clSetKernelArg)))
    return false;
  auto Held = Known.lock();
  const ObjectRef &Kernel = Known.peek(C.get<Word>("kernel"));
  const auto *Facts = factsOf<KernelFacts>(Kernel);
  if (!Facts || !Facts->Declared || Kernel->References == 0)
    return false;
  if (!Launches) {
    const auto Index = C.get<cl_uint>("arg_index");
    const Object *Given =
        Index < Facts->Arguments.size() && Facts->Arguments[Index].Set == C.At
            ? Facts->Arguments[Index].Memory.get()
            : nullptr;
    if (!Given || Given->References == 0 || Given->Handle != C.handleArgument())
      return false;
    Held.unlock();
    C.invoke();
    return true;
  }
  const ObjectRef &Queue = Known.peek(C.get<Word>("command_queue"));
  const auto *Context = factsOf<ContextFacts>(Kernel->Context);
  if (!Queue || Queue->References == 0 || Queue->Context != Kernel->Context ||
      !Context || Context->MayReorder || C.get("event") ||
      C.get("event_wait_list") || !hasSettledContents(*Facts))
    return false;
  const ObjectRef Launched = Kernel;
  Held.unlock();
  launchWithGuards(C, Launched, Known, Buffers, Watcher);
  return true;
}

/// Returns whether the call's handles are sound.
bool Sanitizer::invokeChecked(Call &C) {
  if (!checkHandles(C, Known)) {
    C.invoke();
    addResults(C);
    return false;
  }
  const Operation Does = C.Callee.Does;
  const ObjectRef Kernel = Known.find(C, "kernel");
  const bool HasKernel = factsOf<KernelFacts>(Kernel);
  if (HasKernel &&
      (Does == Operation::SetArg || Does == Operation::SetArgSvm)) {
    checkArgument(C, Known, Kernel);
    C.invoke();
    if (C.Status == CL_SUCCESS)
      noteArgument(C, Known, Buffers, Kernel);
    return true;
  }
  if (HasKernel && Does == Operation::Launch)
    signatureOf(C.Driver, Known, Kernel);
  checkHostMemory(C, Buffers);
  checkContents(C, Known, Buffers);
  if (const ObjectRef Unmapped =
          Does == Operation::Unmap ? Known.find(C, "memobj") : nullptr;
      factsOf<MemoryFacts>(Unmapped))
    if (const GuardedRef &Guarded =
            factsOf<MemoryFacts>(rootOf(Unmapped))->Guarded)
      Watcher.checkHost(Guarded, *C.At);

  if (HasKernel && Does == Operation::Launch)
    launch(C, Kernel);
  else if (C.blocks())
    wait(C);
  else if (Does == Operation::Release)
    release(C);
  else if (Does == Operation::Query)
    query(C);
  else if (C.is(Api::clBuildProgram) || C.is(Api::clCompileProgram))
    invokeWithArgumentInfo(C, Known);
  else
    addResults(C, Buffers.invoke(C));
  return true;
}

void Sanitizer::noteSuccess(const Call &C) {
  if (C.Callee.Does == Operation::SetArg)
    return;
  if (const ObjectRef Subject = Known.find(C.Arguments[0])) {
    const auto Held = Known.lock();
    Subject->References += C.Callee.Does == Operation::Retain;
    // A callback is given its event whoever holds it.
    Subject->IsBorrowed |= C.is(Api::clSetEventCallback);
  }
  noteContents(C, Known);
  Commands.observe(C);
}

void Sanitizer::invoke(Call &C, const std::function<void()> &Judge) {
  const bool IsRoutine = invokeRoutine(C);
  const bool IsSound = IsRoutine || invokeChecked(C);
  if (IsSound)
    Judge();
  if (IsSound || C.Explanation)
    judgeStatus(C, Known);
  if (IsSound && !IsRoutine && C.Status == CL_SUCCESS)
    noteSuccess(C);
}

} // namespace ocltidy::verify
