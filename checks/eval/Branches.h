// Forks the state on a condition, and joins it again.

#ifndef OPENCL_TIDY_CHECKS_EVAL_BRANCHES_H
#define OPENCL_TIDY_CHECKS_EVAL_BRANCHES_H

#include "checks/eval/Part.h"

namespace ocltidy::eval {

/// Why the path assumes a condition, and why it assumes the opposite.
using Reasons = std::pair<symbolic::Fact::Reason, symbolic::Fact::Reason>;

class Brancher : public Part {
public:
  using Part::Part;

  /// Leaves the current state where \p If holds; returns the other.
  State split(Condition If, Reasons Why = {});
  /// Returns the current state, and leaves a dead one.
  State leave();
  void joinAll(llvm::SmallVectorImpl<State> &States);
  /// Runs each side that is feasible, then joins the states and the results.
  Value fork(Condition If, llvm::function_ref<Value()> Then,
             llvm::function_ref<Value()> Else, Reasons Why);
  /// Runs \p Use for each value that \p V may be.
  Value forEach(const Value &V, llvm::function_ref<Value(const Value &)> Use);
};

} // namespace ocltidy::eval

#endif
