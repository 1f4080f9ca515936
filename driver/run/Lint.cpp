// Two rounds of jobs: each file becomes IR, then each slice becomes a report.
// This process sees no source and no IR, so no input can crash it.

#include "driver/run/Lint.h"
#include "driver/parse/Parser.h"
#include "driver/project/FileKinds.h"
#include "driver/run/Analysis.h"
#include "driver/support/Paths.h"
#include "llvm/Support/FileSystem.h"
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

/// Leaves what is in \p Reported, and in the headers of its source files.
static void keepReported(Scope Reported, ArrayRef<ParsedUnit> Units,
                         Results &Run) {
  // Then all that was found comes from the files that were named.
  if (all_of(Units, [&](const ParsedUnit &Parsed) {
        return Parsed.Source->Judged &&
               (!Parsed.Source->Linked || !Reported.needsAllUnits());
      }))
    Reported.widen();
  for (const ParsedUnit &Parsed : Units)
    if (const Unit &U = *Parsed.Source;
        !Reported.isWhole() && U.Judged && Reported.contains(U.Command.File) &&
        !Reported.isInFolder(U.Command.File) && !isHeader(U.Command.File))
      for (const StringRef File : Parsed.Outline.Files)
        Reported.addFile(File);
  Run.keepOnly(Reported);
}

/// Many a header compiles only where it is included. It is to blame only if a
/// source file fails too.
static void excuseHeaders(const Project &Input, ArrayRef<ParsedUnit> Units,
                          Results &Run) {
  const auto Counts = [](const Unit &U) { return U.Linked && U.Evaluated; };
  const auto Wanted = count_if(Input.Units, Counts);
  const bool AllParse =
      Wanted != 0 && Wanted == count_if(Units, [&](const ParsedUnit &Parsed) {
                       return Counts(*Parsed.Source);
                     });
  erase_if(Run.Failures, [&](const Failure &Problem) {
    if (!isHeader(Problem.File) || Problem.Details.empty())
      return false;
    const auto IsIt = [&](StringRef File) {
      return sys::fs::equivalent(File, Problem.File);
    };
    if (any_of(Units, [&](const ParsedUnit &Parsed) {
          return any_of(Parsed.Outline.Files, IsIt);
        }))
      return true;
    if (AllParse)
      printNote(
          displayPath(Problem.File) +
          " does not parse alone, and no source file uses a function of it");
    return AllParse;
  });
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
  parse(Input, Runner, Parsed, Run.Failures);
  NoteCounts("parsed");
  if (Error E = analyse(Parsed, Settings, Runner, Run))
    return E;
  NoteCounts("analysed");
  reportUnusedEntries(Parsed.Units, Run);
  excuseHeaders(Input, Parsed.Units, Run);
  keepReported(Input.Reported, Parsed.Units, Run);
  return Error::success();
}

Results lint(const Project &Input, const LintSettings &Settings) {
  Results Run{.Failures = Input.Failures};
  Run.Files = Run.failedFiles() +
              count_if(Input.Units, [](const Unit &U) { return U.Judged; });
  const bool HasWork =
      any_of(Input.Units, [](const Unit &U) { return U.Evaluated; });
  if (Error E = HasWork ? lint(Input, Settings, Run) : Error::success())
    Run.Failures.push_back({"", toString(std::move(E))});
  Run.finish();
  return Run;
}

} // namespace ocltidy::driver
