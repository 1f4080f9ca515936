// Applies the findings' fixes to the files.

#ifndef OPENCL_TIDY_DRIVER_RUN_FIX_H
#define OPENCL_TIDY_DRIVER_RUN_FIX_H

#include "driver/report/Results.h"
#include "driver/support/Sources.h"
#include "llvm/Support/Chrono.h"

namespace ocltidy::driver {

/// Applies each fix whole or not at all, and returns how many it applied. A
/// file that was saved after \p RunStart is left alone, and is a failure.
size_t applyFixes(Results &Run, Sources &Files,
                  llvm::sys::TimePoint<> RunStart);

} // namespace ocltidy::driver

#endif
