// Decides which call, and how many of its callers, a finding is about.

#include "runtime-verify/trace/Aim.h"

#include <algorithm>
#include <filesystem>

namespace ocltidy::verify {
namespace {

/// The frame of \p Call that holds the finding, or the end.
auto frameWith(Site &Call, const SourceSpan &Finding) {
  return std::ranges::find_if(Call.Stack, [&](const SourceSpan &Frame) {
    // A finding's path starts at the working directory.
    std::error_code Missing;
    return (Frame.File == Finding.File ||
            std::filesystem::equivalent(Frame.File, Finding.File, Missing)) &&
           Frame.First <= Finding.First && Finding.First <= Frame.Last;
  });
}

bool holds(Site &Call, const SourceSpan &Finding) {
  return frameWith(Call, Finding) != Call.Stack.end();
}

} // namespace

Watch aim(Watch Plan, Statements &Source) {
  std::vector<Site *> Sites{&Plan.Mistake, &Plan.Focus};
  for (OverrunBuffer &Buffer : Plan.Buffers)
    Sites.push_back(&Buffer.Creation);
  for (Site *Call : Sites)
    for (SourceSpan &Frame : Call->Stack)
      Source.widen(Frame);

  // A verdict is about the line that the user sees, even where the witness
  // mends an earlier call.
  if (!holds(Plan.Mistake, Plan.Finding) && holds(Plan.Focus, Plan.Finding)) {
    Plan.Mistake = Plan.Focus;
    for (WrongArgument &Wrong : Plan.Arguments)
      Wrong.Parameter.clear();
  }
  if (Plan.Focus == Plan.Mistake)
    Plan.Focus = {};

  // That line is wrong whoever calls it, not only on the analyzer's path.
  if (!holds(Plan.Mistake, Plan.Finding))
    return Plan;
  const std::vector<SourceSpan> Callers(
      frameWith(Plan.Mistake, Plan.Finding) + 1, Plan.Mistake.Stack.end());
  for (Site *Call : Sites)
    for (auto Caller = Callers.rbegin();
         Caller != Callers.rend() && Call->Stack.size() > 1 &&
         Call->Stack.back() == *Caller;
         ++Caller)
      Call->Stack.pop_back();
  return Plan;
}

} // namespace ocltidy::verify
