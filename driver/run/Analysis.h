// Links the parsed files, and analyses each with the slice that it needs.

#ifndef OPENCL_TIDY_DRIVER_RUN_ANALYSIS_H
#define OPENCL_TIDY_DRIVER_RUN_ANALYSIS_H

#include "driver/run/Lint.h"
#include "driver/run/Parsing.h"

namespace ocltidy::driver {

llvm::Error analyse(const ParsedProject &Project, const LintSettings &Settings,
                    JobRunner &Runner, Results &Run);

} // namespace ocltidy::driver

#endif
