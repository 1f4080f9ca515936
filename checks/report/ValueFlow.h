// Finds all that the value of an expression is used for, so that an edit
// changes nothing that it is not meant to.

#ifndef OPENCL_TIDY_CHECKS_REPORT_VALUEFLOW_H
#define OPENCL_TIDY_CHECKS_REPORT_VALUEFLOW_H

#include "checks/program/Program.h"
#include "llvm/ADT/DenseSet.h"

namespace ocltidy::report {

/// The OpenCL calls that \p Value, an expression of \p In, flows into through
/// arithmetic, variables and parameters. Empty if it has any other use.
llvm::DenseSet<const ir::Node *> findSinks(const program::Program &Code,
                                           const program::FunctionInfo &In,
                                           const ir::Node &Value);

} // namespace ocltidy::report

#endif
