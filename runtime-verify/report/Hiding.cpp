#include "runtime-verify/report/Hiding.h"

#include "runtime-verify/format/Limits.h"
#include "suppress/NoLint.h"

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace fs = std::filesystem;

namespace ocltidy::verify {

static std::string sourceOf(const Remarked &Place) {
  std::ostringstream Text;
  if (std::error_code Missing;
      Place.Line != 0 && fs::is_regular_file(Place.File, Missing))
    Text << std::ifstream(Place.File, std::ios::binary).rdbuf();
  return std::move(Text).str();
}

/// Paths in a baseline start at its folder.
static suppress::Baseline describe(const std::vector<Observation> &Observed,
                                   const std::string &Path) {
  suppress::Baseline Entries;
  for (const Observation &Seen : Observed) {
    const std::string Text = sourceOf(Seen.What);
    Entries.push_back(
        {fs::proximate(Seen.What.File, fs::absolute(Path).parent_path()),
         Seen.Check,
         suppress::anchorAt(Text,
                            suppress::offsetOfLine(Text, Seen.What.Line))});
  }
  return Entries;
}

Hiding::Hiding(const HidingOptions &Options) : Options(Options) {
  if (!Options.Baseline.empty())
    Known = loadBaseline(Options.Baseline);
  // Nothing but a baseline is replaced.
  if (std::error_code Missing; fs::exists(Options.NewBaseline, Missing) &&
                               !fs::is_empty(Options.NewBaseline))
    loadBaseline(Options.NewBaseline);
}

void Hiding::apply(std::vector<Observation> &Observed, RunFacts &Run) const {
  Run.Suppressed = std::erase_if(Observed, [](const Observation &Seen) {
    const std::string Text = sourceOf(Seen.What);
    return suppress::NoLintComments(Text).suppress(
        Seen.Check, suppress::offsetOfLine(Text, Seen.What.Line));
  });
  if (!Options.NewBaseline.empty()) {
    const std::string Partial = Options.NewBaseline + ".partial";
    if (!(std::ofstream(Partial)
          << toJson(describe(Observed, Options.NewBaseline)) << std::flush))
      throw InputError("cannot write the baseline " + Options.NewBaseline +
                       ": " + std::strerror(errno));
    fs::rename(Partial, Options.NewBaseline);
  }
  if (Known.empty())
    return;
  const std::vector<bool> Matched =
      suppress::match(Known, describe(Observed, Options.Baseline));
  size_t Index = 0;
  Run.Baselined = std::erase_if(
      Observed, [&](const Observation &) { return Matched[Index++]; });
}

} // namespace ocltidy::verify
