// The steps that work on buffers.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_PLAN_OPS_BUFFERS_H
#define OPENCL_TIDY_RUNTIME_VERIFY_PLAN_OPS_BUFFERS_H

#include "runtime-verify/plan/RunState.h"

namespace ocltidy::verify {

void lowerBuffer(RunState &Run, Step &S);
void lowerSubBuffer(RunState &Run, Step &S);
void lowerTransfer(RunState &Run, Step &S);
void lowerTransferRect(RunState &Run, Step &S);
void lowerCopy(RunState &Run, Step &S);
void lowerCopyRect(RunState &Run, Step &S);
void lowerFill(RunState &Run, Step &S);
void lowerMap(RunState &Run, Step &S);
void lowerUnmap(RunState &Run, Step &S);

/// The buffer under \p Key, for a command on these bytes of it.
Slot bufferFor(RunState &Run, Step &S, Step::Key Key, uint64_t Offset,
               uint64_t Size);

} // namespace ocltidy::verify

#endif
