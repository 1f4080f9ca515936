// Takes findings to watches, runs the program, and reports what was seen.

#include "runtime-verify/RunCommand.h"

#include "runtime-verify/format/FindingsFile.h"
#include "runtime-verify/format/Limits.h"
#include "runtime-verify/report/TextReport.h"
#include "runtime-verify/trace/Aim.h"
#include "runtime-verify/trace/Conclusion.h"
#include "runtime-verify/trace/Observations.h"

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

/// Empty for a finding that cannot be watched, which gets its verdict at once.
Watch watchOf(const FindingsFile &File, size_t Index, Statements &Source,
              VerifiedFinding &Finding, bool &SawBadInput) {
  try {
    if (std::optional<Watch> Found = File.watch(Index))
      return aim(std::move(*Found), Source);
    Finding.Verdicts = {
        {Outcome::Inconclusive, "the finding names no call to watch"}};
  } catch (const InputError &Error) {
    const std::string Reason =
        std::string("the trace is refused: ") + Error.what();
    printError(Finding.Header.Place + ": " + Reason);
    Finding.Verdicts = {{Outcome::Inconclusive, Reason}};
    SawBadInput = true;
  }
  return {};
}

void printText(std::ostream &Out, const std::vector<VerifiedFinding> &Judged,
               const std::vector<Observation> &Observed, const RunFacts &Run,
               const RunOptions &Options) {
  for (const VerifiedFinding &Finding : Judged)
    printFinding(Out, Finding);
  for (const Observation &Seen : Observed)
    printObservation(Out, Seen);
  Out << "the program " << ProgramEnd{Run.Signal, Run.ExitCode}.describe()
      << '\n';
  if (!Options.Path.empty())
    printSummary(Out, Judged, RunOutcomes);
  if (Options.Sanitize)
    printSanitizerSummary(Out, Observed.size(), Run);
}

} // namespace

ExitCode traceProgram(const RunOptions &Options) {
  FindingsFile File =
      Options.Path.empty() ? FindingsFile() : loadFindings(Options.Path);
  // Better to fail now than after a long run.
  if (!Options.Output.empty())
    checkWritten(std::ofstream(Options.Output, std::ios::app), Options.Output);
  const Hiding Filter(Options.Hidden);

  bool SawBadInput = false;
  Statements Source;
  std::vector<VerifiedFinding> Judged;
  std::vector<Watch> Watches;
  for (size_t Index = 0; Index < File.size(); ++Index) {
    Judged.push_back({File.header(Index), "program", {}, /*Traced=*/true});
    Watches.push_back(watchOf(File, Index, Source, Judged.back(), SawBadInput));
  }

  const Board Shared = Board::create(Watches, Options.Inject, Options.Guards);
  const ProgramEnd End =
      runProgram(Options.Command, Options.How, Shared.path());
  for (size_t Index = 0; Index < Judged.size(); ++Index) {
    std::vector<Verdict> &Verdicts = Judged[Index].Verdicts;
    if (Verdicts.empty())
      Verdicts = {conclude(Watches[Index], Shared.sightings()[Index],
                           Shared.header(), End)};
    File.record(Index, Verdicts, Judged[Index].Values, Scope::Program,
                /*ByDevice=*/false);
  }
  RunFacts Run{Shared.header().WasLayer || Options.How == Interception::Layer
                   ? "layer"
                   : "preload",
               End.ExitCode, End.Signal, Shared.header().SawCall,
               Shared.header().SawContext};
  std::vector<Observation> Observed;
  if (Options.Sanitize && Run.SawCalls) {
    Observed = readJournal(Shared.journal(), Options.Command.front(), End);
    Filter.apply(Observed, Run);
    if (Shared.journal().Entries.hasOverflowed())
      printError(
          "the run made more reports than can be kept, so some are missing");
  }
  for (const Observation &Seen : Observed)
    File.add(Seen);
  File.recordRun(Run);

  std::ofstream Report;
  if (!Options.Output.empty())
    Report.open(Options.Output);
  std::ostream &Out = Options.Output.empty() ? std::cout : Report;
  if (Options.Json)
    Out << File.toJson();
  else
    printText(Out, Judged, Observed, Run, Options);
  checkWritten(Out.flush(), Options.Output);
  if (Options.Sanitize && !Run.SawDevice)
    std::cerr << "opencl-verify: warning: "
              << (Run.SawCalls ? "the program got no device"
                               : "no OpenCL call was intercepted")
              << ", so nothing was checked\n";
  if (SawBadInput)
    return BadInput;
  const bool Fails =
      (!Observed.empty() && Options.Hidden.NewBaseline.empty()) ||
      std::ranges::count(Judged, Outcome::Confirmed,
                         &VerifiedFinding::strongest);
  return Fails ? SomethingConfirmed : NothingConfirmed;
}

} // namespace ocltidy::verify
