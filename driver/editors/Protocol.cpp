#include "driver/editors/Protocol.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;

namespace ocltidy::editors {

const json::Value &at(const json::Value &Root,
                      std::initializer_list<StringRef> Path) {
  static const json::Value Null = nullptr;
  const json::Value *Here = &Root;
  for (const StringRef Key : Path)
    if (!Here->getAsObject() || !(Here = Here->getAsObject()->get(Key)))
      return Null;
  return *Here;
}

std::string pathOfUri(StringRef Uri) {
  if (!Uri.consume_front("file:"))
    return "";
  if (Uri.consume_front("//"))
    Uri = Uri.substr(Uri.find('/'));
  std::string Path;
  for (size_t I = 0; I < Uri.size(); ++I)
    if (uint8_t Byte = 0; Uri[I] == '%' && I + 2 < Uri.size() &&
                          tryGetHexFromNibbles(Uri[I + 1], Uri[I + 2], Byte)) {
      Path += static_cast<char>(Byte);
      I += 2;
    } else {
      Path += Uri[I];
    }
  return Path;
}

/// Takes a character off \p Text, and returns how many units it has.
static unsigned takeCharacter(StringRef &Text, Encoding Unit) {
  const unsigned Bytes =
      isLegalUTF8Sequence(Text.bytes_begin(), Text.bytes_end())
          ? getNumBytesForUTF8(Text.front())
          : 1;
  Text = Text.drop_front(Bytes);
  return Unit == Encoding::UTF8 ? Bytes
                                : 1 + (Unit == Encoding::UTF16 && Bytes == 4);
}

size_t offsetOf(const json::Value &Position, StringRef Text, Encoding Unit) {
  StringRef Rest = Text;
  for (int64_t Lines = at(Position, {"line"}).getAsInteger().value_or(0);
       Lines > 0 && !Rest.empty(); --Lines)
    Rest = Rest.split('\n').second;
  for (int64_t Units = at(Position, {"character"}).getAsInteger().value_or(0);
       Units > 0 && !Rest.empty() && Rest.front() != '\n';)
    Units -= takeCharacter(Rest, Unit);
  return Text.size() - Rest.size();
}

static json::Object positionOf(size_t Offset, StringRef Text, Encoding Unit) {
  const StringRef Before = Text.take_front(Offset);
  unsigned Column = 0;
  for (StringRef Line = Before.substr(Before.rfind('\n') + 1); !Line.empty();)
    Column += takeCharacter(Line, Unit);
  return json::Object{{"line", Before.count('\n')}, {"character", Column}};
}

json::Object rangeOf(size_t Offset, size_t Length, StringRef Text,
                     Encoding Unit) {
  return json::Object{{"start", positionOf(Offset, Text, Unit)},
                      {"end", positionOf(Offset + Length, Text, Unit)}};
}

} // namespace ocltidy::editors
