// Writes findings and their fixes as clang-apply-replacements reads them.

#ifndef OPENCL_TIDY_DRIVER_RUN_FIXFILE_H
#define OPENCL_TIDY_DRIVER_RUN_FIXFILE_H

#include "driver/report/Results.h"
#include "driver/support/Sources.h"

namespace ocltidy::driver {

/// Of fixes that overlap, it has those that --fix would apply.
llvm::Error exportFixes(llvm::StringRef Path, const Results &Run,
                        Sources &Files);

} // namespace ocltidy::driver

#endif
