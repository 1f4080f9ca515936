// Turns a command for cl.exe or clang-cl into one for this machine, which has
// none of Microsoft's headers.

#ifndef OPENCL_TIDY_DRIVER_PROJECT_WINDOWSCOMMAND_H
#define OPENCL_TIDY_DRIVER_PROJECT_WINDOWSCOMMAND_H

#include "driver/project/CompileCommand.h"

namespace ocltidy::driver {

/// Splits \p Line as Windows does.
std::vector<std::string> splitWindowsLine(llvm::StringRef Line);

bool isWindowsCommand(llvm::ArrayRef<std::string> Line);

/// \p Directory and \p File are as the database has them. If they are Windows
/// paths, the file is looked for in \p Home, the database's folder, and the
/// folders above it.
llvm::Error translateWindowsCommand(llvm::ArrayRef<std::string> Line,
                                    llvm::StringRef Directory,
                                    llvm::StringRef File, llvm::StringRef Home,
                                    CompileCommand &Into);

} // namespace ocltidy::driver

#endif
