// What a kernel's text shows of any launch, with all that it calls.

#ifndef OPENCL_TIDY_CHECKS_BINDING_KERNELSUMMARY_H
#define OPENCL_TIDY_CHECKS_BINDING_KERNELSUMMARY_H

#include "checks/program/Program.h"

namespace ocltidy::binding {

/// What may happen to the memory or image that a parameter refers to.
struct ParameterUse {
  bool Reads = false, Writes = false;
};

struct KernelSummary {
  llvm::SmallVector<ParameterUse> Parameters;
  /// One bit for each dimension in which the kernel asks for an id.
  unsigned IdsUsed = 0;
  /// It asks for a local or a group's id.
  bool UsesGroups = false;
  /// Work-items leave a mark even where they all do the same, as by an atomic.
  bool CountsItems = false;
  /// A macro of unknown value could change what it does.
  bool IsUncertain = false;
};

KernelSummary summariseKernel(const program::Program &Code,
                              const program::FunctionInfo &Kernel,
                              bool IsUncertain);

} // namespace ocltidy::binding

#endif
