// Evaluates expressions and initialisers.

#ifndef OPENCL_TIDY_CHECKS_EVAL_EXPRESSIONS_H
#define OPENCL_TIDY_CHECKS_EVAL_EXPRESSIONS_H

#include "checks/eval/Part.h"

namespace ocltidy::eval {

class ExpressionEvaluator : public Part {
public:
  using Part::Part;

  Value evaluate(const ir::Node &E);
  /// Leaves the state in which \p E is true, and returns the other.
  State branch(const ir::Node &E);
  /// The same for a full expression, whose temporaries end on both sides.
  State branchAndEnd(const ir::Node &E);
  /// \p Name is the variable's, and \p Store the node that does the storing.
  void initialise(const Value &Pointer, const ir::Type &Ty,
                  const ir::Node &Init, llvm::StringRef Name,
                  const ir::Node &Store);
  /// A list of the current call's variable arguments.
  Value varArgs();

private:
  Value evaluateNode(const ir::Node &E);
  void initialiseList(const Value &Pointer, const ir::Type &Ty,
                      const ir::Node &List, llvm::StringRef Name = {});
  /// A member is named with its object.
  llvm::StringRef nameOf(const ir::Node &Place);
  Value passed(Value V, const ir::Node &At, llvm::StringRef Name);
  Value evaluateUnknown(const ir::Node &E);
  Value evaluateDecay(const ir::Node &E);
  Value evaluateLoad(const ir::Node &E);
  Value evaluateAssign(const ir::Node &E);
  Value evaluateUpdate(const ir::Node &E);
  Value evaluateNew(const ir::Node &E);
  Value evaluateVaArg(const ir::Node &E);

  llvm::DenseMap<const ir::Node *, llvm::StringRef> MemberNames;
};

} // namespace ocltidy::eval

#endif
