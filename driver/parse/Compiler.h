// Sets Clang up to read what another compiler's command line describes.

#ifndef OPENCL_TIDY_DRIVER_PARSE_COMPILER_H
#define OPENCL_TIDY_DRIVER_PARSE_COMPILER_H

#include "driver/parse/Leniency.h"
#include "clang/Frontend/CompilerInstance.h"

namespace ocltidy::driver {

/// Null if the command line makes no sense. Errors go to \p Complaints, and
/// what might get past them to \p Lenient, whose remedies are applied.
std::unique_ptr<clang::CompilerInstance>
prepareCompiler(std::vector<std::string> CommandLine,
                const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Files,
                llvm::raw_ostream &Complaints, Remedies &Lenient);

} // namespace ocltidy::driver

#endif
