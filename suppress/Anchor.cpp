#include "suppress/Anchor.h"

#include <cinttypes>
#include <cstdio>
#include <sstream>
#define XXH_INLINE_ALL
#include <xxhash.h>

namespace ocltidy::suppress {

static constexpr std::string_view Spaces = " \t\n\v\f\r";

std::string hash(std::string_view Text) {
  std::string Digits(16, '0');
  std::snprintf(Digits.data(), Digits.size() + 1, "%016" PRIx64,
                XXH3_64bits(Text.data(), Text.size()));
  return Digits;
}

std::string withoutSpaces(std::string_view Text) {
  std::string Result(Text);
  std::erase_if(Result, [](char C) { return Spaces.find(C) != Spaces.npos; });
  return Result;
}

size_t lineStart(std::string_view Text, size_t Offset) {
  constexpr std::string_view Mark = "\xEF\xBB\xBF";
  return std::max(Text.substr(0, Offset).find_last_of("\r\n") + 1,
                  Text.starts_with(Mark) ? Mark.size() : 0);
}

size_t nextLine(std::string_view Text, size_t Offset) {
  const size_t End = std::min(Text.find_first_of("\r\n", Offset), Text.size());
  return End + (Text.substr(End).starts_with("\r\n") ? 2 : 1);
}

size_t offsetOfLine(std::string_view Text, unsigned Line) {
  size_t Offset = lineStart(Text, 0);
  for (; Line > 1 && Offset < Text.size(); --Line)
    Offset = nextLine(Text, Offset);
  return std::min(Offset, Text.size());
}

static std::string_view firstLine(std::string_view Text) {
  return Text.substr(0, Text.find_first_of("\r\n"));
}

Anchor anchorAt(std::string_view Text, size_t Offset) {
  // Generated code can have lines of any length.
  constexpr size_t LongestCode = 200;
  const size_t Start = lineStart(Text, Offset);
  const std::string_view Line = firstLine(Text.substr(Start));
  std::string Code;
  std::istringstream Words{std::string(Line)};
  for (std::string Word; Code.size() < LongestCode && Words >> Word;)
    Code += (Code.empty() ? "" : " ") + Word;

  const std::string_view Before =
      Text.substr(0, Text.substr(0, Start).find_last_not_of(Spaces) + 1);
  const std::string_view After = Text.substr(std::min(
      Text.find_first_not_of(Spaces, Start + Line.size()), Text.size()));
  return {Code.substr(0, LongestCode),
          hash(withoutSpaces(Before.substr(lineStart(Before, Before.size()))) +
               "\n" + withoutSpaces(firstLine(After)))};
}

std::string identity(std::string_view File, std::string_view Check,
                     std::string_view Code) {
  return std::string(File) + '\0' + std::string(Check) + '\0' +
         withoutSpaces(Code);
}

} // namespace ocltidy::suppress
