// Follows the statuses within one function, given what its callees pass on.

#ifndef OPENCL_TIDY_CHECKS_ANALYSIS_STATUSFLOW_H
#define OPENCL_TIDY_CHECKS_ANALYSIS_STATUSFLOW_H

#include "checks/analysis/HandleTests.h"
#include "checks/analysis/Statuses.h"

namespace ocltidy::analysis {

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
  StatusFinder(const eval::Program &Code,
               llvm::function_ref<bool(llvm::StringRef)> IsIgnored)
      : Code(Code), IsIgnored(IsIgnored), Handles(Code) {}

  const StatusSummary &summarise(const eval::FunctionInfo &Function);
  StatusSource sourceOf(const ir::Node &Call, const eval::FunctionInfo &In);

  const eval::Program &Code;
  llvm::function_ref<bool(llvm::StringRef)> IsIgnored;
  HandleTests Handles;

private:
  std::map<const eval::FunctionInfo *, StatusSummary> Summaries;
  unsigned Depth = 0;
};

StatusSummary followStatuses(StatusFinder &Whole,
                             const eval::FunctionInfo &Function);

} // namespace ocltidy::analysis

#endif
