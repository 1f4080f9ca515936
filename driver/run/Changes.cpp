#include "driver/run/Changes.h"
#include "driver/report/Fingerprint.h"
#include "driver/run/NoLint.h"
#include "driver/support/Paths.h"
#include "suppress/Baseline.h"

using namespace llvm;

namespace ocltidy::driver {

static suppress::Baseline findingsAt(const Revision &Before, Project Input,
                                     const LintSettings &Settings) {
  const Silence SaidForToday;
  const Substitution OldTexts(Before.Texts);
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
      Known.push_back(
          {Before.NewNames.contains(File) ? Before.NewNames.lookup(File) : File,
           F.Check, anchorOf(F, Files)});
  return Known;
}

void markPreexisting(const Revision &Before, const Project &Input,
                     const LintSettings &Settings, Results &Run,
                     Sources &Files) {
  if (Run.Findings.empty())
    return;
  suppress::Baseline Now;
  for (const Finding &F : Run.Findings)
    Now.push_back({realPath(F.At.File), F.Check, anchorOf(F, Files)});
  const std::vector<bool> Matched =
      suppress::match(findingsAt(Before, Input, Settings), Now);
  for (auto [Index, F] : enumerate(Run.Findings))
    F.IsPreexisting = Matched[Index];
}

void addSideEffects(Project Input, const LintSettings &Settings, Results &Run,
                    Sources &Files) {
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
