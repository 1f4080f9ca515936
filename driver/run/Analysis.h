// Links the parsed files, and analyses each with the slice that it needs.

#ifndef OPENCL_TIDY_DRIVER_RUN_ANALYSIS_H
#define OPENCL_TIDY_DRIVER_RUN_ANALYSIS_H

#include "driver/run/Lint.h"
#include "driver/run/Parsing.h"

namespace ocltidy::driver {

/// Unless \p Linked, each unit is a program of its own.
llvm::Error analyse(const ParsedProject &Project, bool Linked,
                    const LintSettings &Settings, JobRunner &Runner,
                    Results &Run);

} // namespace ocltidy::driver

#endif
