#include "checks/witness/Experiment.h"
#include "llvm/ADT/STLExtras.h"

using namespace ocltidy::rules;

namespace ocltidy::witness {

Experiment planExperiment(const Violation &Found) {
  const Consequence &Effect = Found.Effect;
  Experiment Test{.Focus = Effect.At,
                  .Here = Effect.Here,
                  .Element = Effect.Element,
                  .Touch = Effect.Touch,
                  .What = Found.What};
  auto Correct = [&](const Correction &Fix) {
    if (Fix.Value)
      Test.Corrections.push_back(Fix);
  };
  const Event *Call = Found.About;
  std::visit(
      llvm::makeVisitor(
          [&](const WrongNumber &Wrong) {
            Correct({Wrong.Call, Wrong.Is, Wrong.Right, Wrong.Item});
            Test.SplitsElement = Wrong.SplitsElement;
          },
          [&](SwappedRegion) {
            Correct({Call, Role::Offset, (*Call)[Role::Size].quantity()});
            Correct({Call, Role::Size, (*Call)[Role::Offset].quantity()});
          },
          [&](MismatchedArgument Argument) {
            Correct({Call, Role::Size, Argument.RightSize});
            Test.Cure = Remedy::MatchParameter;
          },
          [&](MisnamedKernel Kernel) {
            Test.Cure = Remedy::RenameKernel;
            Test.KernelName = Kernel.Nearest;
          },
          [&](UnsetArguments) { Test.Cure = Remedy::SetAllArguments; },
          [&](MismatchedLayout) { Test.Cure = Remedy::KernelLayout; },
          [&](NarrowRange) { Test.Cure = Remedy::WidenRanges; },
          [&](MismatchedDimensions) { Test.Cure = Remedy::MatchDimensions; },
          [&](Unreplayable Why) { Test.Refusal = Why.Reason; },
          [&](MismatchedQuery) { Test.Cure = Remedy::MatchQuery; },
          [&](MismatchedWaitList) { Test.Cure = Remedy::MatchWaitList; },
          [&](const Hazard *Danger) { Test.Danger = Danger; },
          [&](const status::LostStatus *Loss) { Test.Loss = Loss; },
          // The replays read the others as they are.
          [](const auto &) {}),
      Found.What);
  assert((Test.Focus || Test.Danger || Test.Loss) &&
         "an experiment needs a call");
  return Test;
}

} // namespace ocltidy::witness
