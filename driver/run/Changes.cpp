#include "driver/run/Changes.h"
#include "driver/report/Fingerprint.h"
#include "driver/run/NoLint.h"
#include "driver/support/Paths.h"
#include "suppress/Baseline.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace ocltidy::driver {

/// A finding that has become worse is a new one.
static suppress::BaselineEntry entryOf(const Finding &F, std::string File,
                                       Sources &Files) {
  return {std::move(File), F.Check + " " + nameOf(F.Level).str(),
          anchorOf(F, Files)};
}

/// Their code may live on in other files. Each gets the flags of a neighbour.
static void restoreDeletedSources(const Revision &Before,
                                  std::vector<Unit> &Units) {
  for (const StringRef File : Before.Texts.keys()) {
    const auto Neighbour = find_if(Units, [&](const Unit &U) {
      const std::string Other = realPath(U.Command.File);
      return U.Linked &&
             sys::path::parent_path(Other) == sys::path::parent_path(File) &&
             sys::path::extension(Other) == sys::path::extension(File);
    });
    if (Neighbour == Units.end() || Before.NewNames.contains(File) ||
        sys::fs::exists(File) ||
        any_of(Units, [&](const Unit &U) { return U.Command.File == File; }))
      continue;
    Unit Restored = *Neighbour;
    Restored.Command.File = File;
    Units.insert(Neighbour, std::move(Restored));
  }
}

static suppress::Baseline findingsAt(const Revision &Before, Project Input,
                                     const LintSettings &Settings) {
  const Silence SaidForToday;
  const Substitution OldTexts(Before.Texts);
  restoreDeletedSources(Before, Input.Units);
  erase_if(Input.Units, [&](const Unit &U) {
    return Before.Added.contains(realPath(U.Command.File));
  });
  for (const auto &[Old, New] : Before.NewNames)
    if (Input.Reported.contains(New))
      Input.Reported.addFile(Old);
  Results Then = lint(Input, Settings);
  Sources Files;
  applyNoLint(Then, Files);
  suppress::Baseline Known;
  for (const Finding &F : Then.Findings)
    if (const std::string File = realPath(F.At.File);
        !Before.Added.contains(File))
      Known.push_back(entryOf(
          F,
          Before.NewNames.contains(File) ? Before.NewNames.lookup(File) : File,
          Files));
  return Known;
}

void markPreexisting(const Revision &Before, const Project &Input,
                     const LintSettings &Settings, Results &Run,
                     Sources &Files) {
  if (Run.Findings.empty())
    return;
  suppress::Baseline Now;
  for (const Finding &F : Run.Findings)
    Now.push_back(entryOf(F, realPath(F.At.File), Files));
  const std::vector<bool> Matched =
      suppress::match(findingsAt(Before, Input, Settings), Now);
  for (auto [Index, F] : enumerate(Run.Findings))
    F.IsPreexisting = Matched[Index];
}

void addSideEffects(Project Input, const LintSettings &Settings, Results &Run,
                    Sources &Files) {
  if (none_of(Input.Units, [](const Unit &U) { return U.Linked; }))
    return;
  for (Unit &U : Input.Units)
    U.Evaluated = !Input.Reported.isExcluded(U.Command.File);
  const Silence SaidAlready;
  Input.Reported.widen();
  Results Whole = lint(Input, Settings);
  applyNoLint(Whole, Files);
  // Before the first commit, everything is new.
  if (const std::optional<Revision> Head =
          expectedToOptional(Revision::read("HEAD")))
    markPreexisting(*Head, Input, Settings, Whole, Files);
  std::erase_if(Whole.Findings, [](auto &F) { return F.IsPreexisting; });
  append_range(Run.Findings, Whole.Findings);
  Run.finish();
}

} // namespace ocltidy::driver
