// Describes the functions that only pass their parameters on to one OpenCL
// call.

#ifndef OPENCL_TIDY_CHECKS_EXPLORE_WRAPPERS_H
#define OPENCL_TIDY_CHECKS_EXPLORE_WRAPPERS_H

#include "checks/models/Knowledge.h"

namespace ocltidy::explore {

std::optional<api::Wrapper> inferWrapper(const models::Setting &Shared,
                                         const program::FunctionInfo &Function);

} // namespace ocltidy::explore

#endif
