// Judges a finding by the arguments and the status of a real call.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_LAYER_REALVALUES_H
#define OPENCL_TIDY_RUNTIME_VERIFY_LAYER_REALVALUES_H

#include "runtime-verify/layer/Sites.h"

namespace ocltidy::verify {

/// \p C has returned, and is the mistake or the focus of a finding.
void judgeRealValues(const Call &C, const Hit &H);

} // namespace ocltidy::verify

#endif
