// Follows the statuses within one function, given what its callees pass on.

#ifndef OPENCL_TIDY_CHECKS_STATUS_STATUSFLOW_H
#define OPENCL_TIDY_CHECKS_STATUS_STATUSFLOW_H

#include "checks/status/HandleTests.h"
#include "checks/status/Statuses.h"

namespace ocltidy::status {

/// How a call yields a status.
struct StatusSource {
  const ir::Node *Origin = nullptr;
  const api::Function *Api = nullptr;
  /// The argument that receives it; none for the result.
  std::optional<unsigned> Through;
};

struct StatusSummary {
  std::vector<LostStatus> Losses;
  /// The status that the function passes on without acting on it, if any.
  StatusSource PassesOn;
};

class StatusFinder {
public:
  StatusFinder(summary::Summaries &Effects,
               llvm::function_ref<bool(llvm::StringRef)> IsIgnored)
      : Effects(Effects), Code(Effects.Code), IsIgnored(IsIgnored),
        Handles(Code) {}

  const StatusSummary &summarise(const program::FunctionInfo &Function);
  StatusSource sourceOf(const ir::Node &Call, const program::FunctionInfo &In);

  summary::Summaries &Effects;
  const program::Program &Code;
  llvm::function_ref<bool(llvm::StringRef)> IsIgnored;
  HandleTests Handles;

private:
  std::map<const program::FunctionInfo *, StatusSummary> Summaries;
  unsigned Depth = 0;
};

StatusSummary followStatuses(StatusFinder &Whole,
                             const program::FunctionInfo &Function);

} // namespace ocltidy::status

#endif
