// How many of the arguments, launches and transfers were checked.

#ifndef OPENCL_TIDY_DRIVER_REPORT_COVERAGE_H
#define OPENCL_TIDY_DRIVER_REPORT_COVERAGE_H

#include "driver/report/Results.h"

namespace ocltidy::driver {

/// "checked 3 of 4 arguments, 1 of 1 launch and 2 of 2 transfers"
std::string describeCoverage(const Results &Run);
/// "this launch was not checked: ..."
std::string describeGap(const CallLog::Gap &Call);
/// Over all three kinds; 1 where there is nothing to check.
double checkedShare(const Results &Run);
/// The value of `summary.coverage`.
llvm::json::Object coverageObject(const Results &Run);
/// The singular noun for it.
llvm::StringRef nameOf(CallKind Kind);
/// A note for each call that was not checked.
void printUnchecked(const Results &Run);

} // namespace ocltidy::driver

#endif
