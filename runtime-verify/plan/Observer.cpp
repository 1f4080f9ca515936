// Plans the reads behind observations and the checks of guards.

#include "runtime-verify/plan/Observer.h"

#include "runtime-verify/format/Limits.h"
#include "runtime-verify/plan/Box.h"

#include <cassert>

namespace ocltidy::verify {

void Observer::account(uint64_t Size) {
  Observed = saturatingAdd(Observed, Size);
  checkLimit(Observed, limits::ObservedBytes, "observed bytes");
}

void Observer::recordData(const Object &Memory, uint64_t Offset, uint64_t Size,
                          const std::string &Label, const ElementType &Type) {
  if (Memory.Is != Object::Kind::Host && Memory.Is != Object::Kind::Mapping)
    Queue.drain();
  // Reading no bytes is an error, which would pass for the program's.
  const Argument Bytes = Size == 0 ? Null : fetch(Memory, Offset, Size);
  Calls.emit("sawData",
             {Argument::text(Label), Argument::text(Type.name()), Bytes, Size});
}

void Observer::recordGuards(const ObjectTable &Objects) {
  for (const Object &Memory : Objects.all()) {
    if (Memory.Missing || Memory.Is == Object::Kind::Mapping ||
        Memory.Capacity == Memory.Size)
      continue;
    const uint64_t Start = Memory.Freed ? 0 : Memory.Size;
    const uint64_t Size = Memory.Capacity - Start;
    const std::string Where =
        Memory.Freed ? "in " + inQuotes(Memory.Name) + " after its life ended"
                     : "past the " + std::to_string(Memory.Size) +
                           " bytes of " + inQuotes(Memory.Name);
    const Argument Bytes = Memory.Is == Object::Kind::Buffer
                               ? readBuffer(Memory.Parent, Start, Size)
                               : fetch(Memory, Start, Size);
    Calls.emit("sawGuard", {Argument::text(Where), Bytes, Size});
  }
}

Slot Observer::readBuffer(Slot Buffer, uint64_t Offset, uint64_t Size) {
  const Slot Copy = Calls.scratch(Size);
  Calls.emit("clEnqueueReadBuffer", {Queue.side(), Buffer, CL_TRUE, Offset,
                                     Size, Copy, 0, Null, Null});
  return Copy;
}

Argument Observer::fetch(const Object &Memory, uint64_t Offset, uint64_t Size) {
  assert(Size != 0 && saturatingAdd(Offset, Size) <= Memory.Capacity &&
         "the bytes must lie inside the memory");
  if (Memory.Is == Object::Kind::Host || Memory.Is == Object::Kind::Mapping)
    return {Memory.Handle, Offset};

  if (Memory.Is == Object::Kind::Svm) {
    const Slot Copy = Calls.scratch(Size);
    Calls.emit("clEnqueueSVMMemcpy", {Queue.side(),
                                      CL_TRUE,
                                      Copy,
                                      {Memory.Handle, Offset},
                                      Size,
                                      0,
                                      Null,
                                      Null});
    return Copy;
  }

  if (Memory.Is == Object::Kind::Buffer &&
      (Memory.Flags & (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS)) == 0)
    return readBuffer(Memory.Handle, Offset, Size);

  // A copy on the device is allowed whatever the flags deny the host.
  const Slot Readable = Calls.addSlot("readable");
  Calls.emit("clCreateBuffer",
             {Queue.context(), CL_MEM_READ_WRITE, Memory.Size, Null,
              Argument::status()},
             Readable);
  Calls.account(Memory.Size);
  if (Memory.Is == Object::Kind::Image)
    Calls.emit("clEnqueueCopyImageToBuffer",
               {Queue.side(), Memory.Handle, Readable, Memory.Shape.originOf(0),
                asSizes(Memory.Shape.extent()), 0, 0, Null, Null});
  else
    Calls.emit("clEnqueueCopyBuffer", {Queue.side(), Memory.Handle, Readable, 0,
                                       0, Memory.Size, 0, Null, Null});
  return readBuffer(Readable, Offset, Size);
}

} // namespace ocltidy::verify
