// What a run covered, so that silence can be told from a clean result.

#include "driver/report/Summary.h"
#include "driver/report/Coverage.h"
#include "driver/report/Text.h"
#include "driver/report/Verdict.h"
#include "driver/support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace ocltidy::driver {
namespace {

std::string describeFindings(const Results &Run) {
  std::string Text = counted(Run.Findings.size(), "finding");
  std::vector<std::string> Remarks;
  const auto HasVerdict = [](auto &F) { return !F.Verification.empty(); };
  const auto Count = [&](StringRef Verdict) {
    return count_if(Run.Findings, [&](const ReportedFinding &F) {
      return F.Verification.getString("verdict") == Verdict;
    });
  };
  if (any_of(Run.Findings, HasVerdict))
    Remarks.push_back(utostr(Count("confirmed")) + " confirmed");
  if (!Run.Command.empty())
    Remarks.push_back(
        utostr(count_if(Run.Findings,
                        [](auto &F) { return isObserved(F.Verification); })) +
        " observed in the run");
  if (const size_t Cleared = count_if(Run.Findings, isContradicted))
    Remarks.push_back(utostr(Cleared) + " contradicted by it");
  if (const size_t Open = Count("inconclusive"))
    Remarks.push_back(utostr(Open) + " inconclusive");
  if (Run.Baselined != 0)
    Remarks.push_back(utostr(Run.Baselined) + " more in the baseline");
  if (Run.Preexisting != 0)
    Remarks.push_back(utostr(Run.Preexisting) + " more from before the change");
  if (Run.Excluded != 0)
    Remarks.push_back(utostr(Run.Excluded) + " more lead into excluded files");
  if (Run.BelowSeverity != 0)
    Remarks.push_back(utostr(Run.BelowSeverity) + " more below --min-severity");
  if (Run.Suppressed != 0)
    Remarks.push_back(utostr(Run.Suppressed) + " more hidden by NOLINT");
  return Remarks.empty() ? Text : Text + " (" + join(Remarks, ", ") + ")";
}

std::string describeUnfinished(ArrayRef<CutShort> Unfinished) {
  constexpr size_t MostNames = 3;
  std::vector<std::string> Names;
  for (const CutShort &C : Unfinished.take_front(MostNames))
    Names.push_back("'" + C.Function + "' (" + displayPath(C.At.File) + ":" +
                    utostr(C.At.Line) + ")");
  std::string Text = "cut short: " + join(Names, ", ");
  if (Unfinished.size() > MostNames)
    Text += " and " + utostr(Unfinished.size() - MostNames) +
            " more (see --verbose)";
  return Text;
}

} // namespace

std::string summaryLine(const Results &Run) {
  std::string Line = "opencl-tidy: " + counted(Run.Files, "file");
  if (const size_t Failed = Run.failedFiles())
    Line += " (" + utostr(Failed) + " failed)";
  if (Run.Calls.callSites() == 0 && Run.Findings.empty())
    Line += ", no OpenCL calls recognised: nothing was checked";
  else
    Line += ", " + counted(Run.Calls.callSites(), "OpenCL call") + ", " +
            counted(Run.boundKernels(), "kernel") + " bound and " +
            utostr(Run.Kernels.size() - Run.boundKernels()) + " unbound, " +
            describeFindings(Run);
  if (Run.Calls.tally().Total != 0)
    Line += "; " + describeCoverage(Run);
  if (!Run.Unfinished.empty())
    Line += "; " + describeUnfinished(Run.Unfinished);
  if (!Run.Findings.empty())
    Line +=
        formatv("; {0} high, {1} medium, {2} low", Run.count(Severity::High),
                Run.count(Severity::Medium), Run.count(Severity::Low));
  return printable(Line);
}

void printCoverageGaps(const Results &Run) {
  for (const KernelBinding &K : Run.Kernels)
    if (!K.WhyUnbound.empty())
      printNote(describe(K.At) + ": " +
                (K.Name.empty() ? "a kernel" : "kernel '" + K.Name + "'") +
                " is unbound: " + K.WhyUnbound);
  const char *Remedy = "; opencl.Budget raises the limits";
  for (const CutShort &C : Run.Unfinished)
    printNote(describe(C.At) + ": the analysis of '" + C.Function +
              "' was cut short" +
              (C.From.File.empty() ? "" : ", first at " + describe(C.From)) +
              Remedy);
  for (const CutShort &C : Run.UnfinishedKernels)
    printNote(describe(C.At) + ": kernel '" + C.Function +
              "' was not followed to its end" + Remedy);
}

} // namespace ocltidy::driver
