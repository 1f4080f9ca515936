// Creates buffers, and moves data in and out of them.

#include "runtime-verify/plan/ops/Buffers.h"

#include "runtime-verify/format/Limits.h"
#include "runtime-verify/plan/Box.h"
#include "runtime-verify/plan/Pattern.h"

#include <algorithm>
#include <cassert>

namespace ocltidy::verify {
namespace {

constexpr cl_mem_flags TakesHostPointer =
    CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR;

/// A sub-buffer of a padded parent has its exact size for transfers, while a
/// kernel runs on into the padding. The parent is written by a command because
/// NVIDIA's driver shows no overrun in one made with CL_MEM_COPY_HOST_PTR.
void createGuarded(RunState &Run, Object &Buffer, const Argument &Contents) {
  assert(Buffer.Capacity > Buffer.Size && "the buffer has no guard");
  const Slot Staging = Run.Calls.scratch(Buffer.Capacity);
  if (Contents.Variable != Null)
    Run.Calls.emit("copyBytes", {Staging, Contents, Buffer.Size});
  Run.Calls.emit("layGuard",
                 {{Staging, Buffer.Size}, Buffer.Capacity - Buffer.Size});

  Buffer.Parent = Run.Calls.addSlot(Buffer.Name + "_padded");
  Run.Calls.emit("clCreateBuffer",
                 {Run.Queue.context(), CL_MEM_READ_WRITE, Buffer.Capacity, Null,
                  Argument::status()},
                 Buffer.Parent);
  Run.Calls.emit("clEnqueueWriteBuffer",
                 {Run.Queue.side(), Buffer.Parent, CL_TRUE, 0, Buffer.Capacity,
                  Staging, 0, Null, Null});
  Run.Calls.emit("clCreateSubBuffer",
                 {Buffer.Parent,
                  Buffer.Flags & ~(TakesHostPointer | CL_MEM_ALLOC_HOST_PTR),
                  CL_BUFFER_CREATE_TYPE_REGION,
                  Argument::sizes({0, Buffer.Size}), Argument::status()},
                 Buffer.Handle);
}

} // namespace

Slot bufferFor(RunState &Run, Step &S, Step::Key Key, uint64_t Offset,
               uint64_t Size) {
  const Object &Buffer = Run.Objects.memObject(S, Key);
  if (Buffer.Parent == Null || saturatingAdd(Offset, Size) <= Buffer.Size)
    return Buffer.Handle;
  // PoCL checks some commands against a sub-buffer's parent, so the padding
  // would hide the error that a plain buffer gets.
  Run.Calls.account(Buffer.Size);
  const Slot Plain = Run.Calls.addSlot(Buffer.Name + "_unpadded");
  Run.Calls.emit("clCreateBuffer",
                 {Run.Queue.context(), Buffer.Flags & ~TakesHostPointer,
                  Buffer.Size, Null, Argument::status()},
                 Plain);
  return Plain;
}

void lowerBuffer(RunState &Run, Step &S) {
  Object &Buffer = Run.Objects.define(S.text("id"), Object::Kind::Buffer);
  Buffer.Size = Buffer.Capacity = S.number("size");
  Buffer.Flags = S.flags();
  const uint64_t Guard = S.number("guard", 0);
  Run.Calls.account(saturatingAdd(Buffer.Size, Guard));
  const Argument Contents = Run.Host.pointer(S, Buffer.Size);
  if (S.has("host"))
    Buffer.Type = Run.Objects.hostMemory(S, "host").Type;

  // Padding must not hide the error of a call that the driver would refuse.
  const bool Refusable =
      Run.Calls.isInjecting() || Buffer.Size == 0 || S.has("context") ||
      S.has("host") != ((Buffer.Flags & TakesHostPointer) != 0) ||
      ((Buffer.Flags & CL_MEM_USE_HOST_PTR) != 0 &&
       (Buffer.Flags & (CL_MEM_COPY_HOST_PTR | CL_MEM_ALLOC_HOST_PTR)) != 0);
  if (Guard != 0 && !Refusable) {
    Buffer.Capacity += Guard;
    createGuarded(Run, Buffer, Contents);
  } else {
    Run.Calls.call("clCreateBuffer",
                   {Run.Queue.context(S), Buffer.Flags, Buffer.Size, Contents,
                    Argument::status()},
                   Buffer.Handle);
    if (!Buffer.Missing && !S.has("host") && !S.has("context")) {
      Run.Calls.emit("clEnqueueFillBuffer",
                     {Run.Queue.side(), Buffer.Handle, Argument::bytes(""), 1,
                      0, Buffer.Size, 0, Null, Null});
      Run.Calls.emit("clFinish", {Run.Queue.side()});
    }
  }
  Run.Spares.hold(Buffer);
}

void lowerSubBuffer(RunState &Run, Step &S) {
  const Object &Parent = Run.Objects.find(S, "parent", {Object::Kind::Buffer});
  if (Parent.Parent != Null)
    throw InputError("the parent " + inQuotes(Parent.Name) + " has a guard");
  Object &Part = Run.Objects.define(S.text("id"), Object::Kind::Buffer);
  Part.Size = Part.Capacity = S.number("size");
  Part.Type = Parent.Type;
  Part.Flags = Parent.Flags | S.flags();
  Run.Calls.call("clCreateSubBuffer",
                 {Parent.Handle, S.flags(), CL_BUFFER_CREATE_TYPE_REGION,
                  Argument::sizes({S.number("origin"), Part.Size}),
                  Argument::status()},
                 Part.Handle);
  Run.Spares.hold(Part);
}

void lowerTransfer(RunState &Run, Step &S) {
  const uint64_t Offset = S.number("offset", 0);
  const uint64_t Size = S.number("size");
  Run.Queue.enqueue(
      S,
      S.text("op") == "read" ? "clEnqueueReadBuffer" : "clEnqueueWriteBuffer",
      {bufferFor(Run, S, "memory", Offset, Size), Run.Queue.blocking(S), Offset,
       Size, Run.Host.pointer(S, Size)});
}

void lowerTransferRect(RunState &Run, Step &S) {
  const Box Device = readBox(S, "");
  const Box Host = readBox(S, "host_");
  Run.Queue.enqueue(S,
                    S.text("op") == "read-rect" ? "clEnqueueReadBufferRect"
                                                : "clEnqueueWriteBufferRect",
                    {bufferFor(Run, S, "memory", 0, Device.Reach),
                     Run.Queue.blocking(S), asSizes(Device.Origin),
                     asSizes(Host.Origin), asSizes(readRegion(S)),
                     Device.RowPitch, Device.SlicePitch, Host.RowPitch,
                     Host.SlicePitch, Run.Host.pointer(S, Host.Reach)});
}

void lowerCopy(RunState &Run, Step &S) {
  const uint64_t From = S.number("src_offset", 0);
  const uint64_t To = S.number("dst_offset", 0);
  const uint64_t Size = S.number("size");
  Run.Queue.enqueue(S, "clEnqueueCopyBuffer",
                    {bufferFor(Run, S, "src", From, Size),
                     bufferFor(Run, S, "dst", To, Size), From, To, Size});
}

void lowerCopyRect(RunState &Run, Step &S) {
  const Box From = readBox(S, "src_");
  const Box To = readBox(S, "dst_");
  Run.Queue.enqueue(S, "clEnqueueCopyBufferRect",
                    {bufferFor(Run, S, "src", 0, From.Reach),
                     bufferFor(Run, S, "dst", 0, To.Reach),
                     asSizes(From.Origin), asSizes(To.Origin),
                     asSizes(readRegion(S)), From.RowPitch, From.SlicePitch,
                     To.RowPitch, To.SlicePitch});
}

void lowerFill(RunState &Run, Step &S) {
  const uint64_t Offset = S.number("offset", 0);
  const uint64_t Size = S.number("size");
  const ElementType Type = S.type("type");
  const std::string Pattern = readFillPattern(S, Type);
  Run.Queue.enqueue(S, "clEnqueueFillBuffer",
                    {bufferFor(Run, S, "memory", Offset, Size),
                     Argument::bytes(Pattern), Pattern.size(), Offset, Size});
}

void lowerMap(RunState &Run, Step &S) {
  const Object &Buffer = Run.Objects.memObject(S, "memory");
  const uint64_t Offset = S.number("offset", 0);
  Object &Mapping = Run.Objects.define(S.text("id"), Object::Kind::Mapping);
  Mapping.Size = S.number("size");
  Mapping.Capacity =
      std::max(Mapping.Size, Buffer.Size - std::min(Offset, Buffer.Size));
  Mapping.Type = Buffer.Type;
  Mapping.Parent = bufferFor(Run, S, "memory", Offset, Mapping.Size);
  Run.Queue.enqueue(S, "clEnqueueMapBuffer",
                    {Mapping.Parent, Run.Queue.blocking(S),
                     S.flags(CL_MAP_READ | CL_MAP_WRITE), Offset, Mapping.Size},
                    Mapping.Handle);
}

void lowerUnmap(RunState &Run, Step &S) {
  const Object &Mapping = Run.Objects.find(S, "host", {Object::Kind::Mapping});
  Run.Queue.enqueue(S, "clEnqueueUnmapMemObject",
                    {Mapping.Parent, Run.Host.pointer(S, 0)});
}

} // namespace ocltidy::verify
