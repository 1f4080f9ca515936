// Follows the statuses within one function, given what its callees pass on.

#ifndef OPENCL_TIDY_CHECKS_STATUS_STATUSFLOW_H
#define OPENCL_TIDY_CHECKS_STATUS_STATUSFLOW_H

#include "checks/status/HandleTests.h"
#include "checks/status/Statuses.h"
#include "llvm/Support/GlobPattern.h"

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
  /// \p IgnoredGlobs match the names of OpenCL functions and of helpers.
  StatusFinder(summary::Summaries &Effects,
               llvm::ArrayRef<std::string> IgnoredGlobs);

  const StatusSummary &summarise(const program::FunctionInfo &Function);
  StatusSource sourceOf(const ir::Node &Call, const program::FunctionInfo &In);

  summary::Summaries &Effects;
  const program::Program &Code;
  HandleTests Handles;

private:
  bool isIgnored(llvm::StringRef Name) const;

  std::vector<llvm::GlobPattern> Ignored;
  std::map<const program::FunctionInfo *, StatusSummary> Summaries;
  unsigned Depth = 0;
};

StatusSummary followStatuses(StatusFinder &Whole,
                             const program::FunctionInfo &Function);

} // namespace ocltidy::status

#endif
