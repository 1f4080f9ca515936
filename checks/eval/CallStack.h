// The calls in progress, with their variables.

#ifndef OPENCL_TIDY_CHECKS_EVAL_CALLSTACK_H
#define OPENCL_TIDY_CHECKS_EVAL_CALLSTACK_H

#include "checks/eval/Part.h"
#include <map>

namespace ocltidy::eval {

/// Where `break` or `continue` leads.
struct JumpTarget {
  size_t ScopeSize = 0;
  llvm::SmallVector<State, 2> Arrived;
};

/// A state on its way to a label.
struct Jump {
  State From;
  /// The variables that are still in scope on the way.
  size_t ScopeSize = 0;
};

struct LoopPass {
  const ir::Node *Loop = nullptr;
  const Frame *In = nullptr;
  symbolic::Path Start;
};

struct Activation {
  const Frame *Call = nullptr;
  Activation *Outer = nullptr;
  /// The path on which the call was made.
  std::optional<symbolic::Path> Entered;
  llvm::SmallVector<Object *, 16> Locals;
  /// The variables in scope, oldest first.
  llvm::SmallVector<Object *, 16> Scope;
  Value Result;
  llvm::SmallVector<State, 2> Returns;
  /// States on their way to a label, by its number, or to a case.
  std::multimap<int64_t, Jump> Jumps;
  std::map<const ir::Node *, State> Cases;
  JumpTarget *Break = nullptr, *Continue = nullptr;
  llvm::ArrayRef<Value> VarArgs;
  /// The operands in progress that are evaluated on some paths only.
  unsigned Conditionals = 0;
  /// For each loop around: its counter and what that stays below.
  llvm::SmallVector<std::pair<Quantity, Quantity>, 2> Bounds;
};

class CallStack : public Part {
public:
  using Part::Part;

  const Frame &frame() const {
    assert(Active && "no evaluation is in progress");
    return *Active->Call;
  }
  /// The target's `size_t`, and any pointer or handle on it.
  const ir::Type &sizeType() const;
  const ir::Type &pointerType() const;
  const Site *site(const ir::Node &At, const Site *From = nullptr) {
    return World.make(Site{&At, &frame(), From});
  }
  Object &local(int64_t Index);
  /// Calls \p Visit for each variable that is in scope in any active call.
  void forEachVariable(llvm::function_ref<void(const Object &)> Visit) const;

  Activation *Active = nullptr;
  /// Of nodes in progress, and of loops, through all calls.
  unsigned Nesting = 0, LoopDepth = 0;
  /// Of the innermost loop.
  std::optional<LoopPass> Pass;
  /// Some loop is in the pass that stands for all of its passes.
  bool InGeneralPass = false;
  /// How many throw expressions have been reached.
  unsigned Throws = 0;
};

} // namespace ocltidy::eval

#endif
