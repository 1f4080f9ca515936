// What a function of OpenCL does, as far as checks tell functions apart.

#ifndef OPENCL_TIDY_SPEC_OPERATION_H
#define OPENCL_TIDY_SPEC_OPERATION_H

#include <cstdint>

namespace ocltidy::spec {

enum class Operation : uint8_t {
  Other,
  CreateQueue,
  CreateBuffer,
  CreateSubBuffer,
  CreateImage,
  CreateProgram,
  BuildProgram,
  CreateKernel,
  CreateAllKernels,
  SvmAlloc,
  SvmFree,
  SetArg,
  SetArgSvm,
  Launch,
  Read,
  Write,
  Copy,
  Fill,
  Map,
  Unmap,
  SvmMap,
  SvmFill,
  SvmCopy,
  Finish,
  Wait,
  Query,
  Retain,
  Release,
  /// The bindings: a wrapper takes over a handle.
  Adopt,
  /// The bindings: a functor sets all arguments and launches.
  Invoke,
};

} // namespace ocltidy::spec

#endif
