// Writes the steps that set a kernel's arguments.

#ifndef OPENCL_TIDY_CHECKS_WITNESS_ARGUMENTS_H
#define OPENCL_TIDY_CHECKS_WITNESS_ARGUMENTS_H

#include "checks/witness/Run.h"

namespace ocltidy::witness {

/// Passes exactly what the program does, whatever the kernel expects.
void setAsGiven(Run &Out, llvm::StringRef Kernel, int64_t Index,
                const Event &SetArg);
/// Passes the same number as the scalar or vector \p Ty.
void setAsDeclared(Run &Out, llvm::StringRef Kernel, int64_t Index,
                   const Event *SetArg, const ir::Type &Ty);

/// Sets parameter \p Index for \p Launch; \p SetArg may be null.
void setArgument(Run &Out, llvm::StringRef Kernel, const Event &Launch,
                 unsigned Index, const Event *SetArg, const Range &Shape);
Step &addArgument(Run &Out, llvm::StringRef Kernel, int64_t Index,
                  const Event *SetArg = nullptr);

} // namespace ocltidy::witness

#endif
