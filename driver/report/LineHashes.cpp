#include "driver/report/LineHashes.h"
#include "driver/support/TextFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;

namespace ocltidy::driver {

/// Each is a polynomial over the next hundred UTF-16 units that are not blank,
/// with all line ends as LF and one more unit for the end of the file.
static std::vector<uint64_t> hashLines(StringRef Text) {
  constexpr size_t Window = 100;
  constexpr uint64_t Base = 37;
  constexpr UTF16 EndOfFile = 0xFFFF;
  SmallVector<UTF16, 0> All, Units;
  convertUTF8ToUTF16String(unicode(Text), All);
  for (const auto [Index, Unit] : enumerate(All))
    if (Unit != ' ' && Unit != '\t' &&
        (Unit != '\n' || Index == 0 || All[Index - 1] != '\r'))
      Units.push_back(Unit == '\r' ? '\n' : Unit);
  Units.push_back(EndOfFile);
  const size_t Length = Units.size();
  Units.append(Window, 0);

  std::vector<uint64_t> Hashes;
  for (size_t Start = 0; Start != Length; ++Start)
    if (Start == 0 || Units[Start - 1] == '\n') {
      uint64_t &Hash = Hashes.emplace_back();
      for (const UTF16 Unit : ArrayRef(Units).slice(Start, Window))
        Hash = Hash * Base + Unit;
    }
  return Hashes;
}

std::string LineHashes::of(const Position &At) {
  const StringRef Text = Files.text(At.File);
  const auto [Known, IsNew] = ByFile.try_emplace(At.File);
  if (IsNew)
    Known->second = hashLines(Text);
  const ArrayRef<uint64_t> Hashes = Known->second;
  if (Text.empty() || At.Line == 0 || At.Line > Hashes.size())
    return "";
  const uint64_t Own = Hashes[At.Line - 1];
  return utohexstr(Own, /*LowerCase=*/true) + ":" +
         utostr(count(Hashes.take_front(At.Line), Own));
}

} // namespace ocltidy::driver
