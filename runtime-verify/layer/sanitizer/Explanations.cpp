#include "runtime-verify/layer/sanitizer/Explanations.h"

#include "runtime-verify/layer/shadow/Ranges.h"
#include "spec/Requirements.h"

#include <bit>

using std::to_string;

namespace ocltidy::verify {

Explanation explainShortQuery(const Call &C) {
  if (C.Callee.Does != Operation::Query || C.Status != CL_INVALID_VALUE ||
      !C.get("param_value"))
    return {};
  size_t Needed = 0;
  Call Measure = C;
  Measure.set("param_value", Word{});
  Measure.set("param_value_size", Word{});
  Measure.set("param_value_size_ret", &Needed);
  Measure.invoke();
  if (Measure.Status != CL_SUCCESS || Needed <= C.get("param_value_size"))
    return {};
  return {"info-size",
          "'param_value_size' is " + to_string(C.get("param_value_size")) +
              ", but the answer has " + to_string(Needed) + " bytes"};
}

static Explanation explainRange(const Call &C, Objects &Known) {
  const auto Held = Known.lock();
  for (const Touch &Used : C.Status == CL_INVALID_VALUE
                               ? findTouches(C, Known)
                               : std::vector<Touch>()) {
    const MemoryFacts &Memory = *factsOf<MemoryFacts>(Used.Memory);
    if (Memory.Size != 0 && Used.Bytes.End > Memory.Size)
      return {C.is(Api::clCreateSubBuffer) ? "sub-buffer-region"
                                           : "buffer-size-mismatch",
              "it ends at byte " + to_string(Used.Bytes.End) + " of a " +
                  to_string(Memory.Size) + "-byte buffer",
              Used.Memory->Made};
  }
  return {};
}

static Explanation explainImage(const Call &C, Objects &Known) {
  const auto *Region = C.get<const size_t *>("region");
  for (const std::string Side : {"", "src_", "dst_"}) {
    const ObjectRef Image = Known.find(C, std::string_view(Side + "image"));
    const auto *Origin =
        C.get<const size_t *>(std::string_view(Side + "origin"));
    for (cl_uint Axis = 0;
         Image && Origin && Region && C.Status == CL_INVALID_VALUE && Axis < 3;
         ++Axis) {
      const auto Ask = [&](cl_uint Name) {
        return ask<size_t>(C.Driver.clGetImageInfo,
                           fromWord<cl_mem>(Image->Handle), Name);
      };
      const size_t Length = Ask(CL_IMAGE_WIDTH + Axis),
                   Limit = std::max<size_t>(
                       Length ? Length : Ask(CL_IMAGE_ARRAY_SIZE), 1);
      if (Origin[Axis] + Region[Axis] > Limit)
        return {"buffer-size-mismatch",
                "it ends at " + to_string(Origin[Axis] + Region[Axis]) +
                    " in dimension " + to_string(Axis) +
                    " of an image that has " + to_string(Limit),
                Image->Made};
    }
  }
  return {};
}

static Explanation explainLaunch(const Call &C, const KernelFacts &Kernel) {
  const auto Unset =
      std::ranges::find(Kernel.Arguments, nullptr, &Argument::Set);
  if (C.Status == CL_INVALID_KERNEL_ARGS && Unset != Kernel.Arguments.end())
    return {"kernel-arg",
            Kernel.Declared->describe(Unset - Kernel.Arguments.begin()) +
                " is not set"};
  const auto *Global = C.get<const size_t *>("global_work_size"),
             *Local = C.get<const size_t *>("local_work_size");
  if (!Global || !Local ||
      (C.Status != CL_INVALID_WORK_GROUP_SIZE &&
       C.Status != CL_INVALID_WORK_ITEM_SIZE))
    return {};
  auto *const Device = ask<cl_device_id>(
      C.Driver.clGetCommandQueueInfo, C.get<cl_command_queue>("command_queue"),
      CL_QUEUE_DEVICE);
  const auto Query = [&](cl_kernel Of, auto... Rest) {
    return C.Driver.clGetKernelWorkGroupInfo(Of, Device, Rest...);
  };
  const auto Required = ask<std::array<size_t, 3>>(
      Query, C.get<cl_kernel>("kernel"), CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
  const auto Limit =
      ask<size_t>(Query, C.get<cl_kernel>("kernel"), CL_KERNEL_WORK_GROUP_SIZE);
  size_t Items = 1;
  for (cl_uint Axis = 0; Axis < C.dimensions(); ++Axis) {
    Items *= Local[Axis];
    if (Required[Axis] && Required[Axis] != Local[Axis])
      return {"invalid-argument", "the kernel requires a local size of " +
                                      to_string(Required[Axis]) +
                                      " in dimension " + to_string(Axis)};
    if (Local[Axis] && Global[Axis] % Local[Axis] != 0)
      return {"ndrange",
              "the global size is no multiple of the local size in dimension " +
                  to_string(Axis)};
  }
  if (Items > Limit)
    return {"device-limit", "the work-group has " + to_string(Items) +
                                " work-items, but the kernel allows " +
                                to_string(Limit) + " on this device"};
  return {};
}

/// What \p Value should be by \p Row, if it is not; else null.
static const char *findBreach(const Call &C, const spec::Requirement &Row,
                              Word Value) {
  using enum spec::Demand;
  switch (Row.Must) {
  case NotNull:
    return Value ? nullptr : "must not be null";
  case NotZero:
  case NotZeroBefore21:
    return Value ? nullptr : "must not be 0";
  case OneToThree:
    return Value >= 1 && Value <= 3 ? nullptr : "must be 1, 2 or 3";
  case PatternSize:
    return std::has_single_bit(Value) && Value <= 128
               ? nullptr
               : "must be a power of two up to 128";
  case MultipleOf:
    return C.get(Row.Other) && Value % C.get(Row.Other)
               ? "must be a multiple of the pattern's size"
               : nullptr;
  case ZeroWithoutArray:
    return !Value == !C.get(Row.Other)
               ? nullptr
               : "must be 0 exactly if there is no list";
  default:
    return nullptr;
  }
}

static Explanation explainByRequirements(const Call &C) {
  Explanation Found;
  for (const spec::Requirement &Row : spec::Requirements)
    spec::forEachWord(Row.Parameters, [&](std::string_view Name) {
      if (Found.Check || Row.Error != C.Status || !C.has(Name) ||
          !spec::appliesTo(Row, C.Callee.Name))
        return;
      const Word Given = C.get<Word>(Name);
      const bool IsList =
          Given &&
          C.Callee.Parameters[C.Callee.position(Name)].Kind == ValueKind::Sizes;
      for (const Word Value :
           IsList ? std::span(fromWord<const Word *>(Given), C.dimensions())
                  : std::span(&Given, 1))
        if (const char *Breach = IsList && Row.Must == spec::Demand::NotNull
                                     ? nullptr
                                     : findBreach(C, Row, Value))
          Found = {"invalid-argument", (IsList ? "an entry of '" : "'") +
                                           std::string(Name) + "' " + Breach};
    });
  return Found;
}

static std::string firstErrorInLog(const Call &C) {
  auto *const Program = C.get<cl_program>("program");
  const std::string Devices =
      askBytes(C.Driver.clGetProgramInfo, Program, CL_PROGRAM_DEVICES);
  cl_device_id Device = nullptr;
  Devices.copy(reinterpret_cast<char *>(&Device), sizeof(cl_device_id));
  const std::string Log = askText(
      [&](cl_program Of, auto... Rest) {
        return C.Driver.clGetProgramBuildInfo(Of, Device, Rest...);
      },
      Program, CL_PROGRAM_BUILD_LOG);
  const size_t Error = Log.find("error"),
               Start = Error == Log.npos ? 0 : Log.rfind('\n', Error) + 1;
  return Log.substr(Start, Log.find('\n', Start) - Start);
}

static Explanation explainByStatus(const Call &C, const KernelFacts *Kernel) {
  const bool SetsArgument = C.has("arg_index");
  switch (C.Status) {
  case CL_INVALID_ARG_INDEX:
    return {"kernel-arg",
            Kernel ? "kernel '" + Kernel->Declared->Name + "' has " +
                         to_string(Kernel->Arguments.size()) + " parameters"
                   : ""};
  case CL_INVALID_KERNEL_NAME:
    return {"kernel-arg",
            "the program has only '" +
                askText(C.Driver.clGetProgramInfo, C.get<cl_program>("program"),
                        CL_PROGRAM_KERNEL_NAMES) +
                "'"};
  case CL_INVALID_HOST_PTR:
    return {"mem-flags",
            C.get("host_ptr")
                ? "'host_ptr' is given, but no flag says to use or copy it"
                : "the flags ask for a 'host_ptr', which is null"};
  case CL_MISALIGNED_SUB_BUFFER_OFFSET:
    return {"sub-buffer-region",
            "the origin is no multiple of the device's base alignment"};
  case CL_INVALID_EVENT_WAIT_LIST:
    return {"event-wait-list", C.waitList().empty()
                                   ? "the list and its count disagree"
                                   : "an entry is no event"};
  case CL_INVALID_EVENT:
    return {C.has("event_list") ? "event-wait-list" : "invalid-argument",
            "it is given no event"};
  case CL_BUILD_PROGRAM_FAILURE:
  case CL_COMPILE_PROGRAM_FAILURE:
    return {"program-source", firstErrorInLog(C)};
  case CL_INVALID_BUILD_OPTIONS:
  case CL_INVALID_COMPILER_OPTIONS:
  case CL_INVALID_LINKER_OPTIONS:
    return {"program-source",
            std::string("the options are '") +
                (C.get("options") ? C.get<const char *>("options") : "") + "'"};
  case CL_INVALID_PROGRAM_EXECUTABLE:
    return {"call-order", "the program has not been built"};
  case CL_PROFILING_INFO_NOT_AVAILABLE:
    return {
        "call-order",
        ask<cl_int>(C.Driver.clGetEventInfo, C.get<cl_event>("event"),
                    CL_EVENT_COMMAND_EXECUTION_STATUS) > CL_COMPLETE
            ? "the command has not ended"
            : "it had not ended, or its queue lacks CL_QUEUE_PROFILING_ENABLE"};
  case CL_INVALID_BUFFER_SIZE:
  case CL_OUT_OF_RESOURCES:
    return {"device-limit", "the device has no room for it"};
  case CL_MEM_COPY_OVERLAP:
    return {"invalid-argument", "the source and the destination overlap"};
  case CL_INVALID_OPERATION:
    if (C.is(Api::clBuildProgram))
      return {"call-order", "the program has a kernel, or is being built"};
    if (C.has("buffer") || C.has("image"))
      return {"mem-flags",
              "the flags of the memory object forbid this access by the host"};
    [[fallthrough]];
  default:
    return {SetsArgument ? "kernel-arg" : "invalid-argument",
            SetsArgument && Kernel
                ? "it does not suit " +
                      Kernel->Declared->describe(C.get<cl_uint>("arg_index"))
                : ""};
  }
}

Explanation explainRefusal(const Call &C, Objects &Known) {
  const ObjectRef Launched = Known.find(C, "kernel");
  const auto *Kernel = factsOf<KernelFacts>(Launched);
  Kernel = Kernel && Kernel->Declared ? Kernel : nullptr;
  Explanation Why;
  for (Explanation Other :
       {explainByRequirements(C), explainRange(C, Known),
        explainImage(C, Known),
        Kernel && C.Callee.Does == Operation::Launch ? explainLaunch(C, *Kernel)
                                                     : Explanation(),
        explainByStatus(C, Kernel)})
    if (!Why.Check)
      Why = std::move(Other);
  return Why;
}

} // namespace ocltidy::verify
