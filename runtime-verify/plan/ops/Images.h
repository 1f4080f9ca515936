// The steps that work on images and samplers.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_PLAN_OPS_IMAGES_H
#define OPENCL_TIDY_RUNTIME_VERIFY_PLAN_OPS_IMAGES_H

#include "runtime-verify/plan/RunState.h"

namespace ocltidy::verify {

void lowerImage(RunState &Run, Step &S);
void lowerSampler(RunState &Run, Step &S);
void lowerTransferImage(RunState &Run, Step &S);
void lowerCopyImage(RunState &Run, Step &S);
void lowerCopyImageToBuffer(RunState &Run, Step &S);
void lowerCopyBufferToImage(RunState &Run, Step &S);
void lowerFillImage(RunState &Run, Step &S);
void lowerMapImage(RunState &Run, Step &S);

} // namespace ocltidy::verify

#endif
