#include "driver/report/html/Page.h"
#include "driver/report/Coverage.h"
#include "driver/report/Summary.h"
#include "driver/report/Verdict.h"
#include "driver/report/html/Drawing.h"
#include "driver/report/html/Markup.h"
#include "driver/support/Paths.h"
#include "driver/support/TextFile.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace ocltidy::driver {

static constexpr StringLiteral Style =
#include "Style.inc"
    ;

static std::string placeOf(const Position &At) {
  return R"(<span class="place">)" + escapeHtml(repositoryPath(At.File)) + ":" +
         utostr(At.Line) + "</span>";
}

/// A tab is the one control character that belongs in code.
static std::string escapeCode(StringRef Code) {
  std::vector<std::string> Parts;
  for (const StringRef Part : split(Code, '\t'))
    Parts.push_back(escapeHtml(Part));
  return join(Parts, "\t");
}

/// The line of \p At with its word marked, and \p Around lines on either side.
static void printCode(const Position &At, unsigned Around, Sources &Files,
                      raw_ostream &OS) {
  // Generated code can have lines of any length.
  constexpr size_t Reach = 200;
  const StringRef Text = Files.text(At.File);
  if (At.Offset >= Text.size())
    return;
  unsigned Line = At.Line;
  size_t Start = lineStart(Text, At.Offset);
  for (; Line > 1 && Line + Around > At.Line && Start != 0; --Line)
    Start =
        lineStart(Text, Start - 1 - Text.take_front(Start).ends_with("\r\n"));
  OS << "<pre>";
  for (; Line <= At.Line + Around && Start < Text.size();
       ++Line, Start = suppress::nextLine(Text, Start)) {
    const StringRef Code = Text.slice(Start, Text.find_first_of("\r\n", Start));
    OS << formatv(R"(<span data-line="{0}"{1}>)", Line,
                  Line == At.Line ? R"( class="here")" : "");
    if (Line == At.Line) {
      const StringRef Rest = Code.substr(At.Offset - Start, Reach);
      const StringRef Word = wordAt(Rest, 0);
      OS << escapeCode(Code.take_front(At.Offset - Start).take_back(Reach))
         << "<mark>" << escapeCode(Word) << "</mark>"
         << escapeCode(Rest.drop_front(Word.size()));
    } else {
      OS << escapeCode(Code.take_front(Reach));
    }
    OS << "\n</span>";
  }
  OS << "</pre>\n";
}

static void printFinding(const ReportedFinding &F, Sources &Files,
                         raw_ostream &OS) {
  const unsigned Around = F.Level == Severity::Low ? 0 : 2;
  OS << "<article><h3>" << escapeHtml(F.Message) << "</h3>\n<p>"
     << placeOf(F.At) << R"( <code class="check">)" << escapeHtml(F.Check)
     << "</code></p>\n";
  printCode(F.At, Around, Files, OS);
  drawFootprint(F.Bytes, OS);
  if (!F.Notes.empty()) {
    OS << "<ol>\n";
    for (const Note &N : F.Notes) {
      OS << "<li>" << escapeHtml(N.Message);
      if (!N.At.File.empty()) {
        OS << ' ' << placeOf(N.At);
        printCode(N.At, Around / 2, Files, OS);
      }
      OS << "</li>\n";
    }
    OS << "</ol>\n";
  }
  for (const Edit &E : F.Fix)
    OS << R"(<p class="fix">Fix at )" << placeOf(E.At) << ": <code><del>"
       << escapeCode(Files.text(E.At.File).substr(E.At.Offset, E.Length))
       << "</del> <ins>" << escapeCode(E.Text) << "</ins></code></p>\n";
  if (const std::vector<std::string> Verdict = verdictLines(F);
      !Verdict.empty()) {
    OS << R"(<div class="verdict">)";
    for (const std::string &Line : Verdict)
      OS << "<p>" << escapeHtml(Line) << "</p>";
    OS << "</div>\n";
  }
  OS << "</article>\n";
}

