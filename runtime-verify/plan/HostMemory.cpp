// Tracks how far steps reach into host memory, and sizes it to match.

#include "runtime-verify/plan/HostMemory.h"

#include "runtime-verify/format/Limits.h"

#include <algorithm>
#include <cassert>

namespace ocltidy::verify {

Object &HostMemory::define(Step &S, Object::Kind Is) {
  assert((Is == Object::Kind::Host || Is == Object::Kind::Svm) &&
         "no other memory has a guard that grows");
  Object &Memory = Objects.define(S.text("id"), Is);
  Memory.Size = S.number("size");
  Memory.Type = S.type("type");
  Memory.Capacity =
      saturatingAdd(Memory.Size, std::max(S.number("guard", 0), MinimumGuard));
  Calls.account(Memory.Capacity);
  return Memory;
}

Argument HostMemory::pointer(Step &S, uint64_t Reach, Step::Key Key) {
  if (!S.has(Key))
    return Null;
  Object &Memory = Objects.hostMemory(S, Key);
  const uint64_t Offset = S.number(Key + "_offset", 0);
  const uint64_t End = saturatingAdd(Offset, Reach);
  if (End > Memory.Capacity) {
    if (Memory.Is == Object::Kind::Mapping)
      throw InputError("the step leaves the memory behind the mapping " +
                       inQuotes(Memory.Name));
    checkLimit(End, limits::AllocationBytes, "bytes in one allocation");
    Calls.account(End - Memory.Capacity);
    Memory.Capacity = End;
  }
  return {Memory.Handle, Offset};
}

void HostMemory::deferCapacity(const Object &Memory, size_t Index) {
  PendingSizes.push_back({&Memory, Calls.argumentOfLastCall(Index), 0});
}

void HostMemory::layGuard(const Object &Memory) {
  Calls.emit("layGuard", {{Memory.Handle, Memory.Size}, 0});
  PendingSizes.push_back({&Memory, Calls.argumentOfLastCall(1), Memory.Size});
}

void HostMemory::fillInSizes() {
  for (const auto &[Memory, Place, Less] : PendingSizes) {
    assert(Memory->Capacity >= Memory->Size + MinimumGuard &&
           "a guard never shrinks");
    Calls.fillIn(Place, Memory->Capacity - Less);
  }
  PendingSizes.clear();
}

} // namespace ocltidy::verify
