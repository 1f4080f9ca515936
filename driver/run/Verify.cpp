#include "driver/run/Verify.h"
#include "checks/report/Analyze.h"
#include "driver/run/Verifier.h"
#include "driver/support/Paths.h"
#include "suppress/Anchor.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace ocltidy::driver {
namespace {

/// The verifier holds a whole batch in memory, several times over.
constexpr size_t BatchFindings = 1000, BatchBytes = size_t{64} << 20;

Error cannotVerify(Error E) {
  return createStringError("cannot verify with opencl-verify: " +
                           toString(std::move(E)));
}

json::Object verdictOf(const json::Value &Verified) {
  json::Object Keys;
  for (const char *Key : {"basis", "count", "device", "devices", "evidence",
                          "scope", "values", "verdict"})
    if (const json::Value *Value = Verified.getAsObject()->get(Key))
      Keys[Key] = *Value;
  return Keys;
}

/// A run knows the line, so the column is that of its first word.
Position positionOf(const json::Object &Keys, Sources &Files) {
  const std::string File = realPath(Keys.getString("file").value_or(""));
  const auto Line = static_cast<unsigned>(Keys.getInteger("line").value_or(0));
  if (Line == 0)
    return {File, 1, 1, 0};
  const StringRef Text = Files.text(File);
  const size_t Start = suppress::offsetOfLine(Text, Line);
  const size_t Indent =
      Text.drop_front(Start)
          .take_while([](char C) { return C == ' ' || C == '\t'; })
          .size();
  return {File, Line, static_cast<unsigned>(Indent + 1),
          static_cast<unsigned>(Start + Indent)};
}

ReportedFinding findingOf(const json::Value &Observed, Sources &Files) {
  const json::Object &Keys = *Observed.getAsObject();
  ReportedFinding F{{Keys.getString("check").value_or("").str(),
                     positionOf(Keys, Files),
                     Keys.getString("message").value_or("").str()},
                    verdictOf(Observed)};
  if (Keys.getString("severity") == nameOf(Severity::Medium))
    F.Level = Severity::Medium;
  if (const json::Array *Notes = Keys.getArray("notes"))
    for (const json::Value &One : *Notes)
      if (const json::Object *Remark = One.getAsObject())
        F.Notes.push_back({positionOf(*Remark, Files),
                           Remark->getString("message").value_or("").str()});
  return F;
}

/// By the settings of the finding's file, or of any file if it is a header.
bool isWanted(const Finding &F, const Project &Input) {
  const auto HasCheck = [&](const Unit &U) {
    return is_contained(U.Settings.Checks, F.Check);
  };
  const auto Own = find_if(Input.Units, [&](const Unit &U) {
    return realPath(U.Command.File) == F.At.File;
  });
  if (Input.Reported.isExcluded(F.At.File))
    return false;
  if (none_of(allChecks(),
              [&](const CheckInfo &Check) { return Check.Name == F.Check; }))
    return true;
  return Own == Input.Units.end() ? any_of(Input.Units, HasCheck)
                                  : HasCheck(*Own);
}

void addCaveats(Results &Run) {
  if (Run.Command.getBoolean("saw_calls") == false)
    Run.Caveats.push_back(
        "the command of --verify-with made no OpenCL call that could be "
        "intercepted, so nothing was observed; it may have found no device");
  else if (Run.Command.getBoolean("saw_device") == false)
    Run.Caveats.push_back(
        "the command of --verify-with got no device, so nothing was observed");
  if (const std::optional<int64_t> Signal = Run.Command.getInteger("signal"))
    Run.Caveats.push_back(
        formatv("the command of --verify-with died of signal {0}", *Signal));
  if (const int64_t Code = Run.Command.getInteger("exit_code").value_or(0))
    Run.Caveats.push_back(
        formatv("the command of --verify-with exited with {0}", Code));
}

} // namespace

Error replay(Results &Run, StringRef Device) {
  const bool HasRun = Run.Command.getBoolean("saw_calls") == true;
  std::vector<ReportedFinding *> Open;
  for (ReportedFinding &F : Run.Findings)
    if (!HasRun || F.Verification.getString("verdict") == "not-reached")
      Open.push_back(&F);
  for (ArrayRef<ReportedFinding *> Left = Open; !Left.empty();) {
    size_t Count = 0;
    for (size_t Bytes = 0;
         Count < std::min(Left.size(), BatchFindings) && Bytes < BatchBytes;
         ++Count)
      Bytes += Left[Count]->Witness.size();
    Expected<json::Object> Report =
        askForReplays(Left.take_front(Count), Device);
    if (!Report)
      return cannotVerify(Report.takeError());
    for (auto [F, Verified] :
         zip(Left.take_front(Count), *Report->getArray("findings"))) {
      json::Object Verdict = verdictOf(Verified);
      if (HasRun && Verdict.getString("verdict") == "inconclusive")
        continue;
      if (HasRun)
        Verdict["reached"] = false;
      F->Verification = std::move(Verdict);
    }
    if (const std::optional<StringRef> Why = Report->getString("no_device");
        Why && Left.size() == Open.size())
      Run.Caveats.push_back(
          ("nothing was replayed, so no replay can fail this run: " + *Why)
              .str());
    Left = Left.drop_front(Count);
  }
  return Error::success();
}

Error verifyWith(Results &Run, const Project &Input,
                 ArrayRef<std::string> Command, Sources &Files) {
  Expected<json::Object> Report =
      askForRun(to_vector(make_pointer_range(Run.Findings)), Command);
  if (!Report)
    return cannotVerify(Report.takeError());
  const size_t Foretold = Run.Findings.size();
  for (const auto &[Index, Verified] : enumerate(*Report->getArray("findings")))
    if (Index < Foretold)
      Run.Findings[Index].Verification = verdictOf(Verified);
    else if (ReportedFinding F = findingOf(Verified, Files); isWanted(F, Input))
      Run.Findings.push_back(std::move(F));
  sort(Run.Findings, [](const Finding &A, const Finding &B) {
    return std::tie(A.At, A.Check, A.Message) <
           std::tie(B.At, B.Check, B.Message);
  });
  if (json::Object *Ending = Report->getObject("run")) {
    Run.Command = std::move(*Ending);
    Run.Suppressed += Run.Command.getInteger("suppressed").value_or(0);
  }
  addCaveats(Run);
  return Error::success();
}

} // namespace ocltidy::driver
