// The queue: enqueuing, events, waits, and holding non-blocking commands back.

#include "runtime-verify/plan/Lowering.h"

#include <algorithm>

namespace ocltidy::verify {

void Lowering::connect(Step &S) {
  if (!Objects.empty())
    throw InputError("'connect' must come before any object is made");
  const std::string Target = S.text("call");
  bool Known = false;
  const auto Make = [&](const char *Function, Arguments Args, Slot Result,
                        size_t Spoiled) {
    if (Target != Function) {
      emit(Function, std::move(Args), Result);
      return false;
    }
    Known = true;
    call(Function, std::move(Args), Result, Spoiled);
    return Injecting;
  };

  // The replay stays on its own device, unless a failed query leaves the
  // program with no handle.
  const Argument Unused = Argument::addressOf(Whole.addSlot("first_found"));
  const bool NoPlatform = Make("clGetPlatformIDs", {1, Unused, Null}, Null, 0);
  const bool NoDevice = Make(
      "clGetDeviceIDs",
      {NoPlatform ? Null : Slot::Platform, CL_DEVICE_TYPE_ALL, 1, Unused, Null},
      Null, 2);
  Context = Whole.addSlot("context");
  Make("clCreateContext",
       {Null, 1, Argument::handles({NoDevice ? Null : Slot::Device}), Null,
        Null, Argument::status()},
       Context, 1);
  openQueues();
  if (Target == "clCreateCommandQueue") {
    Known = true;
    Queue = Whole.addSlot("queue");
    call(Target, {Context, Slot::Device, 0, Argument::status()}, Queue);
  }
  if (!Known)
    throw InputError("'connect' does not make the call " + inQuotes(Target));
  OwnPrograms.clear();
}

Lowering::Arguments Lowering::waitList(Step &S) {
  std::vector<Slot> Events;
  for (const auto &Name : S.namesOrNulls("wait_list"))
    Events.push_back(Name ? find(*Name, {Kind::Event}).Handle : Null);
  const uint64_t Count = S.number("wait_count", Events.size());
  const uint64_t Length = std::max<uint64_t>({Count, Events.size(), 1});
  checkLimit(Length, limits::WaitListEntries, "entries in a wait list");
  if (!S.has("wait_list"))
    return {Count, Null};
  Events.resize(Length, Null);
  return {Count, Argument::handles(Events)};
}

void Lowering::enqueue(Step &S, std::string Function, Arguments Args,
                       Slot Result) {
  Args.insert(Args.begin(), Queue);
  for (Argument &Part : waitList(S))
    Args.push_back(std::move(Part));
  Object *Event =
      S.has("event") ? &define(S.text("event"), Kind::Event) : nullptr;
  Args.push_back(Event ? Argument::addressOf(Event->Handle) : Null);
  if (Result != Null)
    Args.push_back(Argument::status());
  call(std::move(Function), std::move(Args), Result);
  if (Event) {
    Event->GatesBefore = Gates.size();
    holdSpares(*Event);
  }
}

Argument Lowering::blocking(Step &S) {
  if (S.boolean("blocking", true)) {
    openGates(Gates.size());
    return CL_TRUE;
  }
  // The gate stands on a barrier, so the command keeps its own wait list.
  const Slot Gate = Gates.emplace_back(Whole.addSlot("gate"));
  emit("clCreateUserEvent", {Context, Argument::status()}, Gate);
  emit("clEnqueueBarrierWithWaitList",
       {Queue, 1, Argument::addressOf(Gate), Null});
  return CL_FALSE;
}

void Lowering::openGates(size_t Count) {
  // A call that is made to fail waits for nothing.
  if (Injecting)
    return;
  for (; GatesOpened < Count; ++GatesOpened)
    emit("clSetUserEventStatus", {Gates[GatesOpened], CL_COMPLETE});
}

void Lowering::drain() {
  openGates(Gates.size());
  emit("clFinish", {Queue});
}

void Lowering::marker(Step &S) {
  enqueue(S,
          Op == "marker" ? "clEnqueueMarkerWithWaitList"
                         : "clEnqueueBarrierWithWaitList",
          {});
}

void Lowering::finish(Step & /*S*/) {
  // Some drivers run the whole queue in a flush, and would hang on a gate.
  openGates(Gates.size());
  call(Op == "finish" ? "clFinish" : "clFlush", {Queue});
}

void Lowering::wait(Step &S) {
  auto Names = S.namesOrNulls("wait_list");
  if (const uint64_t Count = S.number("wait_count", Names.size());
      Count < Names.size())
    Names.resize(Count);
  for (const auto &Name : Names)
    if (Name)
      openGates(find(*Name, {Kind::Event}).GatesBefore);
  call("clWaitForEvents", waitList(S));
}

} // namespace ocltidy::verify
