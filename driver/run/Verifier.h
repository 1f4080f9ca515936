// Starts opencl-verify. It is a program of its own because OpenCL drivers load
// their own LLVM.

#ifndef OPENCL_TIDY_DRIVER_RUN_VERIFIER_H
#define OPENCL_TIDY_DRIVER_RUN_VERIFIER_H

#include "driver/report/Results.h"

namespace ocltidy::driver {

// Each returns the verifier's report, whose findings start with those given,
// each with a verdict.

/// \p Device may be empty.
llvm::Expected<llvm::json::Object>
askForReplays(llvm::ArrayRef<ReportedFinding *> Findings,
              llvm::StringRef Device);
/// The command's output goes to standard error.
llvm::Expected<llvm::json::Object>
askForRun(llvm::ArrayRef<ReportedFinding *> Findings,
          llvm::ArrayRef<std::string> Command);

} // namespace ocltidy::driver

#endif
