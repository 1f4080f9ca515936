// What the driver says about the run itself, on standard error.

#include "driver/support/Messages.h"
#include "driver/support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Unicode.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace ocltidy::driver {

constexpr StringLiteral ToolName = "opencl-tidy";

static unsigned Silences = 0;

Silence::Silence() { ++Silences; }
Silence::~Silence() { --Silences; }

void honourNoColor() {
  if (sys::Process::GetEnv("NO_COLOR").value_or("").empty())
    return;
  outs().enable_colors(false);
  errs().enable_colors(false);
}

void printError(const Failure &Problem) {
  const std::string Subject =
      Problem.File.empty() ? "" : displayPath(Problem.File) + ": ";
  WithColor::error(errs(), ToolName)
      << printable(Subject + Problem.Message) << '\n';
  if (!Problem.Details.empty())
    for (const StringRef Line : split(StringRef(Problem.Details).rtrim(), '\n'))
      errs() << printable(Line) << '\n';
}

void printWarning(const Twine &Message) {
  if (Silences == 0)
    WithColor::warning(errs(), ToolName) << printable(Message.str()) << '\n';
}

void printNote(const Twine &Message) {
  if (Silences == 0)
    WithColor::note(errs(), ToolName) << printable(Message.str()) << '\n';
}

std::string printable(StringRef Text) {
  std::string Result;
  while (!Text.empty()) {
    StringRef Character = Text.take_front(getNumBytesForUTF8(Text.front()));
    if (sys::unicode::columnWidthUTF8(Character) >= 0) {
      Result += Character;
    } else {
      Character = Text.take_front();
      Result += "<" + toHex(Character) + ">";
    }
    Text = Text.drop_front(Character.size());
  }
  return Result;
}

std::string counted(size_t Count, StringRef Noun) {
  return (Twine(Count) + " " + Noun + (Count == 1 ? "" : "s")).str();
}

} // namespace ocltidy::driver
