// Hides the findings that a NOLINT comment is about.

#ifndef OPENCL_TIDY_DRIVER_RUN_NOLINT_H
#define OPENCL_TIDY_DRIVER_RUN_NOLINT_H

#include "driver/report/Results.h"
#include "driver/support/Sources.h"

namespace ocltidy::driver {

/// Removes the findings that a comment suppresses, and counts them.
void applyNoLint(Results &Run, Sources &Files);

} // namespace ocltidy::driver

#endif
