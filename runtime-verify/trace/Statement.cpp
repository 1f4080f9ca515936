// Joins lines by their parentheses and operators, with no parser.

#include "runtime-verify/trace/Statement.h"

#include "runtime-verify/format/Limits.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace ocltidy::verify {
namespace {

std::string readSource(const std::string &Path) {
  std::error_code NotRegular;
  if (std::filesystem::file_size(Path, NotRegular) > limits::FileBytes)
    return "";
  std::ostringstream Text;
  Text << std::ifstream(Path, std::ios::binary).rdbuf();
  return std::move(Text).str();
}

/// The end of the comment, literal or directive at \p Start, else \p Start.
size_t skipInert(std::string_view Text, size_t Start) {
  const std::string_view Rest = Text.substr(Start);
  const auto After = [&](const std::string &Closer) {
    const size_t Found = Text.find(Closer, Start + 2);
    return Found == Text.npos ? Text.size() : Found + Closer.size();
  };
  if (Rest.starts_with("/*"))
    return After("*/");
  if (Rest.starts_with("R\"") && Rest.substr(0, 19).find('(') != Text.npos)
    return After(")" + std::string(Rest.substr(2, Rest.find('(') - 2)) + "\"");

  const bool Separator = Start > 0 && Text[Start - 1] >= '0' &&
                         Text[Start - 1] <= '9'; // As in 1'000.
  const bool Quoted = Rest[0] == '"' || (Rest[0] == '\'' && !Separator);
  if (!Quoted && Rest[0] != '#' && !Rest.starts_with("//"))
    return Start;
  size_t End = Start + 1;
  for (; End < Text.size() && Text[End] != '\n'; ++End)
    if (Text[End] == '\\')
      ++End;
    else if (Quoted && Text[End] == Rest[0])
      return End + 1;
  return std::min(End, Text.size());
}

std::vector<bool> findContinuations(std::string_view Text) {
  std::vector<bool> Continues;
  // Each lambda's body starts afresh, though a parenthesis is open around it.
  struct Block {
    unsigned Parentheses = 0;
    bool IsList = false;
  };
  std::vector<Block> Open(1);
  char Last = ';';
  bool AtLineStart = true;
  for (size_t I = 0; I < Text.size();) {
    const char C = Text[I];
    const size_t End = std::max(skipInert(Text, I), I + 1);
    const bool Unfinished = Open.back().Parentheses > 0 || Open.back().IsList ||
                            Last == '=' || Last == '.';
    Continues.insert(Continues.end(),
                     std::ranges::count(Text.substr(I, End - I), '\n'),
                     Unfinished);
    if (AtLineStart && !Continues.empty() &&
        (C == '.' || Text.substr(I).starts_with("->")))
      Continues.back() = true;

    if (C == '(')
      ++Open.back().Parentheses;
    else if (C == ')' && Open.back().Parentheses > 0)
      --Open.back().Parentheses;
    else if (C == '{')
      Open.push_back({0, Last == '(' || Last == ','});
    else if (C == '}' && Open.size() > 1)
      Open.pop_back();

    const bool Blank = C == ' ' || C == '\t' || C == '\r' || C == '\n';
    AtLineStart = C == '\n' || (AtLineStart && Blank);
    if (!Blank && (End == I + 1 || C == '"'))
      Last = C;
    I = End;
  }
  return Continues;
}

} // namespace

void Statements::widen(SourceSpan &Span) {
  const auto [Known, IsNew] = Continues.try_emplace(Span.File);
  if (IsNew)
    Known->second = findContinuations(readSource(Span.File));
  const auto GoesOn = [&Lines = Known->second](unsigned Line) {
    return Line >= 1 && Line <= Lines.size() && Lines[Line - 1];
  };
  while (GoesOn(Span.First - 1))
    --Span.First;
  while (GoesOn(Span.Last))
    ++Span.Last;
}

} // namespace ocltidy::verify
