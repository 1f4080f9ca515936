// What identifies a finding while the code around it changes.

#ifndef OPENCL_TIDY_DRIVER_REPORT_FINGERPRINT_H
#define OPENCL_TIDY_DRIVER_REPORT_FINGERPRINT_H

#include "driver/report/Results.h"
#include "driver/support/Sources.h"
#include "suppress/Anchor.h"

namespace ocltidy::driver {

/// With its code in UTF-8, as JSON needs it.
suppress::Anchor anchorOf(const Finding &F, Sources &Files);

/// Gives each finding a Fingerprint of its own.
void assignFingerprints(Results &Run, Sources &Files);

} // namespace ocltidy::driver

#endif
