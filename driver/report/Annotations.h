// The formats in which GitHub and GitLab show findings beside a change.

#ifndef OPENCL_TIDY_DRIVER_REPORT_ANNOTATIONS_H
#define OPENCL_TIDY_DRIVER_REPORT_ANNOTATIONS_H

#include "driver/report/Results.h"
#include "driver/support/Sources.h"

namespace ocltidy::driver {

/// Workflow commands for GitHub Actions, one to a line.
void printGitHub(const Results &Run, Sources &Files, llvm::raw_ostream &OS);

/// A Code Quality report.
void printGitLab(const Results &Run, llvm::raw_ostream &OS);

} // namespace ocltidy::driver

#endif
