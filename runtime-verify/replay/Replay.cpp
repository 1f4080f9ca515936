// Executes a plan in a child process and has the result judged.

#include "runtime-verify/replay/Replay.h"

#include "runtime-verify/replay/Executor.h"
#include "runtime-verify/replay/Judge.h"

namespace ocltidy::verify {

Verdict replay(const Plan &Calls, Symptom Predicted, const Device &Target,
               const ChildOptions &Options) {
  const auto Run = [&](const Plan &Which) {
    return runInChild(
        [&](const Sender &Send) { execute(Which, Target.Index, Send); },
        Options);
  };
  const ChildResult Child = Run(Calls);
  Verdict Result = judge(Child, Predicted);

  // A control that corrupts the heap may bring the process down only later.
  if (Result.Result == Outcome::Confirmed &&
      Child.End == ChildResult::Ending::Crashed) {
    Plan OnlyControl = Calls;
    OnlyControl.Flagged = Calls.Control;
    const ChildResult Again = Run(OnlyControl);
    if (Again.End != ChildResult::Ending::Finished)
      Result = {Outcome::Inconclusive,
                "the control " + Again.How + " when it was repeated"};
  }
  Result.Device = Target.Name;
  return Result;
}

} // namespace ocltidy::verify
