// Evaluates clean-up code, which only a failure reaches: once, with any one of
// the OpenCL calls failing.

#ifndef OPENCL_TIDY_CHECKS_EXPLORE_FAILUREPATHS_H
#define OPENCL_TIDY_CHECKS_EXPLORE_FAILUREPATHS_H

#include "checks/models/Knowledge.h"

namespace ocltidy::explore {

/// Gives \p Judge a trace with only the uses and releases that come too late.
/// Does nothing if the text of \p Function rules those out.
void exploreFailures(const models::Setting &Shared,
                     const program::FunctionInfo &Function,
                     llvm::function_ref<void(const trace::Trace &)> Judge);

} // namespace ocltidy::explore

#endif
