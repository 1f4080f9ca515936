// Findings as a compiler would show them: the line, a caret, the fix, the
// notes, and what the device made of it.

#include "driver/report/Text.h"
#include "driver/report/Verdict.h"
#include "driver/support/Paths.h"
#include "driver/support/TextFile.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Unicode.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace ocltidy::driver {
namespace {

size_t widthOf(StringRef Printable) {
  return std::max(sys::unicode::columnWidthUTF8(Printable), 0);
}

/// \p Code as it appears at the start of a line.
std::string render(StringRef Code) {
  constexpr size_t TabStop = 8;
  std::string Result;
  for (size_t Tab; (Tab = Code.find('\t')) != StringRef::npos;
       Code = Code.drop_front(Tab + 1)) {
    Result += printable(Code.take_front(Tab));
    Result.append(TabStop - widthOf(Result) % TabStop, ' ');
  }
  return Result + printable(Code);
}

/// The part of a file that is shown for a finding.
class Excerpt {
public:
  Excerpt(StringRef Text, size_t Offset) : Text(Text) {
    // Generated code can have lines of any length.
    constexpr size_t Reach = 200;
    Begin = std::max(lineStart(Text, Offset), Offset - std::min(Offset, Reach));
    End = std::min(
        {Text.find_first_of("\r\n", Offset), Text.size(), Offset + Reach});
  }

  std::string line() const { return render(Text.slice(Begin, End)); }
  bool contains(size_t Offset) const {
    return Offset >= Begin && Offset <= End;
  }
  size_t columnOf(size_t Offset) const {
    return widthOf(render(Text.slice(Begin, std::min(Offset, End))));
  }

private:
  StringRef Text;
  size_t Begin;
  size_t End;
};

void printExcerpt(const Finding &F, StringRef Text, raw_ostream &OS) {
  if (F.At.Offset >= Text.size())
    return;
  const Excerpt Shown(Text, F.At.Offset);
  std::string Marks;
  const auto Mark = [&](size_t From, size_t To, char With) {
    Marks.resize(std::max(Marks.size(), To), ' ');
    Marks.replace(From, To - From, To - From, With);
  };
  std::string Hints;
  for (const Edit &E : F.Fix) {
    if (E.At.File != F.At.File || !Shown.contains(E.At.Offset))
      continue;
    const size_t Column = Shown.columnOf(E.At.Offset);
    Mark(Column, std::max(Column, Shown.columnOf(E.At.Offset + E.Length)), '~');
    const size_t Used = widthOf(Hints);
    Hints.append(Column >= Used ? Column - Used : 1, ' ');
    Hints += printable(E.Text);
  }
  const size_t Caret = Shown.columnOf(F.At.Offset);
  Mark(Caret, Caret + 1, '^');

  const unsigned Gutter = std::max<size_t>(utostr(F.At.Line).size() + 1, 5);
  OS << format_decimal(F.At.Line, Gutter) << " | " << Shown.line() << '\n';
  for (const StringRef Row : {StringRef(Marks), StringRef(Hints)}) {
    if (Row.trim().empty())
      continue;
    OS.indent(Gutter) << " | ";
    WithColor(OS, raw_ostream::GREEN) << Row.rtrim();
    OS << '\n';
  }
}

void printVerdict(const ReportedFinding &F, raw_ostream &OS) {
  const std::vector<std::string> Lines = verdictLines(F);
  for (const auto &[Index, Line] : enumerate(Lines)) {
    const StringRef Verdict =
        Index == 0 ? StringRef(Line).take_while(isAlpha) : "";
    OS << "  ";
    WithColor(OS, raw_ostream::SAVEDCOLOR, /*Bold=*/true) << Verdict;
    OS << Line.substr(Verdict.size()) << '\n';
  }
}

} // namespace

std::string describe(const Position &At) {
  return displayPath(At.File) + ":" + utostr(At.Line) + ":" + utostr(At.Column);
}

static void printFinding(const ReportedFinding &F, Sources &Files,
                         raw_ostream &OS) {
  WithColor::warning(OS, printable(describe(F.At)))
      << printable(F.Message) << " [" << F.Check << "]\n";
  printExcerpt(F, Files.text(F.At.File), OS);
  for (const Note &N : F.Notes)
    WithColor::note(OS, printable(describe(N.At.File.empty() ? F.At : N.At)))
        << printable(N.Message) << '\n';
  printVerdict(F, OS);
}

static void printFolded(ArrayRef<const ReportedFinding *> Discards,
                        raw_ostream &OS) {
  SetVector<unsigned> Lines;
  MapVector<StringRef, unsigned> Verdicts;
  for (const ReportedFinding *F : Discards) {
    Lines.insert(F->At.Line);
    if (const std::optional<StringRef> Verdict =
            F->Verification.getString("verdict"))
      ++Verdicts[*Verdict];
  }
  const Finding &First = *Discards.front();
  WithColor::warning(OS, printable(describe(First.At)))
      << "'" << printable(First.Function) << "' drops " << Discards.size()
      << " statuses, on line" << (Lines.size() == 1 ? " " : "s ");
  interleaveComma(Lines, OS);
  OS << " [" << First.Check << "]\n";
  for (const auto &[Verdict, Count] : Verdicts)
    OS << "  " << Count << ' ' << printable(Verdict)
       << (Verdict == "confirmed" ? ", where a call failed or was made to\n"
                                  : "\n");
}

/// The end of the output is what a terminal still shows.
static void printBySeverity(const Results &Run, Sources &Files,
                            raw_ostream &OS) {
  for (const Severity Level : reverse(Severities)) {
    if (Run.count(Level) != 0)
      WithColor(OS, raw_ostream::SAVEDCOLOR, /*Bold=*/true)
          << "== " << counted(Run.count(Level), "finding") << " of "
          << nameOf(Level) << " severity ==\n";
    for (const auto &Group : Run.groups(Level))
      if (Group.size() == 1)
        printFinding(*Group.front(), Files, OS);
      else
        printFolded(Group, OS);
  }
}

void printText(const Results &Run, Sources &Files, raw_ostream &OS) {
  if (OS.is_displayed())
    printBySeverity(Run, Files, OS);
  else
    for (const ReportedFinding &F : Run.Findings)
      printFinding(F, Files, OS);
  for (const std::string &Caveat : Run.Caveats)
    WithColor::warning(OS, "opencl-tidy") << printable(Caveat) << '\n';
}

} // namespace ocltidy::driver
