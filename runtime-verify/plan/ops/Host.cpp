// Allocates, fills and frees host memory and SVM, and enqueues commands on SVM.

#include "runtime-verify/plan/ops/Host.h"

#include "runtime-verify/format/Limits.h"
#include "runtime-verify/plan/Pattern.h"

#include <algorithm>

namespace ocltidy::verify {

void lowerHost(RunState &Run, Step &S) {
  const Object &Memory = Run.Host.define(S, Object::Kind::Host);
  const std::string Pattern = readPattern(S, Memory.Type, Memory.Size);
  Run.Calls.emit("allocate", {0}, Memory.Handle);
  Run.Host.deferCapacity(Memory, 0);
  Run.Calls.emit("repeatBytes",
                 {Memory.Handle, Memory.Size, Argument::bytes(Pattern),
                  Pattern.size(), 1, 1});
  Run.Host.layGuard(Memory);
}

void lowerSvm(RunState &Run, Step &S) {
  const Object &Memory = Run.Host.define(S, Object::Kind::Svm);
  const std::string Pattern = readPattern(S, Memory.Type, Memory.Size);
  // With a driver that has no SVM, the loader can hang in clSVMAlloc.
  Run.Calls.emit("requireSvm", {Slot::Device});
  Run.Calls.call("clSVMAlloc",
                 {Run.Queue.context(), S.flags(CL_MEM_READ_WRITE), 0, 0},
                 Memory.Handle);
  Run.Host.deferCapacity(Memory, 2);
  if (Memory.Missing)
    return;
  // Coarse-grained SVM is the host's to touch only while it is mapped.
  Run.Calls.emit("clEnqueueSVMMap", {Run.Queue.side(), CL_TRUE, CL_MAP_WRITE,
                                     Memory.Handle, 0, 0, Null, Null});
  Run.Host.deferCapacity(Memory, 4);
  Run.Calls.emit("repeatBytes",
                 {Memory.Handle, Memory.Size, Argument::bytes(Pattern),
                  Pattern.size(), 1, 1});
  Run.Host.layGuard(Memory);
  Run.Calls.emit("clEnqueueSVMUnmap",
                 {Run.Queue.side(), Memory.Handle, 0, Null, Null});
  Run.Calls.emit("clFinish", {Run.Queue.side()});
}

void lowerSet(RunState &Run, Step &S) {
  const Object &Memory = Run.Objects.hostMemory(S, "host");
  const uint64_t Offset = S.number("host_offset", 0);
  const uint64_t Size =
      S.number("size", Memory.Size - std::min(Offset, Memory.Size));
  // Stores into a guard would be a symptom that no device had any part in.
  const uint64_t End =
      Memory.Is == Object::Kind::Mapping ? Memory.Capacity : Memory.Size;
  if (Memory.Freed || saturatingAdd(Offset, Size) > End)
    throw InputError("'set' must stay inside the live memory of " +
                     inQuotes(Memory.Name));

  const ElementType Type = S.type("type", Memory.Type);
  const uint64_t Stride = S.number("stride", Type.size());
  if (Stride < Type.size())
    throw InputError("'stride' is less than one element");
  checkLimit(Stride, limits::AllocationBytes, "bytes of stride");
  const std::string Pattern = readPattern(S, Type, Size);
  Run.Calls.emit("repeatBytes", {{Memory.Handle, Offset},
                                 Size,
                                 Argument::bytes(Pattern),
                                 Pattern.size(),
                                 Type.size(),
                                 Stride});
}

void lowerFree(RunState &Run, Step &S) {
  Object &Memory = Run.Objects.find(S, "host", {Object::Kind::Host});
  Memory.Freed = true;
  Run.Calls.emit("layGuard", {Memory.Handle, Memory.Size});
}

void lowerSvmCopy(RunState &Run, Step &S) {
  const uint64_t Size = S.number("size");
  Run.Queue.enqueue(S, "clEnqueueSVMMemcpy",
                    {Run.Queue.blocking(S), Run.Host.pointer(S, Size, "dst"),
                     Run.Host.pointer(S, Size, "src"), Size});
}

void lowerSvmFill(RunState &Run, Step &S) {
  const uint64_t Size = S.number("size");
  const ElementType Type = S.type("type");
  const std::string Pattern = readFillPattern(S, Type);
  Run.Queue.enqueue(S, "clEnqueueSVMMemFill",
                    {Run.Host.pointer(S, Size), Argument::bytes(Pattern),
                     Pattern.size(), Size});
}

void lowerSvmMap(RunState &Run, Step &S) {
  const uint64_t Size = S.number("size");
  Run.Queue.enqueue(S, "clEnqueueSVMMap",
                    {Run.Queue.blocking(S), S.flags(CL_MAP_READ | CL_MAP_WRITE),
                     Run.Host.pointer(S, Size), Size});
}

void lowerSvmUnmap(RunState &Run, Step &S) {
  Run.Queue.enqueue(S, "clEnqueueSVMUnmap", {Run.Host.pointer(S, 0)});
}

} // namespace ocltidy::verify
