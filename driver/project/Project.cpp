// Decides which files to parse, with which flags, and which to report on.

#include "driver/project/Project.h"
#include "driver/project/Database.h"
#include "driver/project/FileKinds.h"
#include "driver/support/Disk.h"
#include "driver/support/Paths.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace ocltidy::driver {
namespace {

Error checkReadable(StringRef File) {
  const ErrorOr<vfs::Status> Status = openDisk()->status(File);
  if (!Status)
    return createStringError("cannot read it: " + Status.getError().message());
  if (!Status->isRegularFile())
    return createStringError("it is not a regular file");
  return Error::success();
}

class ProjectLoader {
public:
  ProjectLoader(const Selection &Wanted, std::optional<TidyConfig> Given)
      : Wanted(Wanted), Configs(std::move(Given)),
        Result{.Reported = Scope(Wanted.Excludes),
               .IsBeingEdited = Wanted.IsForEditor} {}

  Project load() {
    sortNamedFiles();
    if (Wanted.IsForEditor)
      Result.Reported.widen();
    if (std::optional<Database> Commands = findDatabase()) {
      addDatabase(*Commands);
    } else {
      for (const std::string &File : Sources)
        add(commandFor(File), /*Judged=*/true, /*Linked=*/false);
      for (const std::string &File : Kernels)
        fail(File, "it is kernel source; name the host code that builds it, or "
                   "its build folder with -p");
      for (const std::string &File : Headers)
        add(commandFor(File), /*Judged=*/true, /*Linked=*/false);
    }
    if (!Guessed.empty())
      printNote("no compile command for " + Guessed +
                ", so default flags are used; give flags after '--', or a "
                "build folder with -p");
    return std::move(Result);
  }

private:
  void fail(const std::string &File, std::string Why) {
    if (!Result.Reported.isExcluded(File))
      Result.Failures.push_back({File, std::move(Why)});
  }

  /// Keeps those that can be read, each once.
  void sortNamedFiles() {
    StringSet<> Seen;
    for (const std::string &Name : Wanted.Files) {
      Result.Reported.narrow();
      std::string File = absolutePath(Name);
      if (!Seen.insert(realPath(File)).second)
        continue;
      if (sys::fs::is_directory(File)) {
        Result.Reported.addFolder(File);
        Folders.push_back(std::move(File));
      } else if (Error E = checkReadable(File)) {
        fail(File, toString(std::move(E)));
      } else if (isKernel(File) || isHeader(File)) {
        Result.Reported.addShared(File);
        (isKernel(File) ? Kernels : Headers).push_back(std::move(File));
      } else {
        Result.Reported.addFile(File);
        Sources.push_back(std::move(File));
      }
    }
  }

  std::optional<Database> load(StringRef Path) {
    Expected<Database> Loaded = Database::load(Path);
    if (Loaded)
      return std::move(*Loaded);
    Result.Failures.push_back({"", toString(Loaded.takeError())});
    return std::nullopt;
  }

  /// Nothing where each named file stands alone.
  std::optional<Database> findDatabase() {
    if (!Wanted.BuildPath.empty())
      return load(Wanted.BuildPath);
    StringSet<> Tried;
    for (const std::string &Named :
         concat<std::string>(Folders, Headers, Kernels))
      if (const std::string Path =
              Wanted.Flags || Wanted.IsForEditor ? "" : findBuildFolder(Named);
          !Path.empty() && Tried.insert(Path).second)
        if (std::optional<Database> Found = load(Path);
            !Found || Found->isFor(Named))
          return Found;
    std::vector<std::string> Roots = Folders;
    if (!Wanted.SourceFolder.empty() && !(Headers.empty() && Kernels.empty()))
      Roots.push_back(Wanted.SourceFolder);
    if (Roots.empty())
      return std::nullopt;
    if (!Wanted.Flags)
      Guessed = "the files of '" +
                relativePath(Roots.front(),
                             realPath(sys::path::parent_path(Roots.front()))) +
                "'";
    return Database::guess(Roots);
  }

  void addDatabase(const Database &Commands) {
    SmallPtrSet<const Database::Entry *, 8> Named;
    std::vector<std::string> Unlisted;
    for (const std::string &File : concat<std::string>(Sources, Headers))
      if (const Database::Entry *Entry = Commands.find(File))
        Named.insert(Entry);
      else
        Unlisted.push_back(File);
    for (const Database::Entry &Entry : Commands.entries())
      if (Named.contains(&Entry) || Entry.Command.isHostCode())
        add(Entry,
            Wanted.Files.empty() || Named.contains(&Entry) ||
                Result.Reported.isInFolder(Entry.Command.File),
            /*Linked=*/true);
    // A header is also read alone, for the functions in it that no file uses.
    for (const std::string &File : Unlisted)
      add(borrowCommand(Commands, File), /*Judged=*/true,
          /*Linked=*/!isHeader(File));
    append_range(Result.Failures, Commands.failures());
    if (Result.Units.empty() && Result.Failures.empty())
      Result.Failures.push_back(
          {"", Commands.name() + " lists no C or C++ file"});
  }

