// Builds programs, sets the arguments of kernels and launches them.

#include "runtime-verify/plan/ops/Kernels.h"

#include "runtime-verify/format/Limits.h"
#include "runtime-verify/plan/Pattern.h"

#include <algorithm>

namespace ocltidy::verify {
namespace {

/// Room for what a driver reads when it takes host memory for a cl_mem.
constexpr uint64_t DriverObjectSize = 4096;

/// The array under \p Key as the driver will read it: \p Dimensions size_t's.
Argument workArray(Step &S, Step::Key Key, const ElementType &Type,
                   uint64_t Dimensions) {
  const std::vector<uint64_t> Entries = S.numbers(Key);
  if (Entries.empty())
    return Slot::Null;
  std::string Bytes;
  for (const uint64_t Entry : Entries)
    Bytes += Type.encode(Entry);
  Bytes.resize(std::max<uint64_t>(Dimensions, 3) * sizeof(size_t));
  return Argument::sizes(Argument::bytes(Bytes).Words);
}

Argument uintValue(uint64_t Value) { return Argument::sizes({Value}); }

} // namespace

void lowerBuild(RunState &Run, Step &S) {
  const ProgramText &Program = Run.Programs.named(S.text("program"));
  Run.Calls.account(Program.Source.size());
  const std::string Stage = S.text("stage", "both");
  if (Stage != "both" && Stage != "create" && Stage != "build")
    throw InputError("unknown stage " + inQuotes(Stage));
  const Slot Context = Run.Queue.context();
  Call Build =
      Stage == "build"
          ? planBuild(Run.Programs.built(Program, Context), Context, Program)
                .Build
          : Run.Programs.create(Program, Context);
  if (Stage != "create")
    Run.Calls.call(std::move(Build.Function), std::move(Build.Arguments));
}

void lowerProgram(RunState &Run, Step &S) {
  Object &Made = Run.Objects.define(S.text("id"), Object::Kind::Program);
  Call Create = planBuild(Made.Handle, Run.Queue.context(),
                          {.Source = "kernel void empty(void) {}\n"})
                    .Create;
  Run.Calls.call(std::move(Create.Function), std::move(Create.Arguments),
                 Made.Handle);
  Run.Spares.hold(Made);
}

void lowerKernel(RunState &Run, Step &S) {
  const Slot Program = Run.Programs.built(Run.Programs.named(S.text("program")),
                                          Run.Queue.context());
  Object &Kernel = Run.Objects.define(S.text("id"), Object::Kind::Kernel);
  Run.Calls.call("clCreateKernel",
                 {Program, Argument::text(S.text("name")), Argument::status()},
                 Kernel.Handle);
  Run.Spares.hold(Kernel);
}

void lowerSetArg(RunState &Run, Step &S) {
  const Slot Kernel =
      Run.Objects.find(S, "kernel", {Object::Kind::Kernel}).Handle;
  const uint64_t Index = S.number("index");
  const auto Set = [&](uint64_t Size, const Argument &Value) {
    Run.Calls.call("clSetKernelArg", {Kernel, Index, Size, Value});
  };
  const auto SizeOr = [&](uint64_t Default) {
    const uint64_t Size = S.number("size", Default);
    checkLimit(Size, limits::AllocationBytes, "bytes of an argument");
    return Size;
  };
  // Memory that starts with the given bytes and lasts as long as `size` says.
  const auto SetPadded = [&](const Argument &Bytes, uint64_t Length) {
    const uint64_t Size = SizeOr(Length);
    if (Size <= Length)
      return Set(Size, Bytes);
    const Slot Padded = Run.Calls.scratch(Size);
    Run.Calls.emit("copyBytes", {Padded, Bytes, Length});
    Set(Size, Padded);
  };
  const auto Handle = [&](Step::Key Key) {
    return Run.Objects
        .find(
            S, Key,
            {Object::Kind::Buffer, Object::Kind::Image, Object::Kind::Sampler})
        .Handle;
  };

  if (S.has("data")) {
    const std::string Bytes = readPattern(S, S.type("type"), 0);
    SetPadded(Argument::bytes(Bytes), Bytes.size());
  } else if (S.has("host")) {
    const uint64_t Size = SizeOr(Run.Objects.hostMemory(S, "host").Size);
    Set(Size, Run.Host.pointer(S, Size));
  } else if (S.has("object")) {
    SetPadded(Argument::addressOf(Handle("object")), sizeof(cl_mem));
  } else if (S.has("handle")) {
    Set(SizeOr(sizeof(cl_mem)), Handle("handle"));
  } else if (S.has("pointer")) {
    const Slot Memory =
        Run.Host.pointer(S, DriverObjectSize, "pointer").Variable;
    SetPadded(Argument::addressOf(Memory), sizeof(void *));
  } else if (S.has("svm")) {
    Run.Calls.call("clSetKernelArgSVMPointer",
                   {Kernel, Index, Run.Host.pointer(S, 0, "svm")});
  } else {
    Set(SizeOr(0), Null);
  }
}

void lowerLaunch(RunState &Run, Step &S) {
  S.require("global");
  const uint64_t Dimensions = S.number("work_dim", S.numbers("global").size());
  checkLimit(Dimensions, limits::Dimensions, "dimensions");
  const ElementType Type =
      S.type("array_type", ElementType::parse("ulong").value());
  const Argument Global = workArray(S, "global", Type, Dimensions);

  uint64_t Items = 1;
  for (size_t Axis = 0; Axis < std::min(Dimensions, Global.Words.size());
       ++Axis)
    Items = saturatingMultiply(Items, Global.Words[Axis]);
  checkLimit(Items, limits::WorkItems, "work-items");

  Run.Queue.enqueue(
      S, "clEnqueueNDRangeKernel",
      {Run.Objects.find(S, "kernel", {Object::Kind::Kernel}).Handle, Dimensions,
       workArray(S, "offset", Type, Dimensions), Global,
       workArray(S, "local", Type, Dimensions)});
}

void lowerUseLocal(RunState &Run, Step &S) {
  const Probe Element(S, "type");
  const uint64_t Size = S.number("size");
  const uint64_t Count = S.number("count");
  const uint64_t Capacity =
      std::max(saturatingMultiply(Count, Element.ElementSize),
               saturatingAdd(Size, MinimumGuard));
  Run.Calls.account(Capacity);
  const uint64_t GuardSize = Capacity - Size;

  const Slot Staging = Run.Calls.scratch(GuardSize);
  const Slot Guard = Run.Calls.addSlot("local_guard");
  Run.Calls.emit("layGuard", {Staging, GuardSize});
  Run.Calls.emit("clCreateBuffer",
                 {Run.Queue.context(), CL_MEM_COPY_HOST_PTR, GuardSize, Staging,
                  Argument::status()},
                 Guard);

  const Slot Kernel = Run.Calls.addSlot("use_local");
  Run.Calls.emit("clCreateKernel",
                 {Run.Programs.built(Element.Program, Run.Queue.context()),
                  Argument::text("use_local"), Argument::status()},
                 Kernel);
  Run.Calls.emit("clSetKernelArg", {Kernel, 0, Capacity, Null});
  Run.Calls.emit("clSetKernelArg",
                 {Kernel, 1, sizeof(cl_mem), Argument::addressOf(Guard)});
  Run.Calls.emit("clSetKernelArg",
                 {Kernel, 2, sizeof(cl_uint), uintValue(Size)});
  Run.Calls.emit("clSetKernelArg",
                 {Kernel, 3, sizeof(cl_uint), uintValue(GuardSize)});
  Run.Calls.emit("clSetKernelArg",
                 {Kernel, 4, sizeof(cl_uint), uintValue(Count)});
  const Argument One = Argument::sizes({1});
  Run.Calls.emit("clEnqueueNDRangeKernel",
                 {Run.Queue.side(), Kernel, 1, Null, One, One, 0, Null, Null});
  Run.Calls.emit("sawGuard",
                 {Argument::text("past the " + std::to_string(Size) +
                                 " bytes of __local memory"),
                  Run.Observations.readBuffer(Guard, 0, GuardSize), GuardSize});
}

} // namespace ocltidy::verify
