// The parameters of a kernel, as the driver has built it.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_LAYER_SHADOW_SIGNATURE_H
#define OPENCL_TIDY_RUNTIME_VERIFY_LAYER_SHADOW_SIGNATURE_H

#include "runtime-verify/layer/shadow/Objects.h"

namespace ocltidy::verify {

struct KernelParameter {
  enum Kind : uint8_t { Unknown, Buffer, Local, Image, Sampler, Value };

  Kind Takes = Unknown;
  std::string Name;
  /// Of the value, or of what a pointer points to.
  std::string Type;
  /// Of Type; 0 if unknown.
  size_t Size = 0;
  bool IsScalar = false;
  bool MayBeWritten = true;
  /// The kernel's own text has a store through it, or declares it write-only.
  bool IsWritten = false;
};

struct Signature {
  std::string Name;
  std::vector<KernelParameter> Parameters;

  /// Such as "argument 1 ('out') of kernel 'blur'".
  std::string describe(size_t Index) const;
};

/// Makes a call that builds or compiles, so that its kernels will tell their
/// parameters, or one that asks for the options, which hides that.
void invokeWithArgumentInfo(Call &C, Objects &Known);

/// Fills in KernelFacts::Declared, if that is still null.
const Signature &signatureOf(const cl_icd_dispatch &Driver, Objects &Known,
                             const ObjectRef &Kernel);

} // namespace ocltidy::verify

#endif