  Database::Entry borrowCommand(const Database &Commands,
                                const std::string &File) {
    const Database::Entry *Nearest = Commands.nearest(File);
    if (!Nearest)
      return defaultCommand(File);
    if (!isHeader(File) && !Result.Reported.isExcluded(File))
      printNote(
          displayPath(File) +
          " is not in the compilation database, so it gets the flags of " +
          displayPath(Nearest->Command.File));
    Database::Entry Entry = *Nearest;
    Entry.Command.File = File;
    Entry.IsGuessed = true;
    if (!Entry.Command.isHostCode())
      Entry.Command.Language =
          Nearest->Command.File.ends_with(".c") ? "c" : "c++";
    return Entry;
  }

  Database::Entry commandFor(const std::string &File) {
    if (!Wanted.Flags && Wanted.BuildPath.empty())
      if (std::optional<Database::Entry> Found = Finder.find(File))
        return std::move(*Found);
    return defaultCommand(File);
  }

  Database::Entry defaultCommand(const std::string &File) {
    Database::Entry Entry{.Command = {workingDirectory(), File},
                          .IsGuessed = true};
    if (Wanted.Flags)
      return Entry;
    Guessed = ++Guesses == 1 ? displayPath(File) : counted(Guesses, "file");
    for (const StringRef Folder : {".", "include", "../include"})
      Entry.Command.Flags.push_back(
          "-I" + absolutePath(Folder, sys::path::parent_path(File)));
    return Entry;
  }

  void add(const Database::Entry &Entry, bool Judged, bool Linked) {
    const bool IsExcluded = Result.Reported.isExcluded(Entry.Command.File);
    Judged &= !IsExcluded;
    Unit New{Entry.Command,
             {},
             Judged,
             Judged || (!IsExcluded && Result.Reported.needsAllUnits()),
             Linked,
             Entry.IsGuessed};
    Error E = Entry.Problem.empty() ? configure(New)
                                    : createStringError(Entry.Problem);
    if (!E)
      Result.Units.push_back(std::move(New));
    else if (std::string Why = toString(std::move(E)); Judged)
      Result.Failures.push_back({Entry.Command.File, std::move(Why)});
    else if (!IsExcluded)
      printNote(displayPath(Entry.Command.File) + " is left out: " + Why);
  }

  Error configure(Unit &New) {
    CompileCommand &Command = New.Command;
    if (Error E = checkReadable(Command.File))
      return E;
    Expected<TidyConfig> Config = Configs.configFor(Command.File);
    if (!Config)
      return Config.takeError();
    New.Settings = Config->settings(Wanted.Checks);
    const std::vector<std::string> Own = std::exchange(Command.Flags, {});
    if (Error E = Command.addFlags(Config->ExtraArgsBefore))
      return E;
    append_range(Command.Flags, Own);
    if (Error E = Command.addFlags(Config->ExtraArgs))
      return E;
    return Wanted.Flags ? Command.addFlags(*Wanted.Flags) : Error::success();
  }

  const Selection &Wanted;
  ConfigFinder Configs;
  CommandFinder Finder;
  std::vector<std::string> Sources, Headers, Kernels, Folders;
  /// What has no compile command, in words.
  std::string Guessed;
  size_t Guesses = 0;
  Project Result;
};

/// A mistyped name would otherwise make for a clean run.
Error checkGlobs(StringRef Checks) {
  for (const std::string &Glob : splitGlobs(Checks))
    if (const StringRef Pattern = StringRef(Glob).ltrim('-');
        selectChecks(Pattern).empty())
      printWarning("--checks: '" + Pattern + "' matches no check");
  if (TidyConfig().settings(Checks).Checks.empty())
    return createStringError("--checks leaves no check on");
  return Error::success();
}

} // namespace

Expected<Project> loadProject(const Selection &Wanted) {
  if (Wanted.Files.empty() && Wanted.BuildPath.empty())
    return createStringError(
        "nothing to analyse: name source files or a folder, or a "
        "build folder with -p; see --help");
  if (!Wanted.ConfigText.empty() && !Wanted.ConfigFile.empty())
    return createStringError("--config and --config-file exclude each other");
  if (Error E = checkGlobs(Wanted.Checks))
    return E;

  std::optional<TidyConfig> Given;
  if (!Wanted.ConfigText.empty() || !Wanted.ConfigFile.empty()) {
    Expected<TidyConfig> Config =
        Wanted.ConfigFile.empty()
            ? TidyConfig::parse(Wanted.ConfigText, "--config")
            : TidyConfig::load(absolutePath(Wanted.ConfigFile));
    if (!Config)
      return Config.takeError();
    Given = std::move(*Config);
  }
  return ProjectLoader(Wanted, std::move(Given)).load();
}

} // namespace ocltidy::driver
