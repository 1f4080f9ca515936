// Two rounds of jobs: each file becomes IR, then each slice becomes a report.
// This process sees no source and no IR, so no input can crash it.

#include "driver/run/Lint.h"
#include "driver/parse/Parser.h"
#include "driver/run/Analysis.h"
#include "driver/support/Paths.h"
#include "llvm/ADT/StringSet.h"
#include <set>

using namespace llvm;

namespace ocltidy::driver {

/// Nothing when there is to be no cache, or this program cannot be told apart
/// from another version of it.
static std::optional<Cache> openCache(const std::string &Directory) {
  if (Directory.empty())
    return std::nullopt;
  const auto Self = MemoryBuffer::getFile(executablePath(), /*IsText=*/false,
                                          /*RequiresNullTerminator=*/false);
  if (!Self)
    return std::nullopt;
  return Cache(Directory,
               Digest((*Self)->getBuffer()).bytes().str() + parserIdentity());
}

/// Leaves what is in the named files and in their headers.
static void keepNamedFiles(ArrayRef<ParsedUnit> Units, Results &Run) {
  if (all_of(Units,
             [](const ParsedUnit &Parsed) { return Parsed.Source->Judged; }))
    return;
  StringSet<> Files;
  for (const ParsedUnit &Parsed : Units)
    if (Parsed.Source->Judged)
      Files.insert(Parsed.Outline.Files.begin(), Parsed.Outline.Files.end());
  Run.keepOnly([&](StringRef File) { return Files.contains(File); });
}

/// A line that matches nothing would otherwise pass for one that works.
static void reportUnusedEntries(ArrayRef<ParsedUnit> Units,
                                const Results &Run) {
  if (!all_of(Units,
              [](const ParsedUnit &Parsed) { return Parsed.Source->Judged; }))
    return;
  std::set<std::string> Entries;
  for (const ParsedUnit &Parsed : Units)
    for (const Options Config = cantFail(Parsed.Source->Settings.options());
         const binding::ProgramFiles &Entry : Config.Analysis.Programs)
      Entries.insert(Entry.Where);
  for (const std::string &Where : Entries) {
    auto Uses = make_filter_range(Run.UsedEntries, [&](const UsedEntry &Use) {
      return Use.Where == Where;
    });
    if (none_of(Uses, [](const UsedEntry &Use) { return Use.HasFiles; }))
      printWarning(
          "opencl.ProgramFiles: " +
          (Uses.empty()
               ? "'" + Where +
                     "' matches no file or function that creates a kernel"
               : "a pattern of '" + Where + "' matches no file"));
  }
}

static Error lint(const Project &Input, const LintSettings &Settings,
                  Results &Run) {
  Expected<ScratchFile> Modules = ScratchFile::create();
  if (!Modules)
    return Modules.takeError();
  std::optional<Cache> Store = openCache(Settings.CacheDirectory);
  JobRunner Runner(Settings.Workers, Store ? &*Store : nullptr);
  const auto NoteCounts = [&](StringRef Verb) {
    const auto [Computed, Found] = Runner.takeCounts();
    if (Settings.Verbose)
      printNote(Verb + " " + counted(Computed, "file") + "; " + Twine(Found) +
                " came from the cache");
  };
  ParsedProject Parsed(std::move(*Modules));
  parse(Input.Units, Runner, Parsed, Run.Failures);
  NoteCounts("parsed");
  if (Error E = analyse(Parsed, Input.Linked, Settings, Runner, Run))
    return E;
  NoteCounts("analysed");
  reportUnusedEntries(Parsed.Units, Run);
  keepNamedFiles(Parsed.Units, Run);
  return Error::success();
}

Results lint(const Project &Input, const LintSettings &Settings) {
  Results Run{.Failures = Input.Failures};
  const size_t Judged =
      count_if(Input.Units, [](const Unit &U) { return U.Judged; });
  Run.Files = Run.failedFiles() + Judged;
  if (Error E = Judged == 0 ? Error::success() : lint(Input, Settings, Run))
    Run.Failures.push_back({"", toString(std::move(E))});
  Run.finish();
  return Run;
}

} // namespace ocltidy::driver
