// Retains and releases objects, and records their state and their data.

#include "runtime-verify/plan/ops/Inspection.h"

#include "runtime-verify/format/Limits.h"

#include <algorithm>

namespace ocltidy::verify {
namespace {

Object &counted(RunState &Run, Step &S) {
  return Run.Objects.find(S, "object",
                          {Object::Kind::Buffer, Object::Kind::Image,
                           Object::Kind::Sampler, Object::Kind::Kernel,
                           Object::Kind::Event, Object::Kind::Context,
                           Object::Kind::Program, Object::Kind::Queue});
}

} // namespace

void lowerRetainOrRelease(RunState &Run, Step &S) {
  const Object &Counted = counted(Run, S);
  Run.Calls.call((S.text("op") == "retain" ? "clRetain" : "clRelease") +
                     apiFor(Counted).Noun,
                 {Counted.Handle});
}

void lowerInfo(RunState &Run, Step &S) {
  const std::string Function = S.text("call");
  const auto Named = [&](ObjectTable::Kinds Allowed) {
    return Run.Objects.find(S, "object", Allowed).Handle;
  };
  const auto Program = [&] {
    return Run.Programs.built(Run.Programs.named(S.text("object")),
                              Run.Queue.context());
  };

  Arguments Args;
  if (Function == "clGetPlatformInfo")
    Args = {Slot::Platform};
  else if (Function == "clGetDeviceInfo")
    Args = {Slot::Device};
  else if (Function == "clGetContextInfo")
    Args = {Run.Queue.context()};
  else if (Function == "clGetCommandQueueInfo")
    Args = {Run.Queue.handle()};
  else if (Function == "clGetMemObjectInfo" || Function == "clGetImageInfo")
    Args = {Named({Object::Kind::Buffer, Object::Kind::Image})};
  else if (Function == "clGetSamplerInfo")
    Args = {Named({Object::Kind::Sampler})};
  else if (Function == "clGetEventInfo" ||
           Function == "clGetEventProfilingInfo")
    Args = {Named({Object::Kind::Event})};
  else if (Function == "clGetKernelInfo")
    Args = {Named({Object::Kind::Kernel})};
  else if (Function == "clGetKernelWorkGroupInfo")
    Args = {Named({Object::Kind::Kernel}), Slot::Device};
  else if (Function == "clGetKernelArgInfo")
    Args = {Named({Object::Kind::Kernel}), S.number("index", 0)};
  else if (Function == "clGetProgramInfo")
    Args = {Program()};
  else if (Function == "clGetProgramBuildInfo")
    Args = {Program(), Slot::Device};
  else
    throw InputError("unknown query call " + inQuotes(Function));

  const uint64_t Query = S.number("param");
  // Its destination holds pointers that the driver would write through.
  if (Query == CL_PROGRAM_BINARIES)
    throw InputError("CL_PROGRAM_BINARIES cannot be replayed");
  const size_t QueryIndex = Args.size();
  const uint64_t Size = S.number("size");
  Args.insert(Args.end(), {Query, Size, Run.Host.pointer(S, Size), Null});
  Run.Calls.call(Function, std::move(Args), Null, QueryIndex);
}

void lowerState(RunState &Run, Step &S) {
  const std::string What = S.text("what");
  const Object *Subject = nullptr;
  cl_uint Query = 0;
  if (What == "references") {
    Subject = &counted(Run, S);
    Query = apiFor(*Subject).ReferenceCount;
  } else if (What == "map-count") {
    Subject = &Run.Objects.memObject(S, "object");
    Query = CL_MEM_MAP_COUNT;
  } else if (What == "status") {
    Subject = &Run.Objects.find(S, "object", {Object::Kind::Event});
    Query = CL_EVENT_COMMAND_EXECUTION_STATUS;
  } else {
    throw InputError("unknown state " + inQuotes(What));
  }

  // A driver holds references of its own until its threads have tidied up.
  if (What != "status")
    Run.Queue.drain();
  Run.Calls.emit("settle", {});
  const Argument Value = Argument::addressOf(Run.Calls.addSlot("state"));
  Run.Calls.emit(apiFor(*Subject).infoCall(),
                 {Subject->Handle, Query, sizeof(cl_int), Value, Null});
  Run.Calls.emit("sawState", {Argument::text(S.text("label", Subject->Name)),
                              Argument::text(What), Value,
                              What == "references" ? Subject->Spare : 0});
}

void lowerObserve(RunState &Run, Step &S) {
  const Object &Memory = Run.Objects.find(
      S, "memory",
      {Object::Kind::Host, Object::Kind::Svm, Object::Kind::Mapping,
       Object::Kind::Buffer, Object::Kind::Image});
  const uint64_t Offset = S.number("offset", 0);
  const uint64_t Size =
      S.number("size", Memory.Size - std::min(Offset, Memory.Size));
  const uint64_t End =
      Memory.Is == Object::Kind::Mapping ? Memory.Capacity : Memory.Size;
  if (Memory.Freed || saturatingAdd(Offset, Size) > End)
    throw InputError("'observe' must stay inside the live memory of " +
                     inQuotes(Memory.Name));
  Run.Observations.account(Size);

  const std::string Label = S.text("label", Memory.Name);
  const ElementType Type = S.type("type", Memory.Type);
  Run.Observations.recordData(Memory, Offset, Size, Label, Type);
}

} // namespace ocltidy::verify
