// The JSON object that tools, and opencl-verify, read.

#ifndef OPENCL_TIDY_DRIVER_REPORT_JSON_H
#define OPENCL_TIDY_DRIVER_REPORT_JSON_H

#include "driver/report/Results.h"

namespace ocltidy::driver {

void printJson(const Results &Run, llvm::raw_ostream &OS);

} // namespace ocltidy::driver

#endif
