// Appends calls to a run, and spoils the one that is to fail.

#include "runtime-verify/plan/Emitter.h"

#include "runtime-verify/format/Limits.h"

#include <cassert>

namespace ocltidy::verify {

void Emitter::beginStep(bool Inject) {
  assert(!Injecting && "the last step has not ended");
  Injecting = Inject;
  Injected = false;
}

void Emitter::emit(std::string Function, Arguments Args, Slot Result) {
  Calls.push_back({std::move(Function), std::move(Args), Result});
}

void Emitter::call(std::string Function, Arguments Args, Slot Result,
                   size_t Spoiled) {
  assert(Spoiled < Args.size() && "the call has no such argument");
  if (Injecting) {
    assert(!Injected && "a step stands for one call");
    Args[Spoiled] = 0;
    Injected = true;
  }
  Calls.push_back({std::move(Function), std::move(Args), Result, Injecting});
}

void Emitter::account(uint64_t Bytes) {
  checkLimit(Bytes, limits::AllocationBytes, "bytes in one allocation");
  Allocated += Bytes;
  checkLimit(Allocated, limits::RunBytes, "bytes allocated in one run");
}

Slot Emitter::scratch(uint64_t Size) {
  account(Size);
  const Slot Memory = addSlot("scratch");
  emit("allocate", {Size}, Memory);
  return Memory;
}

Emitter::ArgumentPlace Emitter::argumentOfLastCall(size_t Index) const {
  assert(!Calls.empty() && Index < Calls.back().Arguments.size() &&
         "no such argument was emitted");
  return {Calls.size() - 1, Index};
}

void Emitter::fillIn(ArgumentPlace Place, uint64_t Number) {
  Argument &Target = Calls[Place.CallIndex].Arguments[Place.ArgumentIndex];
  assert(Target.Is == Argument::Kind::Number && Target.Number == 0 &&
         "the argument has a value already");
  Target = Number;
}

} // namespace ocltidy::verify
