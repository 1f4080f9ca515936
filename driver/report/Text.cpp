// Findings as a compiler would show them: the line, a caret, the fix, the
// notes, and what the device made of it.

#include "driver/report/Text.h"
#include "driver/support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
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
  Code.consume_front("\xEF\xBB\xBF");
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
    const size_t LineStart = Text.take_front(Offset).find_last_of("\r\n") + 1;
    Begin = std::max(LineStart, Offset - std::min(Offset, Reach));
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

StringRef explainBasis(StringRef Basis) {
  return StringSwitch<StringRef>(Basis)
      .Case("error-code", "strong evidence: the call failed, and with the fix "
                          "it did not")
      .Case("overrun", "strong evidence: memory past the end was touched, and "
                       "with the fix it was not")
      .Case("crash", "strong evidence: the calls crashed, and with the fix "
                     "they did not")
      .Case("state", "strong evidence: an object was left in the wrong state, "
                     "and with the fix it was not")
      .Case("data-differs", "weaker evidence: the fix changes the data, but "
                            "only you know which was meant")
      .Case("injected", "weak evidence: the call was made to fail, to show "
                        "what would follow")
      .Default("");
}

StringRef explainValues(StringRef Values) {
  return StringSwitch<StringRef>(Values)
      .Case("program", "all numbers come from the program")
      .Case("chosen", "some numbers were chosen for the replay")
      .Default("");
}

void printVerdict(const json::Object &Keys, raw_ostream &OS) {
  const auto Get = [&](StringRef Key) {
    return printable(Keys.getString(Key).value_or(""));
  };
  const std::string Verdict = Get("verdict");
  if (Verdict.empty())
    return;
  OS << "  ";
  WithColor(OS, raw_ostream::SAVEDCOLOR, /*Bold=*/true) << Verdict;
  if (!Get("device").empty())
    OS << " on " << Get("device");
  if (!Get("evidence").empty())
    OS << ": " << Get("evidence");
  OS << '\n';

  SmallVector<StringRef> Remarks;
  if (Verdict == "confirmed")
    Remarks = {explainBasis(Get("basis")), explainValues(Get("values"))};
  else if (Verdict == "tolerated")
    Remarks = {"the fix made no difference here, but may on another device",
               explainValues(Get("values"))};
  erase(Remarks, "");
  if (!Remarks.empty())
    OS << "  (" << join(Remarks, "; ") << ")\n";
}

} // namespace

std::string describe(const Position &At) {
  return displayPath(At.File) + ":" + utostr(At.Line) + ":" + utostr(At.Column);
}

void printText(const Results &Run, Sources &Files, raw_ostream &OS) {
  for (const ReportedFinding &F : Run.Findings) {
    WithColor::warning(OS, printable(describe(F.At)))
        << printable(F.Message) << " [" << F.Check << "]\n";
    printExcerpt(F, Files.text(F.At.File), OS);
    for (const Note &N : F.Notes)
      WithColor::note(OS, printable(describe(N.At.File.empty() ? F.At : N.At)))
          << printable(N.Message) << '\n';
    printVerdict(F.Verification, OS);
  }
}

} // namespace ocltidy::driver
