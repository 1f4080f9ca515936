// --init: the configuration that opencl-clangd and clang-tidy need.

#ifndef OPENCL_TIDY_DRIVER_SETUP_INIT_H
#define OPENCL_TIDY_DRIVER_SETUP_INIT_H

#include "llvm/Support/Error.h"

namespace ocltidy::driver {

/// Creates .clangd and .clang-tidy in \p Directory, or adds to them. Writes
/// neither when one of them cannot be understood.
llvm::Error initProject(llvm::StringRef Directory);

} // namespace ocltidy::driver

#endif
