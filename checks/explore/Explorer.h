// Evaluates the entry points of a program, each in an arena and on a budget of
// its own. One that reads a field or global first has the functions evaluated
// that store to it.

#ifndef OPENCL_TIDY_CHECKS_EXPLORE_EXPLORER_H
#define OPENCL_TIDY_CHECKS_EXPLORE_EXPLORER_H

#include "checks/explore/SetUps.h"
#include "checks/models/Knowledge.h"
#include "llvm/ADT/DenseSet.h"

namespace ocltidy::explore {

/// Lasts only for the call that is given it.
struct Evaluation {
  const trace::Trace &Seen;
  /// False where it only tells the entry points what it stores.
  bool IsJudged = false;
  /// The functions that need no evaluation of their own after this one.
  llvm::ArrayRef<const program::FunctionInfo *> Covered;
  bool IsCutShort = false;
  /// Where that began, if known.
  const ir::Node *FirstCut = nullptr;
};

/// Evaluates those of \p Entries that no other covers, callers first. A later
/// evaluation of a function takes the place of an earlier one. Returns the
/// calls that were followed.
llvm::DenseSet<const ir::Node *>
explore(const models::Setting &Shared, const FunctionSet &Entries,
        llvm::function_ref<void(const Evaluation &)> Judge);

} // namespace ocltidy::explore

#endif
