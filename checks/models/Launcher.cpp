#include "checks/models/Launcher.h"

namespace ocltidy::models {

/// A kernel is no longer evaluated at a line where it has taken this long.
static constexpr uint64_t MaxStepsPerLaunchSite = 4000;

static binding::Launch::Argument describeArgument(const Event *Set) {
  if (!Set)
    return {};
  binding::Launch::Argument Given{Set->Pointee.V, (*Set)[Role::Size].constant(),
                                  Set->Members};
  if (const Event *Image = Set->Pointee.Made;
      Image && Image->Does == Operation::CreateImage)
    Given.Sides = {(*Image)[Role::Width].quantity(),
                   (*Image)[Role::Height].quantity(),
                   (*Image)[Role::Depth].quantity()};
  return Given;
}

static binding::Launch describeLaunch(const Event &Call) {
  auto Sizes = [&](Role Is) -> binding::Launch::Sizes {
    const Extent &Array = Call.extent(Is);
    if (!Array.isGiven())
      return std::nullopt;
    return {{Array.Items[0].quantity(), Array.Items[1].quantity(),
             Array.Items[2].quantity()}};
  };
  binding::Launch Given{*Call.Kernel,
                        Call.Reached,
                        Call.Api->Name == "clEnqueueTask"
                            ? Call.Reached.algebra().number(0)
                            : Call[Role::WorkDim].quantity(),
                        Sizes(Role::GlobalSize),
                        Sizes(Role::LocalSize),
                        Sizes(Role::GlobalOffset)};
  for (const Event *Set : Call.Arguments)
    Given.Arguments.push_back(describeArgument(Set));
  return Given;
}

void Launcher::launch(Event &Done) {
  const Frame &In = Eval.Stack.frame();
  // Buffers that have changed roles are worth another look.
  uint64_t Flags = 0;
  for (const Event *Set : Done.Arguments)
    if (const Event *Buffer = Set ? Set->passedBuffer() : nullptr)
      Flags = Flags * 8 + ((*Buffer)[Role::Flags].constant().value_or(0) &
                           (api::ReadOnly | api::WriteOnly));
  uint64_t &Spent =
      Steps[{Done.Kernel, In.Call ? In.Call : Done.Call->At, Flags}];
  if (!Done.Kernel || !Done.Kernel->Function ||
      Spent > MaxStepsPerLaunchSite * Known.BudgetFactor)
    return;
  std::optional<KernelRun> Run =
      binding::runKernel(describeLaunch(Done), Known.World, Known.BudgetFactor);
  if (!Run)
    return;
  Done.Run = &Known.Runs.emplace_back(std::move(*Run));
  Spent += Done.Run->Steps;
  Eval.Steps.charge(Done.Run->Steps);
}

} // namespace ocltidy::models
