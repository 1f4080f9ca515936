// Appends calls to a run, and spoils the one that is to fail.

#include "runtime-verify/plan/Emitter.h"

#include "runtime-verify/format/Limits.h"
#include "runtime-verify/format/Step.h"
#include "spec/Requirements.h"

#include <cassert>
#include <map>

namespace ocltidy::verify {

static void replace(const std::string &Function, Arguments &Args,
                    const WrongArgument &Wrong) {
  static const std::map<std::string_view, std::string_view> Parameters{
#define FUNCTION(Name, Arity, Operation, Parameters) {#Name, Parameters},
#include "spec/Functions.def"
  };
  Argument *Target = nullptr;
  size_t Index = 0;
  spec::forEachWord(Parameters.at(Function), [&](std::string_view Name) {
    if (Name == Wrong.Parameter)
      Target = &Args.at(Index);
    ++Index;
  });
  if (!Target)
    throw InputError(Function + " has no parameter " +
                     inQuotes(Wrong.Parameter));
  // Another size or address could take the driver past every guard.
  const std::string &Name = Wrong.Parameter;
  if (Wrong.Value != 0 && !Name.ends_with("flags") && !Name.ends_with("type") &&
      Name != "param_name" &&
      !(Name == "properties" && Target->Is == Argument::Kind::Number))
    throw InputError(inQuotes(Name) + " can only be given the value 0");
  *Target = Wrong.Value;
}

void Emitter::beginStep(bool Inject, std::optional<WrongArgument> Given) {
  assert(!Injecting && "the last step has not ended");
  Injecting = Inject || Given;
  Wrong = std::move(Given);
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
    if (Wrong)
      replace(Function, Args, *Wrong);
    else
      Args[Spoiled] = 0;
    Injected = true;
  }
  Calls.push_back(
      {std::move(Function), std::move(Args), Result, Injecting && !Wrong});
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
