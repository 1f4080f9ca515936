// opencl-tidy: the steps of a run, in order.

#include "driver/CommandLine.h"
#include "driver/report/Annotations.h"
#include "driver/report/CheckPages.h"
#include "driver/report/Coverage.h"
#include "driver/report/Descriptions.h"
#include "driver/report/Json.h"
#include "driver/report/Sarif.h"
#include "driver/report/Summary.h"
#include "driver/report/Text.h"
#include "driver/report/Verdict.h"
#include "driver/report/html/Page.h"
#include "driver/run/Baseline.h"
#include "driver/run/Changes.h"
#include "driver/run/Editor.h"
#include "driver/run/Fix.h"
#include "driver/run/FixFile.h"
#include "driver/run/NoLint.h"
#include "driver/run/Verify.h"
#include "driver/setup/Init.h"
#include "driver/support/Json.h"
#include "driver/support/Paths.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace ocltidy::driver;

namespace {

enum ExitCode : uint8_t { Clean = 0, HasFindings = 1, Trouble = 2 };

ExitCode conclude(Error E) {
  if (!E)
    return Clean;
  handleAllErrors(std::move(E), [](const ErrorInfoBase &Problem) {
    printError({"", Problem.message()});
  });
  return Trouble;
}

Error flushOutput() {
  outs().flush();
  const std::error_code Code = outs().error();
  outs().clear_error();
  if (Code)
    return createStringError("cannot write the output: " + Code.message());
  return Error::success();
}

void printFindings(OutputFormat Format, const Results &Run, Sources &Files,
                   raw_ostream &OS) {
  switch (Format) {
  case OutputFormat::Text:
    return printText(Run, Files, OS);
  case OutputFormat::Json:
    return printJson(Run, *escapingControls(OS));
  case OutputFormat::Sarif:
    return printSarif(Run, Files, *escapingControls(OS));
  case OutputFormat::GitLab:
    return printGitLab(Run, *escapingControls(OS));
  case OutputFormat::GitHub:
    return printGitHub(Run, Files, OS);
  case OutputFormat::Html:
    return printHtml(Run, Files, OS);
  }
}

ExitCode judge(const Invocation &Call, const Results &Run) {
  if (!Run.Failures.empty())
    return Trouble;
  if (checkedShare(Run) < Call.MinCoverage)
    return HasFindings;
  if (Call.PrintWrappers || !Call.NewBaseline.empty() ||
      Call.FailOn == Threshold::Never)
    return Clean;
  const auto Fails = [&](const ReportedFinding &F) {
    return Call.FailOn == Threshold::Any ||
           (Call.FailOn == Threshold::Observed
                ? isObserved
                : isConfirmedUnaided)(F.Verification);
  };
  return any_of(Run.Findings, Fails) ? HasFindings : Clean;
}

ExitCode runLint(const Invocation &Call) {
  const auto Start = std::chrono::system_clock::now();
  Baseline Known;
  if (!Call.Baseline.empty())
    if (Error E = loadBaseline(Call.Baseline).moveInto(Known))
      return conclude(std::move(E));
  std::optional<Revision> Before;
  if (!Call.Diff.empty())
    if (Error E = Revision::read(Call.Diff).moveInto(Before))
      return conclude(createStringError("cannot compare with '" + Call.Diff +
                                        "': " + toString(std::move(E))));
  Expected<Project> Input = loadProject(Call.Input);
  if (!Input)
    return conclude(Input.takeError());

  Results Run = lint(*Input, Call.Lint);
  Run.ListsUnchecked = Call.ListUnchecked;
  const auto Record = [&](Error E) {
    if (E)
      Run.Failures.push_back({"", toString(std::move(E))});
  };
  // This keeps the text as it was before --fix, which the findings refer to.
  Sources Files;
  if (Call.SideEffects)
    addSideEffects(*Input, Call.Lint, Run, Files);
  // A finding that is hidden later still stands for what the run sees of it.
  if (!Call.VerifyWith.empty())
    Record(verifyWith(Run, *Input, Call.VerifyWith, Files));
  applyNoLint(Run, Files);
  assignFingerprints(Run, Files);
  if (!Call.NewBaseline.empty())
    Record(writeBaseline(Call.NewBaseline, Run, Files));
  // Both must see all findings, to tell equal lines apart.
  if (Before)
    markPreexisting(*Before, *Input, Call.Lint, Run, Files);
  if (!Known.empty())
    applyBaseline(Known, Call.Baseline, Run, Files);
  Run.Preexisting =
      std::erase_if(Run.Findings, [](auto &F) { return F.IsPreexisting; });
  Run.BelowSeverity = std::erase_if(
      Run.Findings, [&](auto &F) { return F.Level < Call.MinSeverity; });
  if (Call.Verify)
    Record(replay(Run, Call.Device));
  const size_t Fixed = Call.Fix ? applyFixes(Run, Files, Start) : 0;
  if (!Call.ExportFixes.empty())
    Record(exportFixes(Call.ExportFixes, Run, Files));

  if (Call.PrintWrappers)
    printWrappers(*Input, Run);
  else if (Call.Lint.Dump != ocltidy::Stage::None)
    outs() << Run.Dump;
  else
    printFindings(Call.Format, Run, Files, outs());
  Record(flushOutput());
  for_each(Run.Failures, printError);
  if (Call.Format != OutputFormat::Text)
    for_each(Run.Caveats, printWarning);
  if (Call.Lint.Verbose)
    printCoverageGaps(Run);
  if (Call.ListUnchecked)
    printUnchecked(Run);
  if (const double Share = checkedShare(Run); Share < Call.MinCoverage)
    printWarning(
        formatv("the coverage is {0:F3}, below the {1:F3} of --min-coverage; "
                "--coverage lists what was not checked",
                Share, Call.MinCoverage));
  if (Call.Fix && !Run.Findings.empty())
    printNote("fixed " + Twine(Fixed) + " of " +
              counted(Run.Findings.size(), "finding"));
  errs() << summaryLine(Run) << '\n';
  return judge(Call, Run);
}

ExitCode run(const Invocation &Call) {
  switch (Call.Task) {
  case Action::Lint:
    return runLint(Call);
  case Action::AnswerEditor:
    if (Error E = answerEditor(Call.Lint))
      return conclude(std::move(E));
    return conclude(flushOutput());
  case Action::Init:
    return conclude(initProject(workingDirectory()));
  case Action::ListChecks:
    listChecks(Call.Input.Checks, outs());
    return conclude(flushOutput());
  case Action::Explain:
    if (Error E = explainCheck(Call.CheckToExplain, outs()))
      return conclude(std::move(E));
    return conclude(flushOutput());
  }
  llvm_unreachable("every action is handled");
}

} // namespace

int main(int Count, const char **Arguments) {
  honourNoColor();
  const std::optional<Invocation> Call =
      parseCommandLine(ArrayRef(Arguments, Count));
  return Call ? run(*Call) : Trouble;
}
