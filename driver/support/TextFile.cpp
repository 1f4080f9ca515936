// Text as editors save it: byte-order marks, line ends and encodings.

#include "driver/support/TextFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace ocltidy::driver {

Expected<std::string> readTextFile(StringRef Path) {
  const auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return errorCodeToError(Buffer.getError());
  if (Error E = checkEncoding((*Buffer)->getBuffer()))
    return E;
  return (*Buffer)->getBuffer().str();
}

Error checkEncoding(StringRef Bytes) {
  if (hasUTF16ByteOrderMark({Bytes.data(), Bytes.size()}) ||
      Bytes.take_front(2).count('\0') == 1)
    return createStringError("it is UTF-16; save it as UTF-8");
  return Error::success();
}

StringRef withoutByteOrderMark(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  return Text;
}

std::string withLineEnds(StringRef Text, StringRef LineEnd) {
  std::string Result;
  for (const char C : Text) {
    if (C == '\n' && LineEnd == "\r\n" && !Result.ends_with('\r'))
      Result += '\r';
    Result += C;
  }
  return Result;
}

StringRef wordAt(StringRef Text, size_t Offset) {
  return Text.substr(Offset).take_while(
      [](char C) { return isAlnum(C) || C == '_' || !isASCII(C); });
}

size_t utf16Column(StringRef Text, size_t Offset) {
  size_t Column = 1;
  StringRef Rest = Text.slice(lineStart(Text, Offset), Offset);
  while (!Rest.empty()) {
    const unsigned Bytes =
        isLegalUTF8Sequence(Rest.bytes_begin(), Rest.bytes_end())
            ? getNumBytesForUTF8(Rest.front())
            : 1;
    Column += Bytes == 4 ? 2 : 1;
    Rest = Rest.drop_front(Bytes);
  }
  return Column;
}

std::string unicode(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

} // namespace ocltidy::driver
