// Takes each finding from its witness to its verdict, and reports.

#include "runtime-verify/ReplayCommand.h"

#include "runtime-verify/format/FindingsFile.h"
#include "runtime-verify/format/Limits.h"
#include "runtime-verify/plan/Plan.h"
#include "runtime-verify/replay/Devices.h"
#include "runtime-verify/replay/Replay.h"
#include "runtime-verify/report/Progress.h"
#include "runtime-verify/report/Reproducer.h"
#include "runtime-verify/report/TextReport.h"

#include <algorithm>
#include <iostream>

namespace ocltidy::verify {
namespace {

class Session {
public:
  explicit Session(const ReplayOptions &Options)
      : Options(Options), File(loadFindings(Options.Path)),
        Meter(File.size(), Options.AlwaysShowProgress) {
    if (File.size() == 0)
      return;
    const DeviceList Found = listDevices(Options.Child);
    Devices = selectDevices(Found.Devices, Options.Device);
    WhyNoDevice = Found.WhyEmpty;
  }

  ExitCode run() {
    const bool ByDevice = Options.Device == "all" && !Devices.empty();
    std::vector<VerifiedFinding> Findings;
    for (size_t Index = 0; Index < File.size(); ++Index) {
      const VerifiedFinding &Done = Findings.emplace_back(verify(Index));
      File.record(Index, Done.Verdicts, Done.Values, Scope::Replay, ByDevice);
      if (!Options.Json)
        printFinding(std::cout, Done);
    }

    if (Devices.empty() && !Findings.empty())
      File.recordNoDevice(WhyNoDevice);
    if (Options.Json) {
      std::cout << File.toJson();
    } else {
      if (ByDevice)
        printTable(std::cout, Findings, Devices);
      printSummary(std::cout, Findings, ReplayOutcomes);
    }
    if (!std::cout.flush())
      throw InputError("cannot write to standard output");
    if (SawBadInput)
      return BadInput;
    return std::ranges::count(Findings, Outcome::Confirmed,
                              &VerifiedFinding::strongest) != 0
               ? SomethingConfirmed
               : NothingConfirmed;
  }

private:
  VerifiedFinding verify(size_t Index) {
    VerifiedFinding Result{File.header(Index)};
    const auto Inconclusive = [&](std::string Reason) {
      Result.Verdicts = {{Outcome::Inconclusive, std::move(Reason)}};
      return Result;
    };

    Plan Calls;
    Symptom Predicted{};
    std::string Doubt;
    try {
      std::optional<Witness> W = File.witness(Index);
      if (!W)
        return Inconclusive(File.whyNoWitness(Index));
      Result.Values = W->Values;
      Predicted = W->Predicted;
      Doubt = W->Doubt;
      Calls = makePlan(std::move(*W));
    } catch (const InputError &Error) {
      // One bad witness must not cost the other findings their verdicts.
      const std::string Reason =
          std::string("the witness is refused: ") + Error.what();
      printError(Result.Header.Place + ": " + Reason);
      SawBadInput = true;
      return Inconclusive(Reason);
    }

    if (!Options.ReproducerDirectory.empty())
      writeReproducer(Options.ReproducerDirectory, Index + 1, Result.Header,
                      Calls);
    if (Devices.empty())
      return Inconclusive(WhyNoDevice);
    // One mistake in a macro or a helper gives many findings the same witness.
    const auto [Known, IsNew] = Replayed.try_emplace(File.witnessKey(Index));
    if (!IsNew) {
      Result.Verdicts = Known->second;
      return Result;
    }
    for (const Device &Target : Devices) {
      Meter.replaying(Index,
                      printable(Result.Header.Place + " on " + Target.Name));
      Verdict &Shown = Result.Verdicts.emplace_back(
          replay(Calls, Predicted, Target, Options.Child));
      if (Shown.Result == Outcome::Tolerated && !Doubt.empty())
        Shown = {.Evidence = "no symptom showed, but " + Doubt,
                 .Device = Shown.Device};
    }
    Known->second = Result.Verdicts;
    return Result;
  }

  const ReplayOptions &Options;
  FindingsFile File;
  Progress Meter;
  std::vector<Device> Devices;
  std::string WhyNoDevice;
  std::map<std::string, std::vector<Verdict>> Replayed;
  bool SawBadInput = false;
};

} // namespace

ExitCode replayFindings(const ReplayOptions &Options) {
  return Session(Options).run();
}

ExitCode showDevices(const ChildOptions &Options) {
  const DeviceList Found = listDevices(Options);
  printDevices(std::cout, Found.Devices);
  if (Found.Devices.empty())
    std::cerr << Found.WhyEmpty << '\n';
  return NothingConfirmed;
}

void printError(const std::string &Message) {
  std::cerr << "opencl-verify: error: " << printable(Message) << '\n';
}

} // namespace ocltidy::verify
