// The checks' pages from docs/checks, which are built into the program.

#ifndef OPENCL_TIDY_DRIVER_REPORT_CHECKPAGES_H
#define OPENCL_TIDY_DRIVER_REPORT_CHECKPAGES_H

#include "llvm/Support/Error.h"

namespace ocltidy::driver {

/// Markdown; empty when there is no such check.
llvm::StringRef checkPage(llvm::StringRef Check);

/// Prints the page of \p Check, whose "opencl-" may be left out.
llvm::Error explainCheck(llvm::StringRef Check, llvm::raw_ostream &OS);

/// Prints a line for each check that \p Globs leave on.
void listChecks(llvm::StringRef Globs, llvm::raw_ostream &OS);

} // namespace ocltidy::driver

#endif
