// Follows calls into the functions that they reach.

#ifndef OPENCL_TIDY_CHECKS_EVAL_CALLS_H
#define OPENCL_TIDY_CHECKS_EVAL_CALLS_H

#include "checks/eval/Part.h"
#include "llvm/ADT/DenseSet.h"

namespace ocltidy::eval {

class CallEvaluator : public Part {
public:
  using Part::Part;

  /// A result that is an aggregate goes to \p Into, if that is a pointer.
  Value evaluateCall(const ir::Node &E, Value Into);
  bool shouldEnter(const FunctionInfo &Function, llvm::ArrayRef<Value> Args);
  /// \p Call is null for an entry point.
  Value enter(const FunctionInfo &Function, llvm::ArrayRef<Value> Args,
              Value Into, const ir::Node *Call);

  llvm::DenseSet<const FunctionInfo *> Entered;

private:
  Value dispatch(Invocation &Call);
};

} // namespace ocltidy::eval

#endif
