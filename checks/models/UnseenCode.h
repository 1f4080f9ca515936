// Marks where in a trace code ran that it does not show, and which handles that
// code could reach.

#ifndef OPENCL_TIDY_CHECKS_MODELS_UNSEENCODE_H
#define OPENCL_TIDY_CHECKS_MODELS_UNSEENCODE_H

#include "checks/eval/Evaluator.h"
#include "checks/models/Knowledge.h"

namespace ocltidy::models {

class UnseenCode {
public:
  UnseenCode(eval::Evaluator &Eval, const Knowledge &Known, Trace &Out)
      : Eval(Eval), Known(Known), Out(Out) {}

  /// Code in view, but not followed, has enqueued or waited.
  void ownCodeRan();
  void unknownCodeRan(summary::Audience Reach);
  void observe(const Event &Call);
  bool hasUserEvents() const { return !UserEvents.empty(); }

private:
  void add(Gap Added);

  eval::Evaluator &Eval;
  const Knowledge &Known;
  Trace &Out;
  std::vector<const Object *> UserEvents;
  /// How many handles had escaped at the last gap.
  size_t EscapedAtGap = 0;
};

} // namespace ocltidy::models

#endif
