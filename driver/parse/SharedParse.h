// Parses the leading includes that several files have in common just once. The
// process forks where the files begin to differ, so that each goes on from the
// parser's own memory, with no precompiled header to write, check and read.

#ifndef OPENCL_TIDY_DRIVER_PARSE_SHAREDPARSE_H
#define OPENCL_TIDY_DRIVER_PARSE_SHAREDPARSE_H

#include "checks/ir/Module.h"
#include "driver/project/CompileCommand.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace ocltidy::driver {

struct SharingFile {
  /// Without the definitions that no other file has.
  CompileCommand Command;
  /// Those, as `NAME` or `NAME=VALUE`.
  std::vector<std::string> OwnMacros;
};

struct SharedResult {
  size_t Index = 0;
  /// Null where the file has to be parsed alone, if only for its diagnostics.
  std::unique_ptr<ir::Module> Code;
};

/// The commands of \p Batch differ only in their files. Returns in one process
/// after another, for one file each.
SharedResult
parseTogether(llvm::ArrayRef<const SharingFile *> Batch,
              llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files);

} // namespace ocltidy::driver

#endif
