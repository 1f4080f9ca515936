// Runs the rules over each evaluation while its trace lasts, and keeps what
// they find as plain data.

#ifndef OPENCL_TIDY_CHECKS_REPORT_JUDGEMENT_H
#define OPENCL_TIDY_CHECKS_REPORT_JUDGEMENT_H

#include "checks/explore/Explorer.h"
#include "checks/report/Candidate.h"
#include "checks/report/Coverage.h"
#include "checks/report/Policies.h"
#include "checks/rules/Rule.h"
#include "checks/status/StatusFlow.h"
#include "checks/symbolic/Feasibility.h"

namespace ocltidy::report {

/// What remains of one entry point's evaluation.
struct Outcome {
  bool IsJudged = false;
  /// Every OpenCL call that it made.
  std::set<CallChain> Calls;
  std::vector<Candidate> Candidates;
  std::vector<KernelBinding> Kernels;
  std::vector<CutShort> Unfinished;
  std::string Dump;
};

class Judgement {
public:
  Judgement(const Request &Job, binding::KernelBinder &Binder);

  const program::Program Code;
  summary::Summaries Summaries{Code};
  const models::Setting Shared;
  llvm::MapVector<const program::FunctionInfo *, Outcome> Outcomes;
  /// The functions that use OpenCL and have been judged.
  explore::FunctionSet Covered;
  llvm::DenseSet<const ir::Node *> FollowedCalls;
  Coverage Checked;
  /// Of all outcomes, and the lost statuses, with precedence settled.
  std::vector<Candidate> Candidates;

private:
  /// A lost status, which any trace with its call can give a witness.
  struct Loss {
    rules::Violation Found;
    std::string Witness;
    const program::FunctionInfo *SeenUnder = nullptr;
  };

  void judge(const explore::Evaluation &Done);
  std::vector<Candidate> runRules(const trace::Trace &Seen, bool IsJudged);
  void findLosses(const program::FunctionInfo &Function);
  bool holds(const rules::Violation &Found);
  void settle();

  const Request &Job;
  const Policies Wanted;
  symbolic::FeasibilityGate Gate;
  /// By the functions that they ignore.
  std::map<std::vector<std::string>, status::StatusFinder> Statuses;
  std::vector<Loss> Losses;
  /// What goes wrong only after a call has failed.
  std::vector<Candidate> OnFailure;
};

} // namespace ocltidy::report

#endif
