// Gives the findings their verdicts, from replays and from a real run.

#ifndef OPENCL_TIDY_DRIVER_RUN_VERIFY_H
#define OPENCL_TIDY_DRIVER_RUN_VERIFY_H

#include "driver/project/Project.h"
#include "driver/report/Results.h"
#include "driver/support/Sources.h"

namespace ocltidy::driver {

/// Replays each finding that has no verdict, or that a run has not reached. \p
/// Device may be empty.
llvm::Error replay(Results &Run, llvm::StringRef Device);

/// Runs \p Command, gives each finding the run's verdict, and adds what only
/// the run found.
llvm::Error verifyWith(Results &Run, const Project &Input,
                       llvm::ArrayRef<std::string> Command, Sources &Files);

} // namespace ocltidy::driver

#endif
