// Says who has touched a guard, or that nobody has. Allocates nothing.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_LAYER_GUARDS_BLAME_H
#define OPENCL_TIDY_RUNTIME_VERIFY_LAYER_GUARDS_BLAME_H

#include "runtime-verify/layer/guards/Guards.h"

namespace ocltidy::verify {

/// Blames a use up to launch \p Upto, or else the host at \p Host.
void blame(const GuardedMemory &Memory, const Stray &Found, uint64_t Upto,
           const Stack &Host);
void reportUnwrittenRead(const Stack &Launch, const char *Argument,
                         const Stack *Creation);

/// Tells the findings that foretell an overrun that a look is due, and that it
/// has been taken.
void expectVerdict(const GuardedMemory &Memory, const KernelUse &Use);
void giveVerdict(const GuardedMemory &Memory, const KernelUse &Use);

} // namespace ocltidy::verify

#endif
