// What a run covered, so that silence can be told from a clean result.

#ifndef OPENCL_TIDY_DRIVER_REPORT_SUMMARY_H
#define OPENCL_TIDY_DRIVER_REPORT_SUMMARY_H

#include "driver/report/Results.h"

namespace ocltidy::driver {

/// The line that ends every run.
std::string summaryLine(const Results &Run);

/// Notes on the kernels that are unbound and the functions that were cut short.
void printCoverageGaps(const Results &Run);

} // namespace ocltidy::driver

#endif
