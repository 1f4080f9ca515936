// The steps that make a queue, order its commands or wait for them.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_PLAN_OPS_QUEUES_H
#define OPENCL_TIDY_RUNTIME_VERIFY_PLAN_OPS_QUEUES_H

#include "runtime-verify/plan/RunState.h"

namespace ocltidy::verify {

void lowerConnect(RunState &Run, Step &S);
void lowerContext(RunState &Run, Step &S);
void lowerQueue(RunState &Run, Step &S);
void lowerUserEvent(RunState &Run, Step &S);
void lowerSetEvent(RunState &Run, Step &S);
void lowerMarkerOrBarrier(RunState &Run, Step &S);
void lowerFinishOrFlush(RunState &Run, Step &S);
void lowerWait(RunState &Run, Step &S);

} // namespace ocltidy::verify

#endif
