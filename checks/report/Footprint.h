// Puts numbers to the memory that a violation about sizes concerns.

#ifndef OPENCL_TIDY_CHECKS_REPORT_FOOTPRINT_H
#define OPENCL_TIDY_CHECKS_REPORT_FOOTPRINT_H

#include "checks/report/Report.h"
#include "checks/rules/support/Shortfalls.h"

namespace ocltidy::report {

/// \p Shortfalls are those of the violation's trace.
Footprint footprintOf(const rules::Violation &Found,
                      llvm::ArrayRef<rules::Shortfall> Shortfalls);

} // namespace ocltidy::report

#endif
