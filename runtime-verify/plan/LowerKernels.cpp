// Kernels, their arguments and their launches.

#include "runtime-verify/plan/Lowering.h"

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

Slot Lowering::built(const ProgramText &Program) {
  if (const auto Own = OwnPrograms.find(Program); Own != OwnPrograms.end())
    return Own->second;
  if (Context == Shared.context())
    return Shared.built(Program);
  return OwnPrograms[Program] = planBuild(Whole, Calls, Context, Program);
}

void Lowering::build(Step &S) {
  const ProgramText &Program = Shared.programNamed(S.text("program"));
  account(Program.Source.size());
  OwnPrograms[Program] = planBuild(Whole, Calls, Context, Program);
  Call Build = std::move(Calls.back());
  Calls.pop_back();
  call(std::move(Build.Function), std::move(Build.Arguments));
}

void Lowering::kernel(Step &S) {
  const Slot Program = built(Shared.programNamed(S.text("program")));
  Object &Kernel = define(S.text("id"), Kind::Kernel);
  call("clCreateKernel",
       {Program, Argument::text(S.text("name")), Argument::status()},
       Kernel.Handle);
  holdSpares(Kernel);
}

void Lowering::setArg(Step &S) {
  const Slot Kernel = find(S.text("kernel"), {Kind::Kernel}).Handle;
  const uint64_t Index = S.number("index");
  const auto Set = [&](uint64_t Size, const Argument &Value) {
    call("clSetKernelArg", {Kernel, Index, Size, Value});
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
    const Slot Padded = scratch(Size);
    emit("copyBytes", {Padded, Bytes, Length});
    Set(Size, Padded);
  };
  const auto Handle = [&](Step::Key Key) {
    return find(S.text(Key), {Kind::Buffer, Kind::Image, Kind::Sampler}).Handle;
  };

  if (S.has("data")) {
    const std::string Bytes = readPattern(S, S.type("type"), 0);
    SetPadded(Argument::bytes(Bytes), Bytes.size());
  } else if (S.has("host")) {
    const uint64_t Size = SizeOr(
        find(S.text("host"), {Kind::Host, Kind::Svm, Kind::Mapping}).Size);
    Set(Size, hostPointer(S, Size));
  } else if (S.has("object")) {
    SetPadded(Argument::addressOf(Handle("object")), sizeof(cl_mem));
  } else if (S.has("handle")) {
    Set(SizeOr(sizeof(cl_mem)), Handle("handle"));
  } else if (S.has("pointer")) {
    const Slot Memory = hostPointer(S, DriverObjectSize, "pointer").Variable;
    SetPadded(Argument::addressOf(Memory), sizeof(void *));
  } else if (S.has("svm")) {
    call("clSetKernelArgSVMPointer", {Kernel, Index, hostPointer(S, 0, "svm")});
  } else {
    Set(SizeOr(0), Null);
  }
}

void Lowering::launch(Step &S) {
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

  enqueue(S, "clEnqueueNDRangeKernel",
          {find(S.text("kernel"), {Kind::Kernel}).Handle, Dimensions,
           workArray(S, "offset", Type, Dimensions), Global,
           workArray(S, "local", Type, Dimensions)});
}

void Lowering::useLocal(Step &S) {
  const Probe Element(S, "type");
  const uint64_t Size = S.number("size");
  const uint64_t Count = S.number("count");
  const uint64_t Capacity =
      std::max(saturatingMultiply(Count, Element.ElementSize),
               saturatingAdd(Size, MinimumGuard));
  account(Capacity);
  const uint64_t GuardSize = Capacity - Size;

  const Slot Staging = scratch(GuardSize);
  const Slot Guard = Whole.addSlot("local_guard");
  emit("layGuard", {Staging, GuardSize});
  emit("clCreateBuffer",
       {Context, CL_MEM_COPY_HOST_PTR, GuardSize, Staging, Argument::status()},
       Guard);

  const Slot Kernel = Whole.addSlot("use_local");
  emit(
      "clCreateKernel",
      {built(Element.Program), Argument::text("use_local"), Argument::status()},
      Kernel);
  emit("clSetKernelArg", {Kernel, 0, Capacity, Null});
  emit("clSetKernelArg",
       {Kernel, 1, sizeof(cl_mem), Argument::addressOf(Guard)});
  emit("clSetKernelArg", {Kernel, 2, sizeof(cl_uint), uintValue(Size)});
  emit("clSetKernelArg", {Kernel, 3, sizeof(cl_uint), uintValue(GuardSize)});
  emit("clSetKernelArg", {Kernel, 4, sizeof(cl_uint), uintValue(Count)});
  const Argument One = Argument::sizes({1});
  emit("clEnqueueNDRangeKernel",
       {SideQueue, Kernel, 1, Null, One, One, 0, Null, Null});
  emit("sawGuard", {Argument::text("past the " + std::to_string(Size) +
                                   " bytes of __local memory"),
                    readBuffer(Guard, 0, GuardSize), GuardSize});
}

} // namespace ocltidy::verify
