// The steps that work on programs and kernels.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_PLAN_OPS_KERNELS_H
#define OPENCL_TIDY_RUNTIME_VERIFY_PLAN_OPS_KERNELS_H

#include "runtime-verify/plan/RunState.h"

namespace ocltidy::verify {

void lowerBuild(RunState &Run, Step &S);
void lowerProgram(RunState &Run, Step &S);
void lowerKernel(RunState &Run, Step &S);
void lowerSetArg(RunState &Run, Step &S);
void lowerLaunch(RunState &Run, Step &S);
void lowerUseLocal(RunState &Run, Step &S);

} // namespace ocltidy::verify

#endif
