// Lets code that was written for other systems' OpenCL headers parse here.

#ifndef OPENCL_TIDY_DRIVER_PARSE_HEADERALIASES_H
#define OPENCL_TIDY_DRIVER_PARSE_HEADERALIASES_H

#include "llvm/Support/VirtualFileSystem.h"

namespace ocltidy::driver {

/// To be searched after all other folders, so that a real header wins.
inline constexpr llvm::StringLiteral AliasDirectory = "/<opencl-tidy>/include";

/// In that folder. It declares the global nullptr_t that GCC's <stddef.h> has.
inline constexpr llvm::StringLiteral NullPointerHeader = "global-nullptr-t.h";

/// \p Files, with backslashes taken as slashes, and with AliasDirectory.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
withHeaderAliases(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files);

} // namespace ocltidy::driver

#endif
