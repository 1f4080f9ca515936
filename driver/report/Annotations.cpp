// The formats in which GitHub and GitLab show findings beside a change.

#include "driver/report/Annotations.h"
#include "driver/report/Coverage.h"
#include "driver/report/Verdict.h"
#include "driver/support/Paths.h"
#include "driver/support/TextFile.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace ocltidy::driver {
namespace {

/// Neither format has a place for notes or verdicts, so they join the message.
std::string fullMessage(const ReportedFinding &F) {
  std::vector<std::string> Lines = {printable(F.Message)};
  for (const Note &N : F.Notes) {
    const Position &At = N.At.File.empty() ? F.At : N.At;
    Lines.push_back(printable(repositoryPath(At.File) + ":" + utostr(At.Line) +
                              ": note: " + N.Message));
  }
  append_range(Lines, verdictLines(F));
  return join(Lines, "\n");
}

std::string percentEncode(StringRef Text, StringRef Special) {
  std::string Result;
  for (const char C : unicode(Text))
    Result +=
        Special.contains(C) ? "%" + toHex(StringRef(&C, 1)) : std::string(1, C);
  return Result;
}

std::string commandData(StringRef Text) { return percentEncode(Text, "%\r\n"); }

std::string fileProperty(StringRef File) {
  return "file=" + printable(percentEncode(repositoryPath(File), "%\r\n:,"));
}

} // namespace

void printGitHub(const Results &Run, Sources &Files, raw_ostream &OS) {
  for (const ReportedFinding &F : Run.Findings)
    OS << "::" << forLevel(F, "error", "warning", "notice") << " "
       << fileProperty(F.At.File) << ",line=" << F.At.Line
       << ",col=" << utf16Column(Files.text(F.At.File), F.At.Offset)
       << ",title=" << F.Check << "::" << commandData(fullMessage(F)) << '\n';
  for (const Failure &F : Run.Failures)
    OS << "::error " << (F.File.empty() ? "" : fileProperty(F.File) + ",")
       << "title=opencl-tidy::" << commandData(printable(F.Message)) << '\n';
  for (const std::string &Caveat : Run.Caveats)
    OS << "::warning title=opencl-tidy::" << commandData(printable(Caveat))
       << '\n';
  if (Run.Calls.tally().Total != 0)
    OS << "::notice title=opencl-tidy::" << describeCoverage(Run) << '\n';
}

void printGitLab(const Results &Run, raw_ostream &OS) {
  json::Array Issues;
  for (const ReportedFinding &F : Run.Findings)
    Issues.push_back(json::Object{
        {"check_name", F.Check},
        {"description", fullMessage(F)},
        {"fingerprint", F.Fingerprint},
        {"severity", isConfirmedUnaided(F.Verification)
                         ? "critical"
                         : forLevel(F, "major", "minor", "info")},
        {"location",
         json::Object{{"path", unicode(repositoryPath(F.At.File))},
                      {"lines", json::Object{{"begin", F.At.Line}}}}}});
  // The format is a bare list, so what is about the whole run becomes an entry.
  const auto AddRemark = [&](StringRef Check, std::string Text,
                             std::string Fingerprint) {
    Issues.push_back(json::Object{
        {"check_name", Check},
        {"description", std::move(Text)},
        {"fingerprint", std::move(Fingerprint)},
        {"severity", "info"},
        {"location",
         json::Object{{"path", unicode(repositoryPath(Run.Calls.firstFile()))},
                      {"lines", json::Object{{"begin", 1}}}}}});
  };
  if (Run.ListsUnchecked && Run.Calls.tally().Total != 0)
    AddRemark("opencl-tidy-coverage", describeCoverage(Run),
              "opencl-tidy-coverage");
  for (const std::string &Caveat : Run.Caveats)
    AddRemark("opencl-tidy-verification", printable(Caveat),
              suppress::hash(Caveat));
  json::OStream(OS, /*IndentSize=*/2).value(std::move(Issues));
  OS << '\n';
}

} // namespace ocltidy::driver
