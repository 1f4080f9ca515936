// Follows programs from their text, through their builds, to their kernels.

#ifndef OPENCL_TIDY_CHECKS_MODELS_PROGRAMS_H
#define OPENCL_TIDY_CHECKS_MODELS_PROGRAMS_H

#include "checks/models/CallReader.h"
#include "checks/models/Lifetimes.h"

namespace ocltidy::models {

class Programs {
public:
  /// \p FailingCall is set where the evaluation follows failure paths.
  Programs(eval::Evaluator &Eval, Knowledge &Known, Texts &Strings,
           const Lifetimes &Lives, const Quantity &FailingCall, Trace &Out)
      : Eval(Eval), Known(Known), Strings(Strings), Lives(Lives),
        FailingCall(FailingCall), Out(Out) {}

  /// \p Call builds \p Program, which is null if unknown.
  void build(Event &Call, Object *Program, const Value &Options);
  void mayHaveBuilt(Object &Program) { setOptions(Program, Strings.unknown()); }
  /// Binds the kernel of \p Call. \p Origins are the calls that made its
  /// program, on any path.
  void createKernel(Event &Call, const CallReader &Reader,
                    llvm::ArrayRef<const Event *> Origins);
  /// Notices the texts that \p Call cannot read to their end.
  void checkTexts(const Event &Call);

private:
  void setOptions(Object &Program, const Value &Options);
  void checkText(const Event &Call, const Operand &Pointer, bool NeedsEnd);

  eval::Evaluator &Eval;
  Knowledge &Known;
  Texts &Strings;
  const Lifetimes &Lives;
  const Quantity &FailingCall;
  Trace &Out;
};

} // namespace ocltidy::models

#endif
