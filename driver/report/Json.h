// The JSON object that tools, and opencl-verify, read.

#ifndef OPENCL_TIDY_DRIVER_REPORT_JSON_H
#define OPENCL_TIDY_DRIVER_REPORT_JSON_H

#include "driver/report/Results.h"

namespace ocltidy::driver {

/// The least that opencl-verify needs to judge \p Findings.
void printQuestion(llvm::ArrayRef<ReportedFinding *> Findings,
                   llvm::raw_ostream &OS);

void printJson(const Results &Run, llvm::raw_ostream &OS);

} // namespace ocltidy::driver

#endif
