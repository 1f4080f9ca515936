// Globals and string literals, which are made when they are first used.

#ifndef OPENCL_TIDY_CHECKS_EVAL_STATICSTORAGE_H
#define OPENCL_TIDY_CHECKS_EVAL_STATICSTORAGE_H

#include "checks/eval/Part.h"

namespace ocltidy::eval {

class StaticStorage : public Part {
public:
  using Part::Part;

  Object &global(const GlobalInfo &Global);
  Value evaluateString(const ir::Node &E);
  /// Whether \p O is a global that nothing changes.
  bool isConstant(const Object &O) const { return Constants.contains(&O); }

  /// The entry point.
  const FunctionInfo *Root = nullptr;

private:
  void initialiseGlobal(Object &Storage, const GlobalInfo &Global);

  llvm::DenseMap<const GlobalInfo *, Object *> Globals;
  llvm::DenseSet<const Object *> Constants;
  llvm::DenseMap<const ir::Node *, Object *> Literals;
};

} // namespace ocltidy::eval

#endif
