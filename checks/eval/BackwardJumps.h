// Tells which statements a goto that leads back can run again.

#ifndef OPENCL_TIDY_CHECKS_EVAL_BACKWARDJUMPS_H
#define OPENCL_TIDY_CHECKS_EVAL_BACKWARDJUMPS_H

#include "checks/ir/Module.h"
#include "llvm/ADT/SmallVector.h"

namespace ocltidy::eval {

struct BackwardJump {
  llvm::SmallVector<const ir::Node *, 4> Statements;
  /// The label leads straight out of the function, so a jump runs Statements
  /// once. Otherwise they may have run any number of times at the label.
  bool IsExit = false;
};

/// For the jumps back to \p Label, in the function with \p Body.
BackwardJump describeJumpsBack(const ir::Node &Body, int64_t Label);

} // namespace ocltidy::eval

#endif
