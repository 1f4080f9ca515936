// Writes the text report.

#include "runtime-verify/report/TextReport.h"

#include <algorithm>
#include <ostream>

namespace ocltidy::verify {
namespace {

const char *explain(Symptom Basis) {
  switch (Basis) {
  case Symptom::ErrorCode:
    return "the driver refuses a call";
  case Symptom::Overrun:
    return "memory that is not the program's is touched";
  case Symptom::Crash:
    return "the process crashes";
  case Symptom::State:
    return "an object or an argument is not as it must be";
  case Symptom::DataDiffers:
    return "the data differs, as it also would if the code is meant this way";
  case Symptom::Injected:
    return "the call was made to fail, and may never fail by itself";
  }
  return "";
}

void printVerdict(std::ostream &Out, const Verdict &V,
                  const VerifiedFinding &Of) {
  const std::string &Values = Of.Values;
  Out << "  " << nameOf(V.Result)
      << (V.Device.empty() ? "" : " on " + printable(V.Device)) << ": "
      << printable(V.Evidence) << '\n';
  for (const std::string &Line : V.Details)
    Out << "    " << printable(Line) << '\n';
  // A call that succeeds says nothing against a finding about its status.
  if (V.Result == Outcome::NotObserved &&
      Of.Header.Check != "opencl-unchecked-error")
    Out << "    this run contradicts the finding: it is a false alarm, or "
           "needs other input\n";
  if (V.Result > Outcome::Tolerated)
    return;
  if (V.Result == Outcome::Confirmed)
    Out << "    basis " << nameOf(V.Basis) << ": " << explain(V.Basis) << '\n';
  else
    Out << "    the code may still fail on another device\n";
  Out << "    values " << Values << ": "
      << (Of.Traced             ? "every number comes from this run"
          : Values == "program" ? "every number comes from the source"
                                : "numbers that the source leaves open were "
                                  "picked")
      << '\n';
  if (!Of.Traced && V.Result == Outcome::Confirmed)
    Out << "    scope replay: these are the calls as the analyzer read them, "
           "not the program\n";
}

std::string cell(const Verdict &V) {
  return nameOf(V.Result) +
         (V.Result == Outcome::Confirmed ? " (" + nameOf(V.Basis) + ")" : "");
}

} // namespace

Outcome VerifiedFinding::strongest() const {
  return std::ranges::min_element(Verdicts, {}, &Verdict::Result)->Result;
}

std::string printable(const std::string &Text) {
  constexpr std::string_view Hex = "0123456789abcdef";
  std::string Result;
  for (size_t I = 0; I < Text.size(); ++I) {
    auto C = static_cast<unsigned char>(Text[I]);
    // The controls U+0080 to U+009F take two bytes.
    const bool IsC1 = C == 0xC2 && I + 1 < Text.size() &&
                      (static_cast<unsigned char>(Text[I + 1]) & 0xE0) == 0x80;
    if (IsC1)
      C = static_cast<unsigned char>(Text[++I]);
    if (IsC1 || C < ' ' || C == 0x7F)
      Result += {'\\', 'x', Hex[C / 16], Hex[C % 16]};
    else
      Result += Text[I];
  }
  return Result;
}

void printDevices(std::ostream &Out, const std::vector<Device> &Devices) {
  for (const Device &D : Devices)
    Out << D.Index << ": " << printable(D.Name) << " (" << printable(D.Platform)
        << ", driver " << printable(D.Driver) << ") " << D.Limits << '\n';
}

void printFinding(std::ostream &Out, const VerifiedFinding &Finding) {
  const FindingHeader &Header = Finding.Header;
  Out << printable(Header.Place) << ": warning: " << printable(Header.Message)
      << " [" << printable(Header.Check) << "]\n";
  for (const Verdict &V : Finding.Verdicts)
    printVerdict(Out, V, Finding);
  Out.flush();
}

static void printPlace(std::ostream &Out, const Remarked &One,
                       const char *Kind) {
  Out << printable(One.File) << (One.Line ? ":" + std::to_string(One.Line) : "")
      << ": " << Kind << ": " << printable(One.Message);
}

void printObservation(std::ostream &Out, const Observation &Seen) {
  printPlace(Out, Seen.What, "warning");
  Out << " [" << printable(Seen.Check) << "]\n";
  for (const Remarked &Note : Seen.Notes) {
    printPlace(Out, Note, "note");
    Out << '\n';
  }
  Out << "  " << Seen.verdict().Evidence << '\n';
}

void printSanitizerSummary(std::ostream &Out, size_t Observed,
                           const RunFacts &Run) {
  Out << "the sanitizer "
      << (Run.SawCalls ? "found " + std::to_string(Observed) +
                             (Observed == 1 ? " mistake" : " mistakes")
                       : "saw no OpenCL call");
  if (Run.Baselined)
    Out << ", and " << Run.Baselined << " more in the baseline";
  if (Run.Suppressed)
    Out << ", and " << Run.Suppressed << " more hidden by NOLINT";
  Out << '\n';
}

void printTable(std::ostream &Out, const std::vector<VerifiedFinding> &Findings,
                const std::vector<Device> &Devices) {
  std::vector<std::vector<std::string>> Rows{{"finding", "check"}};
  for (const Device &D : Devices)
    Rows.back().push_back(printable(D.Name));
  for (const VerifiedFinding &F : Findings) {
    Rows.push_back({printable(F.Header.Place), printable(F.Header.Check)});
    for (size_t I = 0; I < Devices.size(); ++I)
      Rows.back().push_back(
          cell(F.Verdicts[std::min(I, F.Verdicts.size() - 1)]));
  }

  std::vector<size_t> Widths(Rows.front().size());
  for (const auto &Row : Rows)
    for (size_t I = 0; I < Row.size(); ++I)
      Widths[I] = std::max(Widths[I], Row[I].size());
  Out << '\n';
  for (const auto &Row : Rows) {
    for (size_t I = 0; I + 1 < Row.size(); ++I)
      Out << Row[I] << std::string(Widths[I] - Row[I].size() + 2, ' ');
    Out << Row.back() << '\n';
  }
  Out << '\n';
}

void printSummary(std::ostream &Out,
                  const std::vector<VerifiedFinding> &Findings,
                  std::span<const Outcome> Possible) {
  Out << Findings.size() << (Findings.size() == 1 ? " finding" : " findings");
  const char *Separator = ": ";
  for (const Outcome Result : Possible) {
    Out << Separator
        << std::ranges::count(Findings, Result, &VerifiedFinding::strongest)
        << ' ' << nameOf(Result);
    Separator = ", ";
  }
  Out << '\n';
}

} // namespace ocltidy::verify
