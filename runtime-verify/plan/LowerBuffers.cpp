// Creates buffers, and moves data in and out of them and of SVM.

#include "runtime-verify/plan/Lowering.h"

#include <algorithm>

namespace ocltidy::verify {
namespace {

constexpr cl_mem_flags TakesHostPointer =
    CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR;

} // namespace

Slot Lowering::bufferFor(Step &S, Step::Key Key, uint64_t Offset,
                         uint64_t Size) {
  const Object &Buffer = memObject(S, Key);
  if (Buffer.Parent == Null || saturatingAdd(Offset, Size) <= Buffer.Size)
    return Buffer.Handle;
  // PoCL checks some commands against a sub-buffer's parent, so the padding
  // would hide the error that a plain buffer gets.
  account(Buffer.Size);
  const Slot Plain = Whole.addSlot(Buffer.Name + "_unpadded");
  emit("clCreateBuffer",
       {Context, Buffer.Flags & ~TakesHostPointer, Buffer.Size, Null,
        Argument::status()},
       Plain);
  return Plain;
}

void Lowering::buffer(Step &S) {
  Object &Buffer = define(S.text("id"), Kind::Buffer);
  Buffer.Size = Buffer.Capacity = S.number("size");
  Buffer.Flags = S.flags();
  const uint64_t Guard = S.number("guard", 0);
  account(saturatingAdd(Buffer.Size, Guard));
  const Argument Contents = hostPointer(S, Buffer.Size);
  if (S.has("host"))
    Buffer.Type =
        find(S.text("host"), {Kind::Host, Kind::Svm, Kind::Mapping}).Type;

  // Padding must not hide the error of a call that the driver would refuse.
  const bool Refusable =
      Injecting || Buffer.Size == 0 ||
      S.has("host") != ((Buffer.Flags & TakesHostPointer) != 0) ||
      ((Buffer.Flags & CL_MEM_USE_HOST_PTR) != 0 &&
       (Buffer.Flags & (CL_MEM_COPY_HOST_PTR | CL_MEM_ALLOC_HOST_PTR)) != 0);
  if (Guard != 0 && !Refusable) {
    Buffer.Capacity += Guard;
    createGuarded(Buffer, Contents);
  } else {
    call("clCreateBuffer",
         {Context, Buffer.Flags, Buffer.Size, Contents, Argument::status()},
         Buffer.Handle);
    if (!Buffer.Missing && !S.has("host")) {
      emit("clEnqueueFillBuffer",
           {SideQueue, Buffer.Handle, Argument::bytes(""), 1, 0, Buffer.Size, 0,
            Null, Null});
      emit("clFinish", {SideQueue});
    }
  }
  holdSpares(Buffer);
}

/// A sub-buffer of a padded parent has its exact size for transfers, while a
/// kernel runs on into the padding. The parent is written by a command because
/// NVIDIA's driver shows no overrun in one made with CL_MEM_COPY_HOST_PTR.
void Lowering::createGuarded(Object &Buffer, const Argument &Contents) {
  const Slot Staging = scratch(Buffer.Capacity);
  if (Contents.Variable != Null)
    emit("copyBytes", {Staging, Contents, Buffer.Size});
  emit("layGuard", {{Staging, Buffer.Size}, Buffer.Capacity - Buffer.Size});

  Buffer.Parent = Whole.addSlot(Buffer.Name + "_padded");
  emit("clCreateBuffer",
       {Context, CL_MEM_READ_WRITE, Buffer.Capacity, Null, Argument::status()},
       Buffer.Parent);
  emit("clEnqueueWriteBuffer", {SideQueue, Buffer.Parent, CL_TRUE, 0,
                                Buffer.Capacity, Staging, 0, Null, Null});
  emit("clCreateSubBuffer",
       {Buffer.Parent,
        Buffer.Flags & ~(TakesHostPointer | CL_MEM_ALLOC_HOST_PTR),
        CL_BUFFER_CREATE_TYPE_REGION, Argument::sizes({0, Buffer.Size}),
        Argument::status()},
       Buffer.Handle);
}

void Lowering::subBuffer(Step &S) {
  const Object &Parent = find(S.text("parent"), {Kind::Buffer});
  if (Parent.Parent != Null)
    throw InputError("the parent " + inQuotes(Parent.Name) + " has a guard");
  Object &Part = define(S.text("id"), Kind::Buffer);
  Part.Size = Part.Capacity = S.number("size");
  Part.Type = Parent.Type;
  Part.Flags = Parent.Flags | S.flags();
  call("clCreateSubBuffer",
       {Parent.Handle, S.flags(), CL_BUFFER_CREATE_TYPE_REGION,
        Argument::sizes({S.number("origin"), Part.Size}), Argument::status()},
       Part.Handle);
  holdSpares(Part);
}

void Lowering::transfer(Step &S) {
  const uint64_t Offset = S.number("offset", 0);
  const uint64_t Size = S.number("size");
  enqueue(S, Op == "read" ? "clEnqueueReadBuffer" : "clEnqueueWriteBuffer",
          {bufferFor(S, "memory", Offset, Size), blocking(S), Offset, Size,
           hostPointer(S, Size)});
}

void Lowering::transferRect(Step &S) {
  const Box Device = readBox(S, "");
  const Box Host = readBox(S, "host_");
  enqueue(S,
          Op == "read-rect" ? "clEnqueueReadBufferRect"
                            : "clEnqueueWriteBufferRect",
          {bufferFor(S, "memory", 0, Device.Reach), blocking(S),
           asSizes(Device.Origin), asSizes(Host.Origin), asSizes(readRegion(S)),
           Device.RowPitch, Device.SlicePitch, Host.RowPitch, Host.SlicePitch,
           hostPointer(S, Host.Reach)});
}

void Lowering::copy(Step &S) {
  const uint64_t From = S.number("src_offset", 0);
  const uint64_t To = S.number("dst_offset", 0);
  const uint64_t Size = S.number("size");
  enqueue(S, "clEnqueueCopyBuffer",
          {bufferFor(S, "src", From, Size), bufferFor(S, "dst", To, Size), From,
           To, Size});
}

void Lowering::copyRect(Step &S) {
  const Box From = readBox(S, "src_");
  const Box To = readBox(S, "dst_");
  enqueue(S, "clEnqueueCopyBufferRect",
          {bufferFor(S, "src", 0, From.Reach), bufferFor(S, "dst", 0, To.Reach),
           asSizes(From.Origin), asSizes(To.Origin), asSizes(readRegion(S)),
           From.RowPitch, From.SlicePitch, To.RowPitch, To.SlicePitch});
}

void Lowering::fill(Step &S) {
  const uint64_t Offset = S.number("offset", 0);
  const uint64_t Size = S.number("size");
  const ElementType Type = S.type("type");
  const std::string Pattern = readFillPattern(S, Type);
  enqueue(S, "clEnqueueFillBuffer",
          {bufferFor(S, "memory", Offset, Size), Argument::bytes(Pattern),
           Pattern.size(), Offset, Size});
}

void Lowering::map(Step &S) {
  const Object &Buffer = memObject(S, "memory");
  const uint64_t Offset = S.number("offset", 0);
  Object &Mapping = define(S.text("id"), Kind::Mapping);
  Mapping.Size = S.number("size");
  Mapping.Capacity =
      std::max(Mapping.Size, Buffer.Size - std::min(Offset, Buffer.Size));
  Mapping.Type = Buffer.Type;
  Mapping.Parent = bufferFor(S, "memory", Offset, Mapping.Size);
  enqueue(S, "clEnqueueMapBuffer",
          {Mapping.Parent, blocking(S), S.flags(CL_MAP_READ | CL_MAP_WRITE),
           Offset, Mapping.Size},
          Mapping.Handle);
}

void Lowering::unmap(Step &S) {
  const Object &Mapping = find(S.text("host"), {Kind::Mapping});
  enqueue(S, "clEnqueueUnmapMemObject", {Mapping.Parent, hostPointer(S, 0)});
}

void Lowering::svmCopy(Step &S) {
  const uint64_t Size = S.number("size");
  enqueue(S, "clEnqueueSVMMemcpy",
          {blocking(S), hostPointer(S, Size, "dst"),
           hostPointer(S, Size, "src"), Size});
}

void Lowering::svmFill(Step &S) {
  const uint64_t Size = S.number("size");
  const ElementType Type = S.type("type");
  const std::string Pattern = readFillPattern(S, Type);
  enqueue(
      S, "clEnqueueSVMMemFill",
      {hostPointer(S, Size), Argument::bytes(Pattern), Pattern.size(), Size});
}

void Lowering::svmMap(Step &S) {
  const uint64_t Size = S.number("size");
  enqueue(S, "clEnqueueSVMMap",
          {blocking(S), S.flags(CL_MAP_READ | CL_MAP_WRITE),
           hostPointer(S, Size), Size});
}

void Lowering::svmUnmap(Step &S) {
  enqueue(S, "clEnqueueSVMUnmap", {hostPointer(S, 0)});
}

} // namespace ocltidy::verify
