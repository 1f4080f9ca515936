// Connects to the device, and plans queues, events, flushes and waits.

#include "runtime-verify/plan/ops/Queues.h"

#include "runtime-verify/format/Limits.h"

namespace ocltidy::verify {

void lowerConnect(RunState &Run, Step &S) {
  if (!Run.Objects.all().empty())
    throw InputError("'connect' must come before any object is made");
  const std::string Target = S.text("call");
  bool Known = false;
  const auto Make = [&](const char *Function, Arguments Args, Slot Result,
                        size_t Spoiled) {
    if (Target != Function) {
      Run.Calls.emit(Function, std::move(Args), Result);
      return false;
    }
    Known = true;
    Run.Calls.call(Function, std::move(Args), Result, Spoiled);
    return Run.Calls.isInjecting();
  };

  // The replay stays on its own device, unless a failed query leaves the
  // program with no handle.
  const Argument Unused = Argument::addressOf(Run.Calls.addSlot("first_found"));
  const bool NoPlatform = Make("clGetPlatformIDs", {1, Unused, Null}, Null, 0);
  const bool NoDevice = Make(
      "clGetDeviceIDs",
      {NoPlatform ? Null : Slot::Platform, CL_DEVICE_TYPE_ALL, 1, Unused, Null},
      Null, 2);
  const Slot NewContext = Run.Calls.addSlot("context");
  Make("clCreateContext",
       {Null, 1, Argument::handles({NoDevice ? Null : Slot::Device}), Null,
        Null, Argument::status()},
       NewContext, 1);
  Run.Queue.open(NewContext);
  if (Target == "clCreateCommandQueue") {
    Known = true;
    const Slot Made = Run.Calls.addSlot("queue");
    Run.Calls.call(Target, {NewContext, Slot::Device, 0, Argument::status()},
                   Made);
    Run.Queue.replace(Made);
  }
  if (!Known)
    throw InputError("'connect' does not make the call " + inQuotes(Target));
  Run.Programs.forget();
}

void lowerContext(RunState &Run, Step &S) {
  Object &Made = Run.Objects.define(S.text("id"), Object::Kind::Context);
  Run.Calls.call("clCreateContext",
                 {Null, 1, Argument::addressOf(Slot::Device), Null, Null,
                  Argument::status()},
                 Made.Handle, 1);
  Run.Spares.hold(Made);
}

void lowerQueue(RunState &Run, Step &S) {
  const Slot Context = Run.Queue.context(S);
  Object &Made = Run.Objects.define(S.text("id"), Object::Kind::Queue);
  if (S.has("properties")) {
    std::vector<uint64_t> List = S.numbers("properties");
    List.insert(List.end(), {0, 0});
    Run.Calls.call("clCreateCommandQueueWithProperties",
                   {Context, Slot::Device, Argument::sizes(std::move(List)),
                    Argument::status()},
                   Made.Handle);
  } else {
    Run.Calls.call("clCreateCommandQueue",
                   {Context, Slot::Device, S.flags(), Argument::status()},
                   Made.Handle);
  }
  Run.Spares.hold(Made);
}

void lowerUserEvent(RunState &Run, Step &S) {
  Object &Made = Run.Objects.define(S.text("id"), Object::Kind::Event);
  Run.Calls.call("clCreateUserEvent",
                 {Run.Queue.context(S), Argument::status()}, Made.Handle);
  Run.Spares.hold(Made);
}

void lowerSetEvent(RunState &Run, Step &S) {
  Run.Calls.call("clSetUserEventStatus",
                 {Run.Objects.find(S, "object", {Object::Kind::Event}).Handle,
                  CL_COMPLETE});
}

void lowerMarkerOrBarrier(RunState &Run, Step &S) {
  Run.Queue.enqueue(S,
                    S.text("op") == "marker" ? "clEnqueueMarkerWithWaitList"
                                             : "clEnqueueBarrierWithWaitList",
                    {});
}

void lowerFinishOrFlush(RunState &Run, Step &S) {
  // Some drivers run the whole queue in a flush, and would hang on a gate.
  Run.Queue.openAllGates();
  Run.Calls.call(S.text("op") == "finish" ? "clFinish" : "clFlush",
                 {Run.Queue.handle(S)});
}

void lowerWait(RunState &Run, Step &S) {
  auto Names = S.namesOrNulls("wait_list");
  if (const uint64_t Count = S.number("wait_count", Names.size());
      Count < Names.size())
    Names.resize(Count);
  for (const auto &Name : Names)
    if (Name)
      Run.Queue.openGates(
          Run.Objects.findNamed(S, *Name, {Object::Kind::Event}).GatesBefore);
  Run.Calls.call("clWaitForEvents", Run.Queue.waitList(S));
}

} // namespace ocltidy::verify
