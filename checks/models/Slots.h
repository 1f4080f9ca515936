// Follows kernels that a program keeps in a table and names by number. A
// function that puts a new kernel at `table[k]` and returns `k` yields a number
// that stands for that kernel, wherever it then indexes a table of kernels.

#ifndef OPENCL_TIDY_CHECKS_MODELS_SLOTS_H
#define OPENCL_TIDY_CHECKS_MODELS_SLOTS_H

#include "checks/eval/Evaluator.h"
#include "checks/models/Knowledge.h"

namespace ocltidy::models {

class Slots {
public:
  Slots(eval::Evaluator &Eval, Knowledge &Known) : Eval(Eval), Known(Known) {}

  /// Replaces \p Result if \p Call has filled a slot.
  void returned(const Frame &Call, Value &Result, const Trace &Seen);
  std::optional<Value> recall(const Value &Pointer, const ir::Type &Ty);

private:
  bool fillsSlot(const program::FunctionInfo &Function);
  Value kernelAt(Quantity Index);

  eval::Evaluator &Eval;
  Knowledge &Known;
  llvm::DenseMap<const program::FunctionInfo *, bool> Fillers;
};

} // namespace ocltidy::models

#endif
