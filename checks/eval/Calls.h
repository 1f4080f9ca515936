// Follows calls into the functions that they reach.

#ifndef OPENCL_TIDY_CHECKS_EVAL_CALLS_H
#define OPENCL_TIDY_CHECKS_EVAL_CALLS_H

#include "checks/eval/Part.h"
#include "llvm/ADT/SetVector.h"

namespace ocltidy::eval {

/// An argument that a library passes on to the user's code.
struct Forwarded {
  Value Given;
  const ir::Type *Ty = nullptr;
  /// Given points to it.
  bool IsAddress = false;
};

class CallEvaluator : public Part {
public:
  using Part::Part;

  /// A result that is an aggregate goes to \p Into, if that is a pointer.
  Value evaluateCall(const ir::Node &E, Value Into);
  /// Follows or summarises a call of \p Function that the text does not show.
  Value run(const FunctionInfo &Function, llvm::ArrayRef<Value> Args,
            const ir::Node &At, const Value &Into = {});
  /// The same for a function, or for the call operator of what \p Callable
  /// points to.
  Value invoke(const Value &Callable, llvm::ArrayRef<Forwarded> Args,
               const ir::Node &At, const Value &Into = {});
  /// Whether invoke() knows what is called, and how it takes \p Args.
  bool canInvoke(const Value &Callable, llvm::ArrayRef<Forwarded> Args) const;
  const FunctionInfo *callOperatorOf(const Value &Callable,
                                     llvm::ArrayRef<Forwarded> Args = {}) const;
  /// \p Call is null for an entry point.
  Value enter(const FunctionInfo &Function, llvm::ArrayRef<Value> Args,
              Value Into, const ir::Node *Call);

  /// The functions that were evaluated about as far as a budget of their own
  /// would allow.
  llvm::SetVector<const FunctionInfo *> Covered;
  /// How often each was followed.
  llvm::DenseMap<const ir::Node *, unsigned> FollowedCalls;

private:
  Value dispatch(Invocation &Call);
  Value pass(const Forwarded &Arg, const ir::Type &Param, const ir::Node &At);
  const FunctionInfo *bodyOf(const Invocation &Call) const;
  bool shouldEnter(const FunctionInfo &Function, llvm::ArrayRef<Value> Args,
                   const ir::Node &Call);
  bool isRepetition(const FunctionInfo &Function, const ir::Node &Call) const;

  /// The most steps that a call of each function has taken.
  llvm::DenseMap<const FunctionInfo *, uint64_t> Costs;
  /// How many facts the path had when each function was last entered.
  llvm::DenseMap<const FunctionInfo *, unsigned> LastEntry;
};

} // namespace ocltidy::eval

#endif
