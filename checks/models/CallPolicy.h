// Tells which calls that reach OpenCL are left to their summaries. Their
// functions are then evaluated once, as entry points, and not under each
// caller.

#ifndef OPENCL_TIDY_CHECKS_MODELS_CALLPOLICY_H
#define OPENCL_TIDY_CHECKS_MODELS_CALLPOLICY_H

#include "checks/eval/Evaluator.h"

namespace ocltidy::models {

/// Whether a call only keeps books, as logging and profiling layers do: it is
/// long, creates and moves nothing, and is given nothing that is being
/// followed.
bool isBookkeeping(const program::FunctionInfo &Function,
                   llvm::ArrayRef<eval::Value> Args);

/// Whether a call enters a large part of the program that many others enter
/// too, such as a lazy start-up or a whole library.
bool isSubsystem(eval::Evaluator &Eval, const program::FunctionInfo &Function,
                 llvm::ArrayRef<eval::Value> Args, unsigned BudgetFactor);

} // namespace ocltidy::models

#endif
