// All that a run found out, which each output format shows in its own way.

#ifndef OPENCL_TIDY_DRIVER_REPORT_RESULTS_H
#define OPENCL_TIDY_DRIVER_REPORT_RESULTS_H

#include "driver/project/Scope.h"
#include "driver/report/CallLog.h"
#include "driver/support/Messages.h"
#include "llvm/Support/JSON.h"
#include <set>

namespace ocltidy::driver {

/// "low", "medium" or "high".
llvm::StringRef nameOf(Severity Level);

/// The one of a format's three words that is for the severity of \p F.
inline llvm::StringRef forLevel(const Finding &F, llvm::StringRef High,
                                llvm::StringRef Medium, llvm::StringRef Low) {
  return F.Level == Severity::High     ? High
         : F.Level == Severity::Medium ? Medium
                                       : Low;
}

/// From high to low.
constexpr Severity Severities[] = {Severity::High, Severity::Medium,
                                   Severity::Low};

struct ReportedFinding : Finding {
  /// The keys that opencl-verify added; empty when it was not asked.
  llvm::json::Object Verification;
  /// Unique in a run, and the same after lines are inserted elsewhere.
  std::string Fingerprint;
  /// The revision of --diff had it too.
  bool IsPreexisting = false;
};

struct Results {
  /// Ordered by file and offset.
  std::vector<ReportedFinding> Findings;
  std::vector<Failure> Failures;
  /// Why a verification shows less than it seems to; every format has them.
  std::vector<std::string> Caveats;
  /// How the command of --verify-with went, as opencl-verify puts it.
  llvm::json::Object Command;
  /// The files that were to be judged, whether or not they could be.
  size_t Files = 0;
  CallLog Calls;
  /// Findings that a NOLINT comment hides.
  size_t Suppressed = 0;
  /// Findings that the baseline hides.
  size_t Baselined = 0;
  /// Findings that were there at the revision of --diff.
  size_t Preexisting = 0;
  /// Findings in excluded files that the other files lead to.
  size_t Excluded = 0;
  /// Findings below --min-severity.
  size_t BelowSeverity = 0;
  /// One for each name, and for each place that creates a nameless kernel.
  std::vector<KernelBinding> Kernels;
  /// Entry points, and kernels at their launches.
  std::vector<CutShort> Unfinished, UnfinishedKernels;
  std::vector<InferredWrapper> InferredWrappers;
  std::vector<UsedEntry> UsedEntries;
  /// The kernel files that were read, with what they include.
  std::set<std::string> FilesRead;

  /// Whether the formats list each call that was not checked.
  bool ListsUnchecked = false;
  /// What --dump asked for.
  std::string Dump;

  /// Adds what is new in \p Part: several programs may share a header.
  void merge(Report Part);
  void keepOnly(const Scope &Reported);
  /// Puts the lists in order, after the last merge.
  void finish();

  /// The findings of one severity, each alone but for the plain discards of one
  /// function.
  std::vector<std::vector<const ReportedFinding *>>
  groups(Severity Level) const;
  size_t count(Severity Level) const;
  size_t failedFiles() const;
  size_t boundKernels() const;
};

} // namespace ocltidy::driver

#endif
