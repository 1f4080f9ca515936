// A feasible violation as it outlasts its trace, and the precedence that keeps
// one finding for each mistake.

#ifndef OPENCL_TIDY_CHECKS_REPORT_CANDIDATE_H
#define OPENCL_TIDY_CHECKS_REPORT_CANDIDATE_H

#include "checks/report/Analyze.h"
#include "checks/rules/Violation.h"
#include <set>

namespace ocltidy::report {

/// A call, and the calls that lead to it, innermost first. The same for every
/// pass and variant of that call.
struct Link {
  const ir::Node *At = nullptr;
  const program::FunctionInfo *In = nullptr;

  auto operator<=>(const Link &) const = default;
};
using CallChain = std::vector<Link>;
CallChain chainOf(const trace::Event &Call);

struct Candidate {
  Candidate(const CheckInfo &Check, const rules::Violation &From,
            const program::FunctionInfo &Root);

  const CheckInfo *Check;
  Finding Found;
  llvm::SmallVector<rules::FixProposal, 0> Fixes;
  /// Empty unless one call makes the mistake.
  CallChain About;
  std::vector<CallChain> Causes;
  /// The entry point under which it was found.
  const program::FunctionInfo *Root;
  /// If not, it can only explain others.
  bool MayBeReported = true;
  /// No other finding explains it, or has its place.
  bool IsReported = false;
};

/// Must be given candidates in the order of allChecks().
class Precedence {
public:
  /// Whether \p One would be reported, explain others, or bear on a fix.
  bool matters(const Candidate &One) const;
  /// Sets IsReported.
  void admit(Candidate &One);

private:
  bool isExplained(const Candidate &One) const;

  /// The calls that have a finding of a size check.
  std::set<CallChain> Faulty;
  std::set<std::pair<Position, llvm::StringRef>> Places;
};

} // namespace ocltidy::report

#endif
