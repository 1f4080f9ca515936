// Reference counts, and queries about objects.

#include "runtime-verify/plan/Lowering.h"

namespace ocltidy::verify {
namespace {

/// How the API spells the calls for one kind of counted object.
struct CountedApi {
  std::string Noun;
  cl_uint ReferenceCount;

  std::string infoCall() const { return "clGet" + Noun + "Info"; }
};

CountedApi apiFor(const Object &Counted) {
  switch (Counted.Is) {
  case Object::Kind::Sampler:
    return {"Sampler", CL_SAMPLER_REFERENCE_COUNT};
  case Object::Kind::Kernel:
    return {"Kernel", CL_KERNEL_REFERENCE_COUNT};
  case Object::Kind::Event:
    return {"Event", CL_EVENT_REFERENCE_COUNT};
  default:
    return {"MemObject", CL_MEM_REFERENCE_COUNT};
  }
}

} // namespace

Object &Lowering::counted(Step &S) {
  return find(S.text("object"), {Kind::Buffer, Kind::Image, Kind::Sampler,
                                 Kind::Kernel, Kind::Event});
}

void Lowering::holdSpares(Object &Made) {
  if (Made.Missing)
    return;
  Made.Spare = ReleaseCounts[Made.Name];
  for (uint64_t I = 0; I < Made.Spare; ++I)
    emit("clRetain" + apiFor(Made).Noun, {Made.Handle});
}

void Lowering::changeReferences(Step &S) {
  const Object &Counted = counted(S);
  call((Op == "retain" ? "clRetain" : "clRelease") + apiFor(Counted).Noun,
       {Counted.Handle});
}

void Lowering::state(Step &S) {
  const std::string What = S.text("what");
  const Object *Subject = nullptr;
  cl_uint Query = 0;
  if (What == "references") {
    Subject = &counted(S);
    Query = apiFor(*Subject).ReferenceCount;
  } else if (What == "map-count") {
    Subject = &memObject(S, "object");
    Query = CL_MEM_MAP_COUNT;
  } else if (What == "status") {
    Subject = &find(S.text("object"), {Kind::Event});
    Query = CL_EVENT_COMMAND_EXECUTION_STATUS;
  } else {
    throw InputError("unknown state " + inQuotes(What));
  }

  // A driver holds references of its own until its threads have tidied up.
  if (What != "status")
    drain();
  emit("settle", {});
  const Argument Value = Argument::addressOf(Whole.addSlot("state"));
  emit(apiFor(*Subject).infoCall(),
       {Subject->Handle, Query, sizeof(cl_int), Value, Null});
  emit("sawState",
       {Argument::text(S.text("label", Subject->Name)), Argument::text(What),
        Value, What == "references" ? Subject->Spare : 0});
}

void Lowering::info(Step &S) {
  const std::string Function = S.text("call");
  const auto Named = [&](std::initializer_list<Kind> Kinds) {
    return find(S.text("object"), Kinds).Handle;
  };
  const auto Program = [&] {
    return built(Shared.programNamed(S.text("object")));
  };

  Arguments Args;
  if (Function == "clGetPlatformInfo")
    Args = {Slot::Platform};
  else if (Function == "clGetDeviceInfo")
    Args = {Slot::Device};
  else if (Function == "clGetContextInfo")
    Args = {Context};
  else if (Function == "clGetCommandQueueInfo")
    Args = {Queue};
  else if (Function == "clGetMemObjectInfo" || Function == "clGetImageInfo")
    Args = {Named({Kind::Buffer, Kind::Image})};
  else if (Function == "clGetSamplerInfo")
    Args = {Named({Kind::Sampler})};
  else if (Function == "clGetEventInfo" ||
           Function == "clGetEventProfilingInfo")
    Args = {Named({Kind::Event})};
  else if (Function == "clGetKernelInfo")
    Args = {Named({Kind::Kernel})};
  else if (Function == "clGetKernelWorkGroupInfo")
    Args = {Named({Kind::Kernel}), Slot::Device};
  else if (Function == "clGetKernelArgInfo")
    Args = {Named({Kind::Kernel}), S.number("index", 0)};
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
  Args.insert(Args.end(), {Query, Size, hostPointer(S, Size), Null});
  call(Function, std::move(Args), Null, QueryIndex);
}

} // namespace ocltidy::verify
