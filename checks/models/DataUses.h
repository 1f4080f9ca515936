// Records what the host does with its data: the numbers that it stores, and the
// quantities that it counts elements with.

#ifndef OPENCL_TIDY_CHECKS_MODELS_DATAUSES_H
#define OPENCL_TIDY_CHECKS_MODELS_DATAUSES_H

#include "checks/eval/Evaluator.h"
#include "checks/models/Knowledge.h"

namespace ocltidy::models {

class DataUses {
public:
  DataUses(eval::Evaluator &Eval, const Knowledge &Known, Trace &Out)
      : Eval(Eval), Known(Known), Out(Out) {}

  /// \p Call returns host memory.
  void yields(Event &Call) { Yielding[Call.Result] = &Call; }
  void stored(const Value &Pointer, const ir::Type &Ty, const Value &New,
              const ir::Node &Store);
  void subscripted(const Value &Pointer, const ir::Type &Element,
                   Quantity Index, Quantity Bound, const ir::Node &At);

private:
  eval::Evaluator &Eval;
  const Knowledge &Known;
  Trace &Out;
  /// By the memory that they return.
  llvm::DenseMap<const Object *, Event *> Yielding;
};

} // namespace ocltidy::models

#endif
