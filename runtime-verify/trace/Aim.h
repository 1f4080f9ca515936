// Fits a watch, as the findings file gives it, to the stacks of a real program.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_TRACE_AIM_H
#define OPENCL_TIDY_RUNTIME_VERIFY_TRACE_AIM_H

#include "runtime-verify/trace/Statement.h"

namespace ocltidy::verify {

Watch aim(Watch Plan, Statements &Source);

} // namespace ocltidy::verify

#endif
