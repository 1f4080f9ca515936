// Enqueues commands with their events, and closes and opens gates.

#include "runtime-verify/plan/CommandQueue.h"

#include "runtime-verify/format/Limits.h"

#include <algorithm>
#include <cassert>

namespace ocltidy::verify {

void CommandQueue::open(Slot NewContext) {
  assert(NewContext != Null && "a queue needs a context");
  Context = NewContext;
  const auto Open = [&](const char *Name) {
    const Slot Made = Calls.addSlot(Name);
    Calls.emit(
        "clCreateCommandQueue",
        {Context, Slot::Device, CL_QUEUE_PROFILING_ENABLE, Argument::status()},
        Made);
    return Made;
  };
  Main = Open("queue");
  Side = Open("side_queue");
}

Slot CommandQueue::context(Step &S) {
  return S.has("context")
             ? Objects.find(S, "context", {Object::Kind::Context}).Handle
             : Context;
}

Slot CommandQueue::handle(Step &S) {
  return S.has("queue") ? Objects.find(S, "queue", {Object::Kind::Queue}).Handle
                        : Main;
}

Arguments CommandQueue::waitList(Step &S) {
  std::vector<Slot> Events;
  for (const auto &Name : S.namesOrNulls("wait_list"))
    Events.push_back(
        Name ? Objects.findNamed(S, *Name, {Object::Kind::Event}).Handle
             : Null);
  const uint64_t Count = S.number("wait_count", Events.size());
  const uint64_t Length = std::max<uint64_t>({Count, Events.size(), 1});
  checkLimit(Length, limits::WaitListEntries, "entries in a wait list");
  if (!S.has("wait_list"))
    return {Count, Null};
  Events.resize(Length, Null);
  return {Count, Argument::handles(Events)};
}

void CommandQueue::enqueue(Step &S, std::string Function, Arguments Args,
                           Slot Result) {
  assert(Main != Null && "the queue is not open");
  Args.insert(Args.begin(), handle(S));
  for (Argument &Part : waitList(S))
    Args.push_back(std::move(Part));
  Object *Event = S.has("event")
                      ? &Objects.define(S.text("event"), Object::Kind::Event)
                      : nullptr;
  Args.push_back(Event ? Argument::addressOf(Event->Handle) : Null);
  if (Result != Null)
    Args.push_back(Argument::status());
  Calls.call(std::move(Function), std::move(Args), Result);
  if (Event) {
    Event->GatesBefore = Gates.size();
    Spares.hold(*Event);
  }
}

Argument CommandQueue::blocking(Step &S) {
  if (S.boolean("blocking", true)) {
    openAllGates();
    return CL_TRUE;
  }
  // The gate stands on a barrier, so the command keeps its own wait list.
  const Slot Gate = Gates.emplace_back(Calls.addSlot("gate"));
  Calls.emit("clCreateUserEvent", {Context, Argument::status()}, Gate);
  Calls.emit("clEnqueueBarrierWithWaitList",
             {handle(S), 1, Argument::addressOf(Gate), Null});
  return CL_FALSE;
}

void CommandQueue::openGates(size_t Count) {
  assert(Count <= Gates.size() && "there are not that many gates");
  // A call that is made to fail waits for nothing.
  if (Calls.isInjecting())
    return;
  for (; GatesOpened < Count; ++GatesOpened)
    Calls.emit("clSetUserEventStatus", {Gates[GatesOpened], CL_COMPLETE});
}

void CommandQueue::drain() {
  openAllGates();
  Calls.emit("clFinish", {Main});
}

} // namespace ocltidy::verify
