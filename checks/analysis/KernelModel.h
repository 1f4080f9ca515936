// Evaluates a kernel's body with the arguments and the range of one launch.

#ifndef OPENCL_TIDY_CHECKS_ANALYSIS_KERNELMODEL_H
#define OPENCL_TIDY_CHECKS_ANALYSIS_KERNELMODEL_H

#include "checks/analysis/Knowledge.h"

namespace ocltidy::analysis {

/// Null where the kernel is unbound, or a macro of unknown value could change
/// what it does.
const KernelRun *runKernel(const Event &Launch, Knowledge &Known);

} // namespace ocltidy::analysis

#endif
