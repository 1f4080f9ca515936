// A file's prefix is a header that includes just the system headers that the
// file does, under the same macros. Precompiled, it spares nearly all of the
// parse after an edit, whether of the file or of one of the project's headers.

#ifndef OPENCL_TIDY_DRIVER_PARSE_PREFIX_H
#define OPENCL_TIDY_DRIVER_PARSE_PREFIX_H

#include "driver/parse/Parser.h"
#include "driver/project/CompileCommand.h"

namespace ocltidy::driver {

/// Preprocesses the file. Empty if its system headers cannot be taken apart
/// from it.
std::string findPrefix(const CompileCommand &Command,
                       llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files);

/// Empty if the prefix does not compile. The result suits any file with the
/// same flags and extension.
std::string precompile(CompileCommand Command, llvm::StringRef Prefix,
                       llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files);

struct PrefixedParse {
  /// Null unless it parses and has that prefix.
  std::unique_ptr<ir::Module> Code;
  bool HasOtherPrefix = false;
};

PrefixedParse
parseWithPrefix(const CompileCommand &Command, llvm::StringRef Prefix,
                const std::string &Precompiled,
                llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files);

} // namespace ocltidy::driver

#endif
