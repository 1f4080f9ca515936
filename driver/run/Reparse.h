// Parses a file that is being edited, with its system headers from the cache.

#ifndef OPENCL_TIDY_DRIVER_RUN_REPARSE_H
#define OPENCL_TIDY_DRIVER_RUN_REPARSE_H

#include "checks/ir/Module.h"
#include "driver/project/CompileCommand.h"
#include "driver/run/Jobs.h"

namespace ocltidy::driver {

/// Whether reparse has seen this file.
bool isWarm(const CompileCommand &Command, Cache &Store);

/// Like parseFile, which it falls back to.
llvm::Expected<std::unique_ptr<ir::Module>>
reparse(const CompileCommand &Command, Cache &Store,
        const FileSystemPtr &Files);

} // namespace ocltidy::driver

#endif
