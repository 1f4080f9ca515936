// Findings as a compiler would show them.

#ifndef OPENCL_TIDY_DRIVER_REPORT_TEXT_H
#define OPENCL_TIDY_DRIVER_REPORT_TEXT_H

#include "driver/report/Results.h"
#include "driver/support/Sources.h"

namespace ocltidy::driver {

/// On a terminal they go from low to high, and the discards of one function are
/// one entry.
void printText(const Results &Run, Sources &Files, llvm::raw_ostream &OS);

/// "file:line:column".
std::string describe(const Position &At);

} // namespace ocltidy::driver

#endif
