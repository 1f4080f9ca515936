// Which calls each kind of experiment replays, and what it then looks at.

#ifndef OPENCL_TIDY_CHECKS_WITNESS_REPLAYS_H
#define OPENCL_TIDY_CHECKS_WITNESS_REPLAYS_H

#include "checks/witness/Run.h"

namespace ocltidy::witness {

/// A call that is given something wrong.
void replayMistake(Run &Out);
/// Calls in the wrong order.
void replayHazard(Run &Out);
/// A call whose status nothing reads.
void replayLoss(Run &Out);
/// A program that does not build, or is used before it is built.
void replayBuild(Run &Out);
/// Calls on queues and in contexts of their own.
void replayOnQueues(Run &Out);

/// The first launch with the argument that \p SetArg sets, or else \p SetArg.
const Event &launchAfter(const Event &SetArg, const trace::Trace &Seen);

} // namespace ocltidy::witness

#endif
