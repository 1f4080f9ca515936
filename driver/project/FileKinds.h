// Tells sources, headers and kernels apart, and finds them in a folder.

#ifndef OPENCL_TIDY_DRIVER_PROJECT_FILEKINDS_H
#define OPENCL_TIDY_DRIVER_PROJECT_FILEKINDS_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace ocltidy::driver {

// Each goes by the file's extension.
bool isSource(llvm::StringRef File);
bool isHeader(llvm::StringRef File);
bool isKernel(llvm::StringRef File);

/// In order, without what is hidden or is CMake's own.
std::vector<std::string> filesUnder(llvm::StringRef Folder);

} // namespace ocltidy::driver

#endif
