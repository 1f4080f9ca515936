// Host memory and SVM: their contents, and guards that grow to cover each use.

#include "runtime-verify/plan/Lowering.h"

#include <algorithm>

namespace ocltidy::verify {

Object &Lowering::defineHostMemory(Step &S, Kind Is) {
  Object &Memory = define(S.text("id"), Is);
  Memory.Size = S.number("size");
  Memory.Type = S.type("type");
  Memory.Capacity =
      saturatingAdd(Memory.Size, std::max(S.number("guard", 0), MinimumGuard));
  account(Memory.Capacity);
  return Memory;
}

void Lowering::host(Step &S) {
  const Object &Memory = defineHostMemory(S, Kind::Host);
  const std::string Pattern = readPattern(S, Memory.Type, Memory.Size);
  PendingSizes.push_back({&Memory, Calls.size(), 0, 0});
  emit("allocate", {0}, Memory.Handle);
  emit("repeatBytes", {Memory.Handle, Memory.Size, Argument::bytes(Pattern),
                       Pattern.size(), 1, 1});
  PendingSizes.push_back({&Memory, Calls.size(), 1, Memory.Size});
  emit("layGuard", {{Memory.Handle, Memory.Size}, 0});
}

void Lowering::svm(Step &S) {
  const Object &Memory = defineHostMemory(S, Kind::Svm);
  const std::string Pattern = readPattern(S, Memory.Type, Memory.Size);
  // With a driver that has no SVM, the loader can hang in clSVMAlloc.
  emit("requireSvm", {Slot::Device});
  PendingSizes.push_back({&Memory, Calls.size(), 2, 0});
  call("clSVMAlloc", {Context, S.flags(CL_MEM_READ_WRITE), 0, 0},
       Memory.Handle);
  if (Memory.Missing)
    return;
  // Coarse-grained SVM is the host's to touch only while it is mapped.
  PendingSizes.push_back({&Memory, Calls.size(), 4, 0});
  emit("clEnqueueSVMMap",
       {SideQueue, CL_TRUE, CL_MAP_WRITE, Memory.Handle, 0, 0, Null, Null});
  emit("repeatBytes", {Memory.Handle, Memory.Size, Argument::bytes(Pattern),
                       Pattern.size(), 1, 1});
  PendingSizes.push_back({&Memory, Calls.size(), 1, Memory.Size});
  emit("layGuard", {{Memory.Handle, Memory.Size}, 0});
  emit("clEnqueueSVMUnmap", {SideQueue, Memory.Handle, 0, Null, Null});
  emit("clFinish", {SideQueue});
}

void Lowering::set(Step &S) {
  const Object &Memory =
      find(S.text("host"), {Kind::Host, Kind::Svm, Kind::Mapping});
  const uint64_t Offset = S.number("host_offset", 0);
  const uint64_t Size =
      S.number("size", Memory.Size - std::min(Offset, Memory.Size));
  // Stores into a guard would be a symptom that no device had any part in.
  const uint64_t End =
      Memory.Is == Kind::Mapping ? Memory.Capacity : Memory.Size;
  if (Memory.Freed || saturatingAdd(Offset, Size) > End)
    throw InputError("'set' must stay inside the live memory of " +
                     inQuotes(Memory.Name));

  const ElementType Type = S.type("type", Memory.Type);
  const uint64_t Stride = S.number("stride", Type.size());
  if (Stride < Type.size())
    throw InputError("'stride' is less than one element");
  checkLimit(Stride, limits::AllocationBytes, "bytes of stride");
  const std::string Pattern = readPattern(S, Type, Size);
  emit("repeatBytes", {{Memory.Handle, Offset},
                       Size,
                       Argument::bytes(Pattern),
                       Pattern.size(),
                       Type.size(),
                       Stride});
}

void Lowering::free(Step &S) {
  Object &Memory = find(S.text("host"), {Kind::Host});
  Memory.Freed = true;
  emit("layGuard", {Memory.Handle, Memory.Size});
}

Argument Lowering::hostPointer(Step &S, uint64_t Reach, Step::Key Key) {
  if (!S.has(Key))
    return Null;
  Object &Memory = find(S.text(Key), {Kind::Host, Kind::Svm, Kind::Mapping});
  const uint64_t Offset = S.number(Key + "_offset", 0);
  const uint64_t End = saturatingAdd(Offset, Reach);
  if (End > Memory.Capacity) {
    if (Memory.Is == Kind::Mapping)
      throw InputError("the step leaves the memory behind the mapping " +
                       inQuotes(Memory.Name));
    checkLimit(End, limits::AllocationBytes, "bytes in one allocation");
    account(End - Memory.Capacity);
    Memory.Capacity = End;
  }
  return {Memory.Handle, Offset};
}

void Lowering::sizeHostMemory() {
  for (const PendingSize &P : PendingSizes)
    Calls[P.Call].Arguments[P.Argument] = P.Memory->Capacity - P.Less;
}

} // namespace ocltidy::verify
