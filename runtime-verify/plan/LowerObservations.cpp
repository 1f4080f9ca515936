// Brings data and guard bytes to the host, to be recorded.

#include "runtime-verify/plan/Lowering.h"

#include <algorithm>

namespace ocltidy::verify {

Slot Lowering::readBuffer(Slot Buffer, uint64_t Offset, uint64_t Size) {
  const Slot Copy = scratch(Size);
  emit("clEnqueueReadBuffer",
       {SideQueue, Buffer, CL_TRUE, Offset, Size, Copy, 0, Null, Null});
  return Copy;
}

Argument Lowering::fetch(const Object &Memory, uint64_t Offset, uint64_t Size) {
  if (Memory.Is == Kind::Host || Memory.Is == Kind::Mapping)
    return {Memory.Handle, Offset};

  if (Memory.Is == Kind::Svm) {
    const Slot Copy = scratch(Size);
    emit("clEnqueueSVMMemcpy", {SideQueue,
                                CL_TRUE,
                                Copy,
                                {Memory.Handle, Offset},
                                Size,
                                0,
                                Null,
                                Null});
    return Copy;
  }

  if (Memory.Is == Kind::Buffer &&
      (Memory.Flags & (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS)) == 0)
    return readBuffer(Memory.Handle, Offset, Size);

  // A copy on the device is allowed whatever the flags deny the host.
  const Slot Readable = Whole.addSlot("readable");
  emit("clCreateBuffer",
       {Context, CL_MEM_READ_WRITE, Memory.Size, Null, Argument::status()},
       Readable);
  account(Memory.Size);
  if (Memory.Is == Kind::Image)
    emit("clEnqueueCopyImageToBuffer",
         {SideQueue, Memory.Handle, Readable, asSizes({}),
          asSizes(Memory.Extent), 0, 0, Null, Null});
  else
    emit("clEnqueueCopyBuffer", {SideQueue, Memory.Handle, Readable, 0, 0,
                                 Memory.Size, 0, Null, Null});
  return readBuffer(Readable, Offset, Size);
}

void Lowering::observe(Step &S) {
  const Object &Memory =
      find(S.text("memory"),
           {Kind::Host, Kind::Svm, Kind::Mapping, Kind::Buffer, Kind::Image});
  const uint64_t Offset = S.number("offset", 0);
  const uint64_t Size =
      S.number("size", Memory.Size - std::min(Offset, Memory.Size));
  const uint64_t End =
      Memory.Is == Kind::Mapping ? Memory.Capacity : Memory.Size;
  if (Memory.Freed || saturatingAdd(Offset, Size) > End)
    throw InputError("'observe' must stay inside the live memory of " +
                     inQuotes(Memory.Name));
  Observed = saturatingAdd(Observed, Size);
  checkLimit(Observed, limits::ObservedBytes, "observed bytes");

  const std::string Label = S.text("label", Memory.Name);
  const ElementType Type = S.type("type", Memory.Type);
  if (Memory.Is != Kind::Host && Memory.Is != Kind::Mapping)
    drain();
  // Reading no bytes is an error, which would pass for the program's.
  const Argument Bytes = Size == 0 ? Null : fetch(Memory, Offset, Size);
  emit("sawData",
       {Argument::text(Label), Argument::text(Type.name()), Bytes, Size});
}

void Lowering::checkGuards() {
  for (const Object &Memory : Objects) {
    if (Memory.Missing || Memory.Is == Kind::Mapping ||
        Memory.Capacity == Memory.Size)
      continue;
    const uint64_t Start = Memory.Freed ? 0 : Memory.Size;
    const uint64_t Size = Memory.Capacity - Start;
    const std::string Where =
        Memory.Freed ? "in " + inQuotes(Memory.Name) + " after its life ended"
                     : "past the " + std::to_string(Memory.Size) +
                           " bytes of " + inQuotes(Memory.Name);
    const Argument Bytes = Memory.Is == Kind::Buffer
                               ? readBuffer(Memory.Parent, Start, Size)
                               : fetch(Memory, Start, Size);
    emit("sawGuard", {Argument::text(Where), Bytes, Size});
  }
}

} // namespace ocltidy::verify
