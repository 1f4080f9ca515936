// Globals and string literals, which are made when they are first used.

#ifndef OPENCL_TIDY_CHECKS_EVAL_STATICSTORAGE_H
#define OPENCL_TIDY_CHECKS_EVAL_STATICSTORAGE_H

#include "checks/eval/Part.h"
#include "llvm/ADT/MapVector.h"

namespace ocltidy::eval {

class StaticStorage : public Part {
public:
  using Part::Part;

  Object &global(const GlobalInfo &Global);
  Value evaluateString(const ir::Node &E);

  /// Nothing has run before, so every global holds its initial value.
  bool StartsAtMain = false;
  llvm::MapVector<const GlobalInfo *, Object *> Globals;

private:
  void initialiseGlobal(Object &Storage, const GlobalInfo &Global);

  llvm::DenseMap<const ir::Node *, Object *> Literals;
};

} // namespace ocltidy::eval

#endif
