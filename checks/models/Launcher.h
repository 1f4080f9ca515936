// Evaluates the kernel of each launch, within a budget for each line.

#ifndef OPENCL_TIDY_CHECKS_MODELS_LAUNCHER_H
#define OPENCL_TIDY_CHECKS_MODELS_LAUNCHER_H

#include "checks/eval/Evaluator.h"
#include "checks/models/Knowledge.h"

namespace ocltidy::models {

class Launcher {
public:
  Launcher(eval::Evaluator &Eval, Knowledge &Known)
      : Eval(Eval), Known(Known) {}

  /// Sets the Run of \p Done.
  void launch(Event &Done);

private:
  eval::Evaluator &Eval;
  Knowledge &Known;
  /// By the kernel, the line, and the flags of the buffers.
  llvm::DenseMap<std::tuple<const KernelInfo *, const ir::Node *, uint64_t>,
                 uint64_t>
      Steps;
};

} // namespace ocltidy::models

#endif
