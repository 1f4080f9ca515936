// SARIF 2.1.0, as GitHub code scanning and SARIF viewers read it.

#include "driver/report/Sarif.h"
#include "checks/report/Analyze.h"
#include "driver/report/CheckPages.h"
#include "driver/report/Coverage.h"
#include "driver/report/LineHashes.h"
#include "driver/report/Verdict.h"
#include "driver/support/Paths.h"
#include "driver/support/TextFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include <map>

using namespace llvm;

namespace ocltidy::driver {
namespace {

using json::Array;
using json::Object;

constexpr StringLiteral SchemaUri =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
    "sarif-schema-2.1.0.json";
constexpr StringLiteral RootId = "%SRCROOT%";

Object artifact(StringRef File) {
  const std::string Path = repositoryPath(File);
  if (Path.starts_with('/'))
    return Object{{"uri", "file://" + encodeUri(Path)}};
  return Object{{"uri", encodeUri(Path)}, {"uriBaseId", RootId}};
}

/// In a message, "{0}" is a placeholder and "[a](b)" a link.
std::string escapeMessage(StringRef Text, bool InLink = false) {
  const bool EscapeBrackets = InLink || Text.contains("](");
  std::string Result;
  for (const char C : unicode(Text)) {
    if (C == '{' || C == '}')
      Result += C;
    else if (EscapeBrackets && StringRef("[]\\").contains(C))
      Result += '\\';
    Result += C;
  }
  return Result;
}

Object text(std::string Text) { return Object{{"text", std::move(Text)}}; }

/// A link to another page leads nowhere outside the docs folder.
std::string withoutPageLinks(std::string Page) {
  const Regex Link(R"(\[([^][]+)\]\([^():]+\.md(#[^()]*)?\))");
  while (Link.match(Page))
    Page = Link.sub("\\1", Page);
  return Page;
}

Object rule(const CheckInfo &Check) {
  const std::string Help = withoutPageLinks(checkPage(Check.Name).str());
  return Object{
      {"id", Check.Name},
      {"shortDescription", text(Check.Summary.str())},
      {"fullDescription", text(Check.Summary.str())},
      {"help", Object{{"text", Help}, {"markdown", Help}}},
      {"defaultConfiguration", Object{{"level", "warning"}}},
      {"properties", Object{{"tags", Array{"correctness", "opencl"}}}}};
}

Object region(const Position &At, unsigned Length, Sources &Files) {
  const StringRef Text = Files.text(At.File);
  return Object{
      {"startLine", At.Line},
      {"startColumn", utf16Column(Text, At.Offset)},
      {"endLine", At.Line + Text.substr(At.Offset, Length).count('\n')},
      {"endColumn", utf16Column(Text, At.Offset + Length)}};
}

/// Covers the word at \p At, or else one character.
Object location(const Position &At, Sources &Files) {
  const StringRef Word = wordAt(Files.text(At.File), At.Offset);
  return Object{{"physicalLocation",
                 Object{{"artifactLocation", artifact(At.File)},
                        {"region", region(At, std::max<size_t>(Word.size(), 1),
                                          Files)}}}};
}

Object fix(ArrayRef<Edit> Edits, Sources &Files) {
  std::map<StringRef, Array> ByFile;
  for (const Edit &E : Edits)
    ByFile[E.At.File].push_back(Object{
        {"deletedRegion", region(E.At, E.Length, Files)},
        {"insertedContent", text(unicode(withLineEnds(
                                E.Text, Files.text(E.At.File).detectEOL())))}});
  Array Changes;
  for (auto &[File, Replacements] : ByFile)
    Changes.push_back(Object{{"artifactLocation", artifact(File)},
                             {"replacements", std::move(Replacements)}});
  return Object{{"description", text("Apply the suggested fix")},
                {"artifactChanges", std::move(Changes)}};
}

Object result(const ReportedFinding &F, Sources &Files, LineHashes &Hashes) {
  // GitHub shows only the related locations that the message links to.
  std::string Message = escapeMessage(printable(F.Message));
  Array Related;
  for (const Note &N : F.Notes) {
    const size_t Id = Related.size() + 1;
    Object Place = location(N.At.File.empty() ? F.At : N.At, Files);
    Place["id"] = Id;
    Place["message"] = text(escapeMessage(printable(N.Message)));
    Related.push_back(std::move(Place));
    Message += "\n[" + escapeMessage(printable(N.Message), /*InLink=*/true) +
               "](" + utostr(Id) + ")";
  }
  for (const std::string &Line : verdictLines(F))
    Message += "\n" + escapeMessage(Line);

  const auto *Rule =
      find_if(allChecks(), [&](auto &C) { return C.Name == F.Check; });
  Object Fingerprints{{"openclTidy/v1", F.Fingerprint}};
  if (std::string Hash = Hashes.of(F.At); !Hash.empty())
    Fingerprints["primaryLocationLineHash"] = std::move(Hash);
  Object Result{{"ruleId", F.Check},
                {"level", forLevel(F, "error", "warning", "note")},
                {"message", text(std::move(Message))},
                {"locations", Array{location(F.At, Files)}},
                {"relatedLocations", std::move(Related)},
                {"partialFingerprints", std::move(Fingerprints)}};
  // A crash is no check's.
  if (Rule != allChecks().end())
    Result["ruleIndex"] = Rule - allChecks().begin();
  if (!F.Fix.empty())
    Result["fixes"] = Array{fix(F.Fix, Files)};
  Object Properties = F.Verification;
  Properties["severity"] = nameOf(F.Level);
  Result["properties"] = std::move(Properties);
  return Result;
}

Object invocation(const Results &Run) {
  Array Notifications;
  for (const std::string &Caveat : Run.Caveats)
    Notifications.push_back(
        Object{{"level", "warning"},
               {"message", text(escapeMessage(printable(Caveat)))}});
  for (const Failure &F : Run.Failures) {
    const std::string Message = F.Message + "\n" + F.Details;
    Object Notification{
        {"level", "error"},
        {"message", text(escapeMessage(StringRef(Message).rtrim()))}};
    if (!F.File.empty())
      Notification["locations"] =
          Array{Object{{"physicalLocation",
                        Object{{"artifactLocation", artifact(F.File)}}}}};
    Notifications.push_back(std::move(Notification));
  }
  return Object{{"executionSuccessful", Run.Failures.empty()},
                {"toolExecutionNotifications", std::move(Notifications)}};
}

Object run(const Results &Run, Sources &Files) {
  Array Rules;
  for (const CheckInfo &Check : allChecks())
    Rules.push_back(rule(Check));
  LineHashes Hashes(Files);
  Array Found;
  for (const ReportedFinding &F : Run.Findings)
    Found.push_back(result(F, Files, Hashes));
  const std::string Root =
      "file://" + encodeUri(StringRef(repositoryRoot()).rtrim('/')) + "/";
  return Object{
      {"tool",
       Object{{"driver", Object{{"name", "opencl-tidy"},
                                {"version", OPENCL_TIDY_VERSION},
                                {"semanticVersion", OPENCL_TIDY_VERSION},
                                {"rules", std::move(Rules)}}}}},
      {"originalUriBaseIds", Object{{RootId, Object{{"uri", Root}}}}},
      {"columnKind", "utf16CodeUnits"},
      {"invocations", Array{invocation(Run)}},
      {"properties", Object{{"coverage", coverageObject(Run)}}},
      {"results", std::move(Found)}};
}

} // namespace

void printSarif(const Results &Run, Sources &Files, raw_ostream &OS) {
  json::OStream J(OS, /*IndentSize=*/2);
  J.object([&] {
    J.attribute("$schema", SchemaUri);
    J.attribute("version", "2.1.0");
    J.attribute("runs", Array{run(Run, Files)});
  });
  OS << '\n';
}

} // namespace ocltidy::driver
