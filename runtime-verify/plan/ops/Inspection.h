// The steps that count references, query objects and observe memory.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_PLAN_OPS_INSPECTION_H
#define OPENCL_TIDY_RUNTIME_VERIFY_PLAN_OPS_INSPECTION_H

#include "runtime-verify/plan/RunState.h"

namespace ocltidy::verify {

void lowerRetainOrRelease(RunState &Run, Step &S);
void lowerInfo(RunState &Run, Step &S);
void lowerState(RunState &Run, Step &S);
void lowerObserve(RunState &Run, Step &S);

} // namespace ocltidy::verify

#endif
