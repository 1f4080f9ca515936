// Runs the rules over a program, and keeps one feasible finding for each
// mistake.

#ifndef OPENCL_TIDY_CHECKS_REPORT_JUDGEMENT_H
#define OPENCL_TIDY_CHECKS_REPORT_JUDGEMENT_H

#include "checks/explore/Explorer.h"
#include "checks/report/Analyze.h"
#include "checks/rules/Rule.h"
#include "checks/symbolic/Feasibility.h"
#include <set>

namespace ocltidy::report {

/// The call that a violation is about, and the calls that lead to it, innermost
/// first. The same for every pass and variant of that call.
using CallChain = std::vector<const ir::Node *>;
CallChain chainOf(const trace::Event &Call);

/// A feasible violation.
struct Candidate {
  llvm::StringRef Check;
  rules::Violation Found;
  const trace::Trace *Seen = nullptr;
  /// No other finding explains it, or has its place.
  bool IsReported = false;
};

/// Owns all that its candidates point to.
class Judgement {
public:
  Judgement(const Request &Job, binding::KernelBinder &Binder);

  const program::Program Code;
  models::Knowledge Known;
  const explore::Exploration Explored;
  std::deque<Candidate> Candidates;

private:
  bool isFeasible(const rules::Violation &Found);
  bool isMeantToFail(const rules::Violation &Found) const;
  void admit(llvm::StringRef Check, bool IsSizeCheck, rules::Violation Found,
             const trace::Trace &Seen);

  const std::vector<status::LostStatus> Losses;
  const trace::Trace NoCalls;
  std::deque<rules::Context> Contexts;
  symbolic::FeasibilityGate Gate;
  /// The calls that have a finding of a size check.
  std::set<CallChain> Faulty;
  std::set<std::pair<Position, llvm::StringRef>> Places;
};

} // namespace ocltidy::report

#endif
