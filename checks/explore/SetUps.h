// Finds the entry points whose evaluations show what a field or global holds.

#ifndef OPENCL_TIDY_CHECKS_EXPLORE_SETUPS_H
#define OPENCL_TIDY_CHECKS_EXPLORE_SETUPS_H

#include "checks/program/Program.h"

namespace ocltidy::explore {

using FunctionSet = llvm::SetVector<const program::FunctionInfo *>;

/// For \p Key, of type \p Ty. Empty where they cannot agree, or are not worth
/// evaluating.
FunctionSet findSetUps(const program::Program &Code, llvm::StringRef Key,
                       const ir::Type &Ty);

} // namespace ocltidy::explore

#endif
