// Turns the records of a replay into a verdict and its evidence.

#include "runtime-verify/replay/Judge.h"

#include "runtime-verify/format/Step.h"
#include "runtime-verify/replay/CompareData.h"
#include "runtime-verify/replay/ErrorNames.h"
#include "runtime-verify/replay/Executor.h"

#include <algorithm>
#include <map>
#include <optional>
#include <sstream>
#include <tuple>

namespace ocltidy::verify {
namespace {

using Kind = Record::Kind;
using Ending = ChildResult::Ending;

constexpr size_t LogLines = 10;

/// What one run reported.
struct Run {
  /// Pairs observations across runs: the label, which state if it is one, and
  /// how many alike came before.
  using Key = std::tuple<std::string, std::string, size_t>;

  bool Ended = false;
  /// The last OpenCL call that began.
  std::string LastCall;
  bool InHostCode = false;
  const Record *Failure = nullptr;
  const Record *Injection = nullptr;
  const Record *Guard = nullptr;
  std::vector<Key> Order;
  std::map<Key, const Record *> Observations;

  void add(const Record &R) {
    switch (R.Is) {
    case Kind::RunEnded:
      Ended = true;
      break;
    case Kind::Calling:
      InHostCode = !R.Name.starts_with("cl");
      if (!InHostCode)
        LastCall = R.Name;
      break;
    case Kind::Failed:
      Failure = &R;
      break;
    case Kind::Injected:
      Injection = Injection ? Injection : &R;
      break;
    case Kind::Guard:
      Guard = Guard ? Guard : &R;
      break;
    case Kind::Data:
    case Kind::State:
      observe(R);
      break;
    default:
      break;
    }
  }

  void observe(const Record &R) {
    Key Next{R.Name, R.Is == Kind::State ? R.Detail : "", 0};
    while (Observations.contains(Next))
      ++std::get<size_t>(Next);
    Observations.emplace(Next, &R);
    Order.push_back(std::move(Next));
  }

  std::string whereItStopped() const {
    if (LastCall.empty())
      return "";
    return (InHostCode ? " in host code after " : " in ") + LastCall;
  }
};

std::string describeFailure(const Record &Failure) {
  if (Failure.Name == "requireSvm")
    return "the device has no shared virtual memory";
  if (Failure.Name == "requireMipmaps")
    return "the device lacks cl_khr_mipmap_image";
  return Failure.Name + " returns " + describeStatus(Failure.Value);
}

std::string describeGuard(const Record &Guard) {
  return std::to_string(Guard.Value) +
         (Guard.Value == 1 ? " guard byte changed " : " guard bytes changed ") +
         Guard.Name;
}

std::string describeState(const std::string &What, int64_t Value) {
  if (What != "status")
    return std::to_string(Value);
  if (Value < 0)
    return describeStatus(Value);
  return Value == 0 ? "complete" : "pending";
}

std::string stateNoun(const std::string &What) {
  if (What == "references")
    return "reference count";
  return What == "map-count" ? "map count" : What;
}

Verdict inconclusive(std::string Reason) {
  return {Outcome::Inconclusive, std::move(Reason)};
}

Verdict failedSetup(const std::string &Who, const Record &Failure) {
  Verdict Result = inconclusive(Who + " failed: " + describeFailure(Failure));
  std::istringstream Log(Failure.Detail);
  for (std::string Line;
       Result.Details.size() < LogLines && std::getline(Log, Line);)
    Result.Details.push_back(Line);
  for (const std::string &Line : Result.Details)
    if (Line.find("error") != std::string::npos) {
      Result.Evidence += ": " + Line;
      break;
    }
  return Result;
}

class Judge {
public:
  explicit Judge(const ChildResult &Replay) : Replay(Replay) {
    for (const Record &R : Replay.Records) {
      if (R.Is == Kind::RunBegan)
        Runs.emplace_back();
      else if (!Runs.empty())
        Runs.back().add(R);
    }
  }

