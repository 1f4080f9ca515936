// Reads JSON files that people may have edited.

#include "driver/support/Json.h"
#include "driver/support/TextFile.h"
#include "llvm/Support/Format.h"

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

namespace {

class EscapingStream : public raw_ostream {
public:
  explicit EscapingStream(raw_ostream &OS)
      : raw_ostream(/*unbuffered=*/true), OS(OS) {}

private:
  void write_impl(const char *Bytes, size_t Size) override {
    constexpr unsigned char Delete = 0x7F, Lead = 0xC2, LastControl = 0x9F;
    for (const unsigned char Byte : StringRef(Bytes, Size)) {
      const bool Continues = std::exchange(HasLead, Byte == Lead);
      if (Byte == Delete || (Continues && Byte <= LastControl))
        OS << "\\u" << format_hex_no_prefix(Byte, 4);
      else if (Continues)
        OS << Lead << Byte;
      else if (!HasLead)
        OS << Byte;
    }
  }
  uint64_t current_pos() const override { return OS.tell(); }

  raw_ostream &OS;
  /// The first byte of a character that may be a control is held back.
  bool HasLead = false;
};

} // namespace

std::unique_ptr<raw_ostream> escapingControls(raw_ostream &OS) {
  return std::make_unique<EscapingStream>(OS);
}

} // namespace ocltidy::driver
