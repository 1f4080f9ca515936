// Decides a verdict by comparing what the control and the flagged calls did.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_REPLAY_JUDGE_H
#define OPENCL_TIDY_RUNTIME_VERIFY_REPLAY_JUDGE_H

#include "runtime-verify/format/Verdict.h"
#include "runtime-verify/replay/Child.h"

namespace ocltidy::verify {

/// \p Replay is a child that ran execute(). \p Predicted only picks among the
/// symptoms that appeared.
Verdict judge(const ChildResult &Replay, Symptom Predicted);

} // namespace ocltidy::verify

#endif
