// Tells the findings that a change brings, wherever they lie, by analysing the
// project as it was before.

#ifndef OPENCL_TIDY_DRIVER_RUN_CHANGES_H
#define OPENCL_TIDY_DRIVER_RUN_CHANGES_H

#include "driver/project/Revision.h"
#include "driver/run/Lint.h"
#include "driver/support/Sources.h"

namespace ocltidy::driver {

/// Sets IsPreexisting in the findings of \p Run that \p Input had at \p Before.
void markPreexisting(const Revision &Before, const Project &Input,
                     const LintSettings &Settings, Results &Run,
                     Sources &Files);

/// Adds to \p Run what the uncommitted changes bring to the files of \p Input
/// that it does not report on.
void addSideEffects(Project Input, const LintSettings &Settings, Results &Run,
                    Sources &Files);

} // namespace ocltidy::driver

#endif
