// Has opencl-verify replay the findings on a device.

#ifndef OPENCL_TIDY_DRIVER_RUN_VERIFY_H
#define OPENCL_TIDY_DRIVER_RUN_VERIFY_H

#include "driver/report/Results.h"

namespace ocltidy::driver {

/// Fills in each finding's Verification. \p Device may be empty.
llvm::Error verify(Results &Run, llvm::StringRef Device);

} // namespace ocltidy::driver

#endif
