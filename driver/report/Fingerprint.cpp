// What identifies a finding while the code around it changes.

#include "driver/report/Fingerprint.h"
#include "driver/support/Paths.h"
#include "driver/support/TextFile.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace ocltidy::driver {

suppress::Anchor anchorOf(const Finding &F, Sources &Files) {
  suppress::Anchor Place =
      suppress::anchorAt(Files.text(F.At.File), F.At.Offset);
  Place.Code = unicode(Place.Code);
  return Place;
}

void assignFingerprints(Results &Run, Sources &Files) {
  StringMap<unsigned> Seen;
  for (ReportedFinding &F : Run.Findings) {
    const std::string Hash = suppress::hash(suppress::identity(
        unicode(repositoryPath(F.At.File)), F.Check, anchorOf(F, Files).Code));
    F.Fingerprint = Hash + ":" + utostr(++Seen[Hash]);
  }
}

} // namespace ocltidy::driver
