// Runs one plan on one device, from start to verdict.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_REPLAY_REPLAY_H
#define OPENCL_TIDY_RUNTIME_VERIFY_REPLAY_REPLAY_H

#include "runtime-verify/plan/Plan.h"
#include "runtime-verify/replay/Devices.h"

namespace ocltidy::verify {

Verdict replay(const Plan &Calls, Symptom Predicted, const Device &Target,
               const ChildOptions &Options);

} // namespace ocltidy::verify

#endif
