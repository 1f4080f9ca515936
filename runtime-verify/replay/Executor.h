// Makes a plan's calls on a device and reports what happens.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_REPLAY_EXECUTOR_H
#define OPENCL_TIDY_RUNTIME_VERIFY_REPLAY_EXECUTOR_H

#include "runtime-verify/plan/Plan.h"
#include "runtime-verify/replay/Child.h"

#include <cstddef>

namespace ocltidy::verify {

/// The runs, in order. The control comes first, so a crash of the flagged calls
/// cannot take it along. Repeats tell a symptom from chance, and other guard
/// bytes show whether the guards were read.
enum RunIndex : uint8_t {
  PrologueRun,
  ControlRun,
  ControlWithOtherGuard,
  FlaggedRun,
  FlaggedWithOtherGuard,
  FlaggedAgain
};

/// For a child process: it frees nothing. Stops after a run that fails.
void execute(const Plan &Calls, size_t DeviceIndex, const Sender &Send);

} // namespace ocltidy::verify

#endif
