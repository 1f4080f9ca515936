// What identifies a finding while the code around it changes.

#include "driver/report/Fingerprint.h"
#include "driver/support/Paths.h"
#include "driver/support/TextFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace ocltidy::driver {
namespace {

std::string hash(StringRef Text) {
  return utohexstr(xxh3_64bits(Text), /*LowerCase=*/true, /*Width=*/16);
}

std::string withoutSpaces(StringRef Text) {
  std::string Result = Text.str();
  erase_if(Result, isSpace);
  return Result;
}

StringRef firstLine(StringRef Text) {
  return Text.take_front(Text.find_first_of("\r\n"));
}

} // namespace

Anchor anchorAt(StringRef Text, size_t Offset) {
  // Generated code can have lines of any length.
  constexpr size_t LongestCode = 200;
  const size_t Start = lineStart(Text, Offset);
  const StringRef Line = firstLine(Text.substr(Start));
  SmallVector<StringRef> Words;
  SplitString(Line, Words);

  const StringRef Before = Text.take_front(Start).rtrim();
  const StringRef After = Text.substr(Start + Line.size()).ltrim();
  return {unicode(join(Words, " ").substr(0, LongestCode)),
          hash(withoutSpaces(Before.substr(lineStart(Before, Before.size()))) +
               "\n" + withoutSpaces(firstLine(After)))};
}

std::string identity(StringRef File, StringRef Check, StringRef Code) {
  return unicode(File) + '\0' + Check.str() + '\0' + withoutSpaces(Code);
}

void assignFingerprints(Results &Run, Sources &Files) {
  StringMap<unsigned> Seen;
  for (ReportedFinding &F : Run.Findings) {
    const std::string Hash =
        hash(identity(repositoryPath(F.At.File), F.Check,
                      anchorAt(Files.text(F.At.File), F.At.Offset).Code));
    F.Fingerprint = Hash + ":" + utostr(++Seen[Hash]);
  }
}

} // namespace ocltidy::driver
