// Takes findings to watches, runs the program, and reports what was seen.

#include "runtime-verify/RunCommand.h"

#include "runtime-verify/format/FindingsFile.h"
#include "runtime-verify/format/Limits.h"
#include "runtime-verify/report/TextReport.h"
#include "runtime-verify/trace/Aim.h"
#include "runtime-verify/trace/Conclusion.h"

#include <algorithm>
#include <cstring>
#include <fstream>
#include <iostream>

namespace ocltidy::verify {
namespace {

void checkWritten(const std::ostream &Out, const std::string &Path) {
  if (!Out)
    throw InputError("cannot write to " +
                     (Path.empty() ? "standard output" : "'" + Path + "'") +
                     ": " + std::strerror(errno));
}

} // namespace

ExitCode traceProgram(const RunOptions &Options) {
  FindingsFile File = loadFindings(Options.Path);
  // Better to fail now than after a long run.
  if (!Options.Output.empty())
    checkWritten(std::ofstream(Options.Output, std::ios::app), Options.Output);

  bool SawBadInput = false;
  Statements Source;
  std::vector<VerifiedFinding> Findings(File.size());
  std::vector<Watch> Watches(File.size());
  for (size_t Index = 0; Index < File.size(); ++Index) {
    VerifiedFinding &Finding = Findings[Index];
    Finding = {File.header(Index), "program", {}, /*Traced=*/true};
    try {
      if (std::optional<Watch> Found = File.watch(Index))
        Watches[Index] = aim(std::move(*Found), Source);
      else
        Finding.Verdicts = {
            {Outcome::Inconclusive, "the finding names no call to watch"}};
    } catch (const InputError &Error) {
      const std::string Reason =
          std::string("the trace is refused: ") + Error.what();
      printError(Finding.Header.Place + ": " + Reason);
      Finding.Verdicts = {{Outcome::Inconclusive, Reason}};
      SawBadInput = true;
    }
  }

  const Board Shared = Board::create(Watches, Options.Inject);
  const Interception How = Options.How == Interception::Automatic
                               ? chooseInterception(Options.Command.front())
                               : Options.How;
  const ProgramEnd End = runProgram(Options.Command, How, Shared.path());
  for (size_t Index = 0; Index < File.size(); ++Index) {
    std::vector<Verdict> &Verdicts = Findings[Index].Verdicts;
    if (Verdicts.empty())
      Verdicts = {conclude(Watches[Index], Shared.sightings()[Index],
                           Shared.header(), End)};
    File.record(Index, Verdicts, Findings[Index].Values, /*ByDevice=*/false);
  }
  File.recordRun(How == Interception::Layer ? "layer" : "preload", End.ExitCode,
                 End.Signal);

  std::ofstream Report;
  if (!Options.Output.empty())
    Report.open(Options.Output);
  std::ostream &Out = Options.Output.empty() ? std::cout : Report;
  if (Options.Json) {
    Out << File.toJson();
  } else {
    for (const VerifiedFinding &Finding : Findings)
      printFinding(Out, Finding);
    Out << "the program " << End.describe() << '\n';
    printSummary(Out, Findings, RunOutcomes);
  }
  checkWritten(Out.flush(), Options.Output);
  if (SawBadInput)
    return BadInput;
  return std::ranges::count(Findings, Outcome::Confirmed,
                            &VerifiedFinding::strongest) != 0
             ? SomethingConfirmed
             : NothingConfirmed;
}

} // namespace ocltidy::verify
