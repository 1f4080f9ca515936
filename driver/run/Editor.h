// Analyses the projects of an editor's open files, with their unsaved text.

#ifndef OPENCL_TIDY_DRIVER_RUN_EDITOR_H
#define OPENCL_TIDY_DRIVER_RUN_EDITOR_H

#include "driver/run/Lint.h"

namespace ocltidy::driver {

/// Reads a question from standard input, and writes a report with the findings
/// of its files' projects. Fails, after the report, if a configuration is bad
/// or part of the analysis crashed.
llvm::Error answerEditor(const LintSettings &Settings);

} // namespace ocltidy::driver

#endif