static void printFindings(const Results &Run, Severity Level, Sources &Files,
                          raw_ostream &OS) {
  OS << formatv(R"(<section id="{0}" class="{0}"><h2>{1} of {0} severity</h2>)",
                nameOf(Level), counted(Run.count(Level), "finding"));
  for (const auto &Group : Run.groups(Level)) {
    const bool IsFolded = Group.size() > 1;
    if (IsFolded)
      OS << R"(<details class="discards"><summary>')"
         << escapeHtml(Group.front()->Function) << "' drops " << Group.size()
         << " statuses " << placeOf(Group.front()->At) << "</summary>\n";
    for (const ReportedFinding *F : Group)
      printFinding(*F, Files, OS);
    if (IsFolded)
      OS << "</details>\n";
  }
  OS << "</section>\n";
}

static void printProblems(const Results &Run, raw_ostream &OS) {
  for (const Failure &F : Run.Failures) {
    OS << R"(<div class="problem high"><b>Not analysed:</b> )"
       << escapeHtml((F.File.empty() ? "" : repositoryPath(F.File) + ": ") +
                     F.Message);
    if (!F.Details.empty()) {
      OS << "<pre>";
      for (const StringRef Line : split(StringRef(F.Details).rtrim(), '\n'))
        OS << escapeCode(Line) << '\n';
      OS << "</pre>";
    }
    OS << "</div>\n";
  }
  for (const std::string &Caveat : Run.Caveats)
    OS << R"(<div class="problem medium">)" << escapeHtml(Caveat) << "</div>\n";
}

static void printCoverage(const Results &Run, raw_ostream &OS) {
  OS << R"(<section id="coverage"><h2>What was checked</h2>)";
  const auto [Checked, Total] = Run.Calls.tally();
  if (Total == 0) {
    OS << "<p>No argument, launch or transfer was found to "
          "check.</p></section>\n";
    return;
  }
  OS << "<table><thead><tr><th>File</th><th>Arguments</th><th>Launches</"
        "th><th>Transfers</th></tr></thead><tbody>\n";
  for (auto &[File, Kinds] : Run.Calls.tallyByFile()) {
    OS << R"(<tr><td class="place">)" << escapeHtml(repositoryPath(File))
       << "</td>";
    for (const CallKind Kind :
         {CallKind::Argument, CallKind::Launch, CallKind::Transfer}) {
      const CallLog::Tally &Counts = Kinds[Kind];
      OS << (Counts.Checked < Counts.Total ? R"(<td class="partial">)" : "<td>")
         << Counts.Checked << " of " << Counts.Total << "</td>";
    }
    OS << "</tr>\n";
  }
  OS << "</tbody></table>\n";
  if (Checked != Total) {
    OS << "<details><summary>Why " << counted(Total - Checked, "call")
       << " went unchecked</summary><ul>\n";
    Run.Calls.forEachGap([&](const CallLog::Gap &Call) {
      OS << "<li>" << placeOf(Call.At) << ' ' << escapeHtml(describeGap(Call))
         << "</li>\n";
    });
    OS << "</ul></details>\n";
  }
  OS << "</section>\n";
}

void printHtml(const Results &Run, Sources &Files, raw_ostream &OS) {
  OS << R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>opencl-tidy: )"
     << counted(Run.Findings.size(), "finding") << "</title>\n<style>\n"
     << Style << "</style></head><body>\n"
     << "<header><h1>opencl-tidy</h1><p>"
     << escapeHtml(StringRef(summaryLine(Run)).split(": ").second)
     << "</p>\n<nav>";
  for (const Severity Level : Severities)
    OS << formatv(R"(<a class="{0}" href="#{0}"><b>{1}</b> {0}</a>)",
                  nameOf(Level), Run.count(Level));
  const auto [Checked, Total] = Run.Calls.tally();
  OS << formatv(R"(<a href="#coverage"><b>{0} of {1}</b> calls checked</a>)",
                Checked, Total)
     << "</nav></header>\n<main>\n";
  printProblems(Run, OS);
  for (const Severity Level : Severities)
    printFindings(Run, Level, Files, OS);
  printCoverage(Run, OS);
  OS << "</main></body></html>\n";
}

} // namespace ocltidy::driver
