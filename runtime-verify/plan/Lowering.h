// Lowers the steps of one run to calls. Private to plan/.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_PLAN_LOWERING_H
#define OPENCL_TIDY_RUNTIME_VERIFY_PLAN_LOWERING_H

#include "runtime-verify/format/Step.h"
#include "runtime-verify/plan/Plan.h"
#include "runtime-verify/plan/Programs.h"

#include <vector>

namespace ocltidy::verify {

/// Only the flagged run may make a call fail.
enum class RunKind : uint8_t { Flagged, Control };

/// Throws InputError, with the place of the step that is refused.
std::vector<Call> lowerRun(Plan &Whole, SharedSetup &Shared,
                           std::vector<Step> Steps, RunKind Which);

} // namespace ocltidy::verify

#endif
