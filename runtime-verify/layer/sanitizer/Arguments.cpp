// Holds each kernel argument against the parameter that the driver has built.

#include "runtime-verify/layer/sanitizer/Checks.h"

#include <cinttypes>
#include <cstring>

namespace ocltidy::verify {

/// What \p Param takes, if \p C passes another kind of thing; else null.
static const char *findOtherKind(const Call &C, const KernelParameter &Param,
                                 const ObjectRef &Passed) {
  const auto *Memory = factsOf<MemoryFacts>(Passed);
  switch (Param.Takes) {
  case KernelParameter::Buffer:
    if (Passed ? !Memory || Memory->IsImage
               : C.handleArgument() &&
                     !looksLikeObject(C.handleArgument(), C.Arguments[0]))
      return "the address of a buffer";
    return nullptr;
  case KernelParameter::Image:
    return Passed && !(Memory && Memory->IsImage) ? "an image" : nullptr;
  case KernelParameter::Local:
    return C.get("arg_value") ? "a size of local memory and a null pointer"
                              : nullptr;
  case KernelParameter::Value:
    return Memory ? "a value" : nullptr;
  case KernelParameter::Sampler:
    return Memory ? "a sampler" : nullptr;
  case KernelParameter::Unknown:
    break;
  }
  return nullptr;
}

/// The integer that \p C passes for a `float` or a `double`, if its bits make
/// no sense as that: they are denormal or no number.
static std::optional<int64_t> findIntegerForReal(const Call &C,
                                                 const KernelParameter &Param) {
  constexpr int64_t Largest = 1 << 20;
  const auto *Value = C.get<const void *>("arg_value");
  int32_t Narrow = 0;
  int64_t Number = 0;
  if (!Value || Param.Takes != KernelParameter::Value ||
      C.get("arg_size") != Param.Size)
    return std::nullopt;
  if (Param.Type == "float")
    Number =
        *static_cast<int32_t *>(std::memcpy(&Narrow, Value, sizeof Narrow));
  else if (Param.Type == "double")
    std::memcpy(&Number, Value, sizeof Number);
  // 1 is also the smallest real, and -1 a common pattern of bits.
  return (Number > 1 && Number < Largest) || (Number < -1 && Number > -Largest)
             ? std::optional(Number)
             : std::nullopt;
}

void checkArgument(Call &C, Objects &Known, const ObjectRef &Kernel) {
  const Signature &Declared = signatureOf(C.Driver, Known, Kernel);
  const auto Index = C.get<cl_uint>("arg_index");
  if (Index >= Declared.Parameters.size() || !C.is(Api::clSetKernelArg))
    return;
  const KernelParameter &Param = Declared.Parameters[Index];
  const size_t Size = C.get("arg_size");
  const ObjectRef Passed = Known.find(C.handleArgument());
  const bool TakesHandle = Param.Takes == KernelParameter::Buffer ||
                           Param.Takes == KernelParameter::Image;
  const size_t Wanted = TakesHandle                             ? sizeof(cl_mem)
                        : Param.Takes == KernelParameter::Value ? Param.Size
                                                                : 0;
  if (const char *Kind = findOtherKind(C, Param, Passed))
    Report("kernel-arg", Symptom::State, *C.At, "%s takes %s, but gets %s%s",
           Declared.describe(Index).c_str(), Kind,
           Passed ? "a handle of another kind: " : "something else",
           Passed ? Passed->noun() : "")
        .about(Index)
        .note(Passed ? Passed->Made : nullptr, "that is created here")
        .publishFor(C);
  else if (Wanted && Size != Wanted)
    Report("kernel-arg", Symptom::State, *C.At,
           "%s has type '%s%s' and takes %zu bytes, but gets %zu",
           Declared.describe(Index).c_str(), Param.Type.c_str(),
           Param.Takes == KernelParameter::Buffer ? " *" : "", Wanted, Size)
        .about(Index)
        .publishFor(C);
  else if (const std::optional<int64_t> Number = findIntegerForReal(C, Param))
    Report("kernel-arg", Symptom::State, *C.At,
           "%s has type '%s', but gets the bits of the integer %" PRId64,
           Declared.describe(Index).c_str(), Param.Type.c_str(), *Number)
        .about(Index)
        .publish();
}

void noteArgument(const Call &C, Objects &Known, Padding &Buffers,
                  const ObjectRef &Kernel) {
  KernelFacts &Facts = *factsOf<KernelFacts>(Kernel);
  const auto Index = C.get<cl_uint>("arg_index");
  if (Index >= Facts.Arguments.size())
    return;
  if (C.is(Api::clSetKernelArgSVMPointer)) {
    Facts.Arguments[Index] = {
        .Set = C.At,
        .SvmBlock = Buffers.findSvm(C.get<const void *>("arg_value")).first};
    return;
  }
  ObjectRef Passed = Known.find(C.handleArgument());
  const bool IsMemory =
      factsOf<MemoryFacts>(Passed) &&
      Facts.Declared->Parameters[Index].Takes != KernelParameter::Value;
  Facts.Arguments[Index] = {C.At, IsMemory ? std::move(Passed) : nullptr};
}

} // namespace ocltidy::verify
