// Launches a kernel so that its stray accesses show.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_LAYER_GUARDS_GUARDEDLAUNCH_H
#define OPENCL_TIDY_RUNTIME_VERIFY_LAYER_GUARDS_GUARDEDLAUNCH_H

#include "runtime-verify/layer/guards/Padding.h"

namespace ocltidy::verify {

/// So many launches from each place get a probe of their own, and stand-ins.
constexpr uint64_t CloselyWatchedLaunches = 4;

/// Makes the launch. Returns the kernel's own event, for the caller to release,
/// if the program got another.
cl_event launchWithGuards(Call &C, const ObjectRef &Kernel, Objects &Known,
                          Padding &Buffers, Guards &Watcher);

} // namespace ocltidy::verify

#endif
