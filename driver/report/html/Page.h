// The report as one page for a CI artifact. It has no script, and loads
// nothing.

#ifndef OPENCL_TIDY_DRIVER_REPORT_HTML_PAGE_H
#define OPENCL_TIDY_DRIVER_REPORT_HTML_PAGE_H

#include "driver/report/Results.h"
#include "driver/support/Sources.h"

namespace ocltidy::driver {

void printHtml(const Results &Run, Sources &Files, llvm::raw_ostream &OS);

} // namespace ocltidy::driver

#endif
