// Chooses the entry points of a program and evaluates each, until they agree
// on what its fields and globals hold.

#ifndef OPENCL_TIDY_CHECKS_EXPLORE_EXPLORER_H
#define OPENCL_TIDY_CHECKS_EXPLORE_EXPLORER_H

#include "checks/models/Knowledge.h"

namespace ocltidy::explore {

using models::Knowledge;
using trace::Trace;

struct Exploration {
  std::vector<Trace> Traces;
  /// The entry points whose budget ran out.
  std::vector<const program::FunctionInfo *> Unfinished;
  /// The calls whose functions some evaluation entered.
  llvm::DenseSet<const ir::Node *> FollowedCalls;
};

/// Evaluates all that can run code of the \p Judged modules.
Exploration explore(Knowledge &Known,
                    llvm::ArrayRef<const ir::Module *> Judged);

/// Descriptions of the functions that only pass their parameters on to one
/// OpenCL call.
std::vector<api::Wrapper> inferWrappers(Knowledge &Known);

} // namespace ocltidy::explore

#endif
