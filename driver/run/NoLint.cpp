#include "driver/run/NoLint.h"
#include "driver/support/Paths.h"
#include "suppress/NoLint.h"

using namespace llvm;

namespace ocltidy::driver {

void applyNoLint(Results &Run, Sources &Files) {
  StringMap<suppress::NoLintComments> ByFile;
  Run.Suppressed += std::erase_if(Run.Findings, [&](const Finding &F) {
    const auto [It, IsNew] =
        ByFile.try_emplace(F.At.File, Files.text(F.At.File));
    if (IsNew)
      for (const unsigned Line : It->second.unmatched())
        printWarning(displayPath(F.At.File) + ":" + Twine(Line) +
                     ": this NOLINTBEGIN or NOLINTEND has no partner with the "
                     "same checks, and hides nothing");
    return It->second.suppress(F.Check, F.At.Offset);
  });
}

} // namespace ocltidy::driver
