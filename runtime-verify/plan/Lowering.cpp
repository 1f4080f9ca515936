// The table of operations, and what lowering every one of them needs.

#include "runtime-verify/plan/Lowering.h"

#include <algorithm>
#include <array>

namespace ocltidy::verify {

std::vector<Call> Lowering::lower(std::vector<Step> Steps) {
  for (Step &S : Steps)
    if (S.isText("op") && S.text("op") == "release" && S.isText("object"))
      ++ReleaseCounts[S.text("object")];

  Context = Shared.context();
  openQueues();
  for (Step &S : Steps) {
    try {
      lowerStep(S);
    } catch (const InputError &Error) {
      throw InputError(S.Where + ": " + Error.what());
    }
  }
  Injecting = false;
  drain();
  sizeHostMemory();
  checkGuards();
  return std::move(Calls);
}

void Lowering::lowerStep(Step &S) {
  using L = Lowering;
  static const std::map<std::string_view, void (L::*)(Step &)> Operations{
      {"host", &L::host},
      {"svm", &L::svm},
      {"set", &L::set},
      {"free", &L::free},
      {"buffer", &L::buffer},
      {"sub-buffer", &L::subBuffer},
      {"image", &L::image},
      {"sampler", &L::sampler},
      {"read", &L::transfer},
      {"write", &L::transfer},
      {"copy", &L::copy},
      {"fill", &L::fill},
      {"map", &L::map},
      {"unmap", &L::unmap},
      {"read-rect", &L::transferRect},
      {"write-rect", &L::transferRect},
      {"copy-rect", &L::copyRect},
      {"read-image", &L::transferImage},
      {"write-image", &L::transferImage},
      {"copy-image", &L::copyImage},
      {"copy-image-to-buffer", &L::copyImageToBuffer},
      {"copy-buffer-to-image", &L::copyBufferToImage},
      {"fill-image", &L::fillImage},
      {"map-image", &L::mapImage},
      {"svm-copy", &L::svmCopy},
      {"svm-fill", &L::svmFill},
      {"svm-map", &L::svmMap},
      {"svm-unmap", &L::svmUnmap},
      {"launch", &L::launch},
      {"marker", &L::marker},
      {"barrier", &L::marker},
      {"kernel", &L::kernel},
      {"set-arg", &L::setArg},
      {"use-local", &L::useLocal},
      {"finish", &L::finish},
      {"flush", &L::finish},
      {"wait", &L::wait},
      {"retain", &L::changeReferences},
      {"release", &L::changeReferences},
      {"info", &L::info},
      {"build", &L::build},
      {"connect", &L::connect},
      {"observe", &L::observe},
      {"state", &L::state}};

  Op = S.text("op");
  const auto Found = Operations.find(Op);
  if (Found == Operations.end())
    throw InputError("unknown op " + inQuotes(Op));
  Injecting = S.boolean("inject", false);
  if (Injecting && !MayInject)
    throw InputError("only a flagged step can have 'inject'");

  const auto First = static_cast<std::ptrdiff_t>(Calls.size());
  (this->*Found->second)(S);
  S.rejectUnreadKeys();
  if (Injecting &&
      std::ranges::none_of(Calls.begin() + First, Calls.end(), &Call::Injected))
    throw InputError(inQuotes(Op) + " makes no call that could fail");
}

void Lowering::emit(std::string Function, Arguments Args, Slot Result) {
  Calls.push_back({std::move(Function), std::move(Args), Result});
}

void Lowering::call(std::string Function, Arguments Args, Slot Result,
                    size_t Spoiled) {
  if (Injecting)
    Args.at(Spoiled) = 0;
  Calls.push_back({std::move(Function), std::move(Args), Result, Injecting});
}

Object &Lowering::define(const std::string &Name, Kind Is) {
  if (std::ranges::find(Objects, Name, &Object::Name) != Objects.end())
    throw InputError(inQuotes(Name) + " is already defined");
  return Objects.emplace_back(Object{.Is = Is,
                                     .Name = Name,
                                     .Handle = Whole.addSlot(Name),
                                     .Missing = Injecting});
}

Object &Lowering::find(const std::string &Name,
                       std::initializer_list<Kind> Kinds) {
  static constexpr std::array<const char *, 8> KindNames{
      "host memory", "SVM",       "a mapping", "a buffer",
      "an image",    "a sampler", "a kernel",  "an event"};

  const auto Found = std::ranges::find(Objects, Name, &Object::Name);
  if (Found == Objects.end())
    throw InputError(inQuotes(Name) + " is not defined");
  if (std::ranges::find(Kinds, Found->Is) == Kinds.end())
    throw InputError(inQuotes(Name) + " is " +
                     KindNames[static_cast<size_t>(Found->Is)] + ", which " +
                     inQuotes(Op) + " cannot take here");
  return *Found;
}

Object &Lowering::memObject(Step &S, Step::Key Key) {
  return find(S.text(Key), {Kind::Buffer, Kind::Image});
}

void Lowering::account(uint64_t Bytes) {
  checkLimit(Bytes, limits::AllocationBytes, "bytes in one allocation");
  Allocated += Bytes;
  checkLimit(Allocated, limits::RunBytes, "bytes allocated in one run");
}

Slot Lowering::scratch(uint64_t Size) {
  account(Size);
  const Slot Memory = Whole.addSlot("scratch");
  emit("allocate", {Size}, Memory);
  return Memory;
}

void Lowering::openQueues() {
  const auto Open = [&](const char *Name) {
    const Slot Made = Whole.addSlot(Name);
    emit("clCreateCommandQueue",
         {Context, Slot::Device, CL_QUEUE_PROFILING_ENABLE, Argument::status()},
         Made);
    return Made;
  };
  Queue = Open("queue");
  SideQueue = Open("side_queue");
}

} // namespace ocltidy::verify
