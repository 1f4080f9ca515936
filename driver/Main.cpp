// opencl-tidy: the steps of a run, in order.

#include "driver/CommandLine.h"
#include "driver/report/Json.h"
#include "driver/report/Summary.h"
#include "driver/report/Text.h"
#include "driver/run/Fix.h"
#include "driver/run/NoLint.h"
#include "driver/run/Verify.h"
#include "driver/setup/Init.h"
#include "driver/support/Paths.h"

using namespace llvm;
using namespace ocltidy::driver;

namespace {

enum ExitCode : uint8_t { Clean = 0, HasFindings = 1, Trouble = 2 };

void printOutput(const Invocation &Call, Results &Run, Sources &Files) {
  if (Call.PrintWrappers)
    printWrappers(Run, outs());
  else if (Call.Format == OutputFormat::Json)
    printJson(Run, outs());
  else
    printText(Run, Files, outs());
  outs().flush();
  if (outs().has_error())
    Run.Failures.push_back(
        {"", "cannot write the output: " + outs().error().message()});
  outs().clear_error();
}

ExitCode run(const Invocation &Call) {
  const auto Start = std::chrono::system_clock::now();
  Expected<Project> Input = loadProject(Call.Input);
  if (!Input) {
    printError({"", toString(Input.takeError())});
    return Trouble;
  }

  Results Run = lint(*Input, Call.Lint);
  // This keeps the text as it was before --fix, which the findings refer to.
  Sources Files;
  applyNoLint(Run, Files);
  if (Call.Verify)
    if (Error E = verify(Run, Call.Device))
      Run.Failures.push_back({"", toString(std::move(E))});
  const size_t Fixed = Call.Fix ? applyFixes(Run, Files, Start) : 0;

  printOutput(Call, Run, Files);
  for_each(Run.Failures, printError);
  if (Call.Lint.Verbose)
    printCoverageGaps(Run);
  if (Call.Fix && !Run.Findings.empty())
    printNote("fixed " + Twine(Fixed) + " of " +
              counted(Run.Findings.size(), "finding"));
  errs() << summaryLine(Run) << '\n';

  if (!Run.Failures.empty())
    return Trouble;
  return Run.Findings.empty() || Call.PrintWrappers ? Clean : HasFindings;
}

} // namespace

int main(int Count, const char **Arguments) {
  const std::optional<Invocation> Call =
      parseCommandLine(ArrayRef(Arguments, Count));
  if (Call && Call->Task == Action::Init) {
    if (Error E = initProject(workingDirectory())) {
      printError({"", toString(std::move(E))});
      return Trouble;
    }
    return Clean;
  }
  return Call ? run(*Call) : Trouble;
}
