// Reads JSON files that people may have edited.

#include "driver/support/Json.h"
#include "driver/support/TextFile.h"

using namespace llvm;

namespace ocltidy::driver {

/// LLVM's parser recurses without a limit.
static bool nestsTooDeeply(StringRef Text) {
  constexpr int Deepest = 100;
  int Depth = 0;
  bool InString = false;
  for (size_t I = 0; I < Text.size() && Depth <= Deepest; ++I) {
    const char C = Text[I];
    if (C == '"')
      InString = !InString;
    else if (C == '\\')
      ++I;
    else if (!InString && (C == '[' || C == '{'))
      ++Depth;
    else if (!InString && (C == ']' || C == '}'))
      --Depth;
  }
  return Depth > Deepest;
}

Expected<json::Value> parseJson(StringRef Bytes) {
  if (Error E = checkEncoding(Bytes))
    return E;
  const StringRef Text = withoutByteOrderMark(Bytes);
  if (Text.trim().empty())
    return createStringError("it is empty");
  if (nestsTooDeeply(Text))
    return createStringError("it nests too deeply");
  return json::parse(Text);
}

} // namespace ocltidy::driver
