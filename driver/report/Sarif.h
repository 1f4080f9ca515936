// SARIF 2.1.0, as GitHub code scanning and SARIF viewers read it.

#ifndef OPENCL_TIDY_DRIVER_REPORT_SARIF_H
#define OPENCL_TIDY_DRIVER_REPORT_SARIF_H

#include "driver/report/Results.h"
#include "driver/support/Sources.h"

namespace ocltidy::driver {

void printSarif(const Results &Run, Sources &Files, llvm::raw_ostream &OS);

} // namespace ocltidy::driver

#endif
