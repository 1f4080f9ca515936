// --print-wrappers: the inferred wrappers, as a piece of .clang-tidy.

#ifndef OPENCL_TIDY_DRIVER_REPORT_DESCRIPTIONS_H
#define OPENCL_TIDY_DRIVER_REPORT_DESCRIPTIONS_H

#include "driver/project/Project.h"
#include "driver/report/Results.h"

namespace ocltidy::driver {

/// To standard output, which may well be the end of a .clang-tidy.
void printWrappers(const Project &Input, const Results &Run);

} // namespace ocltidy::driver

#endif
