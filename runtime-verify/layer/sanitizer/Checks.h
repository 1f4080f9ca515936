// The sanitizer's checks that keep no state beside the objects' own.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_LAYER_SANITIZER_CHECKS_H
#define OPENCL_TIDY_RUNTIME_VERIFY_LAYER_SANITIZER_CHECKS_H

#include "runtime-verify/layer/Report.h"
#include "runtime-verify/layer/guards/Padding.h"

namespace ocltidy::verify {

/// Reports a handle that is dead, none at all, or of another context. Returns
/// whether the layer may pass the call's handles to the driver itself.
bool checkHandles(Call &C, Objects &Known);

/// Holds a kernel's argument against its parameter.
void checkArgument(Call &C, Objects &Known, const ObjectRef &Kernel);
/// Keeps an argument that the driver has taken.
void noteArgument(const Call &C, Objects &Known, Padding &Buffers,
                  const ObjectRef &Kernel);

/// Reports a transfer that passes the end of a heap block or an SVM block.
void checkHostMemory(Call &C, Padding &Buffers);

/// Whether a launch of \p Kernel leaves nothing to check or keep about
/// contents.
bool hasSettledContents(const KernelFacts &Kernel);
/// Reports a launch on memory that is mapped, and reads of what nothing has
/// written.
void checkContents(Call &C, Objects &Known, const Padding &Buffers);
/// Keeps what a call has written, mapped and unmapped.
void noteContents(const Call &C, Objects &Known);

/// Reports a call that the driver has refused, or takes back the reports of
/// those that this one shows to have been trials.
void judgeStatus(const Call &C, Objects &Known);

} // namespace ocltidy::verify

#endif
