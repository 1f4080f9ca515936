// Replaces a file in one step, so that nobody ever sees half of it.

#ifndef OPENCL_TIDY_DRIVER_SUPPORT_ATOMICFILE_H
#define OPENCL_TIDY_DRIVER_SUPPORT_ATOMICFILE_H

#include "llvm/ADT/StringRef.h"
#include <system_error>

namespace ocltidy::driver {

/// An existing file keeps its permissions and, where that is allowed, its
/// owner. On failure it keeps its content too.
std::error_code writeAtomically(llvm::StringRef Path, llvm::StringRef Content);

/// Renaming would replace such a file all the same, so callers ask first.
bool isReadOnly(llvm::StringRef Path);

} // namespace ocltidy::driver

#endif