  Verdict decide(Symptom Predicted) {
    if (std::optional<Verdict> Problem = checkExperiment())
      return *Problem;
    const Record *Injection = Runs[FlaggedRun].Injection;
    if (Injection && Injection->Value == 0)
      return inconclusive(Injection->Name + " could not be made to fail");
    Contrast = Injection ? "; had it succeeded, " : "; with the fix, ";

    findFaults();
    for (const Run::Key &Key : Runs[FlaggedRun].Order)
      compare(Key);

    const std::string Cause = Injection ? Injection->Name +
                                              " was made to fail with " +
                                              describeStatus(Injection->Value)
                                        : "";
    if (Symptoms.empty()) {
      if (ControlVaries)
        return inconclusive("the control's data changes from run to run, or "
                            "comes from guard bytes");
      return {Outcome::Tolerated,
              Injection ? Cause + ", and nothing after it differs"
                        : "the flagged calls behave like the fixed ones"};
    }
    Verdict Result =
        *std::ranges::min_element(Symptoms, {}, [&](const Verdict &V) {
          return std::pair(V.Basis != Predicted, V.Basis);
        });
    if (Injection) {
      Result.Basis = Symptom::Injected;
      Result.Evidence = Cause + " and the program goes on: " + Result.Evidence;
    }
    return Result;
  }

private:
  /// Why the runs prove nothing, if they do not.
  std::optional<Verdict> checkExperiment() const {
    for (size_t Index = PrologueRun; Index < FlaggedRun; ++Index) {
      const std::string Who =
          Index == PrologueRun ? "the set-up" : "the control";
      if (Index >= Runs.size())
        return inconclusive(Who + " " + Replay.How);
      const Run &Clean = Runs[Index];
      if (!Clean.Ended)
        return inconclusive(Who + " " + Replay.How + Clean.whereItStopped());
      if (Clean.Failure)
        return failedSetup(Who, *Clean.Failure);
      if (Clean.Guard)
        return inconclusive(Who + " failed: " + describeGuard(*Clean.Guard));
    }
    if (Runs.size() <= FlaggedRun)
      return inconclusive("the control " + Replay.How);
    if (Replay.End == Ending::TimedOut || Replay.End == Ending::Lost)
      return inconclusive("the flagged run " + Replay.How +
                          Runs.back().whereItStopped());
    return std::nullopt;
  }

  void add(Symptom Basis, const std::string &Seen, const std::string &Expected,
           std::vector<std::string> Details = {}) {
    Symptoms.push_back({Outcome::Confirmed, Seen + Contrast + Expected, Basis,
                        std::move(Details)});
  }

  void findFaults() {
    const Record *Guard = nullptr;
    for (size_t Index = FlaggedRun; Index < Runs.size(); ++Index) {
      const Run &Flagged = Runs[Index];
      if (Flagged.Failure)
        add(Symptom::ErrorCode, describeFailure(*Flagged.Failure),
            "every call succeeds");
      // A stored byte can equal one guard value, but not both.
      if (Flagged.Guard && (!Guard || Flagged.Guard->Value > Guard->Value))
        Guard = Flagged.Guard;
    }
    if (Guard)
      add(Symptom::Overrun, describeGuard(*Guard), "none", {Guard->Detail});
    if (Replay.End == Ending::Crashed)
      add(Symptom::Crash,
          "the process " + Replay.How + Runs.back().whereItStopped(),
          "it runs to the end");
  }

  const Record *observation(size_t Index, const Run::Key &Key) const {
    if (Index >= Runs.size())
      return nullptr;
    const auto Found = Runs[Index].Observations.find(Key);
    return Found == Runs[Index].Observations.end() ? nullptr : Found->second;
  }

  void compare(const Run::Key &Key) {
    const Record *Control = observation(ControlRun, Key);
    const Record *Repeat = observation(ControlWithOtherGuard, Key);
    const Record &Flagged = *observation(FlaggedRun, Key);
    if (!Control || !Repeat)
      return;
    if (Flagged.Is == Kind::State)
      compareStates(Key, Flagged);
    else
      compareElements({*Control, *Repeat, Flagged,
                       observation(FlaggedWithOtherGuard, Key),
                       observation(FlaggedAgain, Key)});
  }

  /// A busy driver only ever makes a count or a status too high.
  int64_t lowest(const Run::Key &Key, RunIndex First, RunIndex Last) const {
    int64_t Value = INT64_MAX;
    for (size_t Index = First; Index <= Last; ++Index)
      if (const Record *State = observation(Index, Key))
        Value = std::min(Value, State->Value);
    return Value;
  }

  void compareStates(const Run::Key &Key, const Record &State) {
    const std::string &What = State.Detail;
    const std::string Seen =
        describeState(What, lowest(Key, FlaggedRun, FlaggedAgain));
    const std::string Expected =
        describeState(What, lowest(Key, ControlRun, ControlWithOtherGuard));
    if (Seen != Expected)
      add(Symptom::State,
          "the " + stateNoun(What) + " of " + inQuotes(State.Name) + " is " +
              Seen,
          Expected);
  }

  void compareElements(const DataSeries &Series) {
    const DataComparison Found = compareData(Series);
    ControlVaries |= Found.ControlVaries;
    const std::string Owner = Runs[FlaggedRun].Order.size() > 1
                                  ? " of " + inQuotes(Series.Flagged.Name)
                                  : "";
    const auto Reads = [&](const ElementDifference &D) {
      return "element " + std::to_string(D.Index) + Owner + " reads " +
             D.Flagged;
    };
    if (const auto &D = Found.FromGuard)
      add(Symptom::Overrun, Reads(*D) + ", which comes from guard bytes",
          D->Control.empty() ? "no element does" : D->Control, Found.Table);
    if (const auto &D = Found.Differs)
      add(Symptom::DataDiffers, Reads(*D), D->Control, Found.Table);
  }

  const ChildResult &Replay;
  std::vector<Run> Runs;
  std::vector<Verdict> Symptoms;
  std::string Contrast;
  bool ControlVaries = false;
};

} // namespace

Verdict judge(const ChildResult &Replay, Symptom Predicted) {
  return Judge(Replay).decide(Predicted);
}

} // namespace ocltidy::verify
