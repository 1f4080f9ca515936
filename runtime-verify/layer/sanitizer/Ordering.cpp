#include "runtime-verify/layer/sanitizer/Ordering.h"

#include "runtime-verify/layer/Report.h"

namespace ocltidy::verify {

template <typename Test>
Ordering::Commands Ordering::withPredecessors(Test IsChosen) const {
  Commands Found;
  for (size_t I = 0; I < MostPending; ++I)
    if (Pending[I] && IsChosen(Slots[I]))
      Found.set(I) |= Slots[I].After;
  return Found & Pending;
}

Ordering::Command Ordering::describe(const Call &C,
                                     const ObjectRef &Queue) const {
  const std::string_view Name = C.Callee.Name;
  const ObjectRef Kernel = Known.find(C, "kernel");
  const auto *Launched = factsOf<KernelFacts>(Kernel);
  Command Made{C.At,
               Launched && Launched->Declared
                   ? "kernel '" + Launched->Declared->Name + "'"
                   : "'" + std::string(Name) + "'",
               Queue, Known.find(toWord(C.newEvent())), findTouches(C, Known)};
  Made.IsBarrier =
      Name.find("Barrier") != Name.npos || C.is(Api::clEnqueueWaitForEvents);
  std::vector<ObjectRef> Waited;
  for (const Word Handle : C.waitList()) {
    const auto *Event =
        factsOf<EventFacts>(Waited.emplace_back(Known.find(Handle)));
    Made.MayBeHeld |= !Event || Event->AwaitsHost;
  }
  const bool Gathers =
      C.is(Api::clFinish) ||
      (Waited.empty() && (Made.IsBarrier || Name.find("Marker") != Name.npos));
  const bool KeepsOrder =
      Queue && (Gathers || !factsOf<QueueFacts>(Queue)->IsOutOfOrder);
  // The host may set a user event when anything else has ended.
  Made.After = withPredecessors([&](const Command &Earlier) {
    return Made.MayBeHeld ||
           (Earlier.Event && std::ranges::count(Waited, Earlier.Event)) ||
           (Earlier.Queue == Queue && (KeepsOrder || Earlier.IsBarrier));
  });
  for (size_t I = 0; I < MostPending; ++I)
    Made.MayBeHeld |= Made.After[I] && Slots[I].MayBeHeld;
  return Made;
}

/// Whether \p A and \p B surely share a byte.
static bool overlap(const Touch &A, const Touch &B) {
  if (rootOf(A.Memory) != rootOf(B.Memory))
    return false;
  const MemoryFacts &OfA = *factsOf<MemoryFacts>(A.Memory),
                    &OfB = *factsOf<MemoryFacts>(B.Memory);
  if (OfA.IsImage || OfB.IsImage)
    return A.Memory == B.Memory && A.IsExact && B.IsExact;
  const Range X{OfA.Origin + A.Bytes.Begin, OfA.Origin + A.Bytes.End},
      Y{OfB.Origin + B.Bytes.Begin, OfB.Origin + B.Bytes.End};
  const auto Covers = [](Range Outer, Range Inner) {
    return Outer.Begin <= Inner.Begin && Inner.End <= Outer.End;
  };
  return X.Begin < Y.End && Y.Begin < X.End &&
         ((A.IsExact && (B.IsExact || Covers(X, Y))) ||
          (B.IsExact && Covers(Y, X)));
}

void Ordering::compare(const Command &Earlier, const Command &Later) const {
  for (const Touch &Second : Later.Touches)
    for (const Touch &First : Earlier.Touches)
      if ((First.Writes || Second.Writes) && overlap(First, Second)) {
        Report("queue-race", Symptom::State, *Later.At,
               "%s %s the %s without waiting for %s, which %s it on %s",
               Later.Name.c_str(), Second.Writes ? "writes" : "uses",
               Second.Memory->noun(), Earlier.Name.c_str(),
               First.Writes ? "writes" : "uses",
               Earlier.Queue == Later.Queue ? "the same out-of-order queue"
                                            : "another queue")
            .note(Earlier.At, "the other command is enqueued here")
            .note(Second.Memory->Made, "the %s is created here",
                  Second.Memory->noun())
            .publish();
        return;
      }
}

void Ordering::enqueue(const Call &C, const ObjectRef &Queue) {
  Command Made = describe(C, Queue);
  for (size_t I = 0; I < MostPending; ++I)
    if (Pending[I] && !Made.After[I] && !Slots[I].MayBeHeld)
      compare(Slots[I], Made);
  if (C.blocks()) {
    Pending &= ~Made.After;
    return;
  }
  const size_t Slot = Enqueued++ % MostPending;
  Slots[Slot] = std::move(Made);
  for (Command &One : Slots)
    One.After.reset(Slot);
  Pending.set(Slot);
}

void Ordering::observe(const Call &C) {
  const auto Held = Known.lock();
  if (C.is(Api::clWaitForEvents) && Pending.any())
    return enqueue(C, nullptr);
  if (C.Callee.Name.starts_with("clEnqueue") || C.is(Api::clFinish)) {
    const ObjectRef Queue = Known.find(C.Arguments[0]);
    const auto *Context = factsOf<QueueFacts>(Queue)
                              ? factsOf<ContextFacts>(Queue->Context)
                              : nullptr;
    if (Context && Context->MayReorder && !Known.UsesExtensions)
      enqueue(C, Queue);
    return;
  }
  if (const ObjectRef Set = C.is(Api::clSetUserEventStatus)
                                ? Known.find(C.Arguments[0])
                                : nullptr;
      factsOf<EventFacts>(Set))
    factsOf<EventFacts>(Set)->AwaitsHost = false;
  // By these the host can learn that a command has ended.
  const auto *Status =
      C.is(Api::clGetEventInfo) &&
              C.get("param_name") == CL_EVENT_COMMAND_EXECUTION_STATUS
          ? C.get<const cl_int *>("param_value")
          : nullptr;
  if (C.is(Api::clSetEventCallback) || C.is(Api::clGetEventProfilingInfo) ||
      (Status && *Status <= CL_COMPLETE))
    Pending &= ~withPredecessors([&](const Command &One) {
      return One.Event && One.Event->Handle == C.Arguments[0];
    });
}

} // namespace ocltidy::verify
