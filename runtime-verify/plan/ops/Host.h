// The steps that work on host memory and SVM.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_PLAN_OPS_HOST_H
#define OPENCL_TIDY_RUNTIME_VERIFY_PLAN_OPS_HOST_H

#include "runtime-verify/plan/RunState.h"

namespace ocltidy::verify {

void lowerHost(RunState &Run, Step &S);
void lowerSvm(RunState &Run, Step &S);
void lowerSet(RunState &Run, Step &S);
void lowerFree(RunState &Run, Step &S);
void lowerSvmCopy(RunState &Run, Step &S);
void lowerSvmFill(RunState &Run, Step &S);
void lowerSvmMap(RunState &Run, Step &S);
void lowerSvmUnmap(RunState &Run, Step &S);

} // namespace ocltidy::verify

#endif
