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

  /// The one in or above the named files that is theirs.
  std::optional<Database> lookAround() {
    std::vector<std::string> Named =
        Wanted.SourceFolder.empty() ? std::vector<std::string>() : Sources;
    append_range(Named, concat<std::string>(Folders, Headers, Kernels));
    StringSet<> Tried;
    for (const std::string &File : Named)
      if (const std::string Path = findBuildFolder(File);
          !Path.empty() && Tried.insert(Path).second) {
        Expected<Database> Found = Database::load(Path);
        if (!Found)
          printWarning(toString(Found.takeError()));
        else if (Found->isFor(File))
          return std::move(*Found);
      }
    return std::nullopt;
  }

  /// Nothing where each named file stands alone.
  std::optional<Database> findDatabase() {
    if (!Wanted.BuildPath.empty()) {
      Expected<Database> Loaded = Database::load(Wanted.BuildPath);
      if (Loaded)
        return std::move(*Loaded);
      Result.Failures.push_back({"", toString(Loaded.takeError())});
      return std::nullopt;
    }
    if (auto Found =
            Wanted.Flags || Wanted.IsForEditor ? std::nullopt : lookAround())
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

  /// The sources to check although \p Commands lacks them. Where it has some of
  /// the folder's, the rest are for another platform as a rule.
  std::vector<std::string> unlistedIn(const std::string &Folder,
                                      const Database &Commands) {
    std::vector<std::string> Files = filesUnder(Folder);
    const bool HasListed = any_of(Files, [&](StringRef File) {
      return isSource(File) && Commands.find(File);
    });
    erase_if(Files, [&](const std::string &File) {
      return !isSource(File) || Commands.find(File) ||
             is_contained(Sources, File) || Result.Reported.isExcluded(File);
    });
    if (!HasListed || Files.empty())
      return Files;
    printNote("the compilation database lacks " +
              counted(Files.size(), "source") + ", such as " +
              displayPath(Files.front()) +
              "; name those that are to be checked");
    return {};
  }

  void addDatabase(const Database &Commands) {
    SmallPtrSet<const Database::Entry *, 8> Named;
    std::vector<std::string> Unlisted;
    for (const std::string &File : concat<std::string>(Sources, Headers))
      if (const Database::Entry *Entry = Commands.find(File))
        Named.insert(Entry);
      else
        Unlisted.push_back(File);
    for (const std::string &Folder : Folders)
      append_range(Unlisted, unlistedIn(Folder, Commands));
    const auto IsNamed = [&](const Database::Entry &Entry) {
      return Named.contains(&Entry) ||
             Result.Reported.isInFolder(Entry.Command.File);
    };
    // Any file may be the one that uses a kernel, or a folder of headers.
    const bool NeedsAll =
        !Kernels.empty() ||
        (Unlisted.empty() && none_of(Commands.entries(), IsNamed) &&
         Result.Reported.needsAllUnits());
    for (const Database::Entry &Entry : Commands.entries())
      if (Named.contains(&Entry) || Entry.Command.isHostCode())
        add(Entry, (NeedsAll && !Wanted.IsForEditor) || IsNamed(Entry),
            /*Linked=*/true);
    // A header is also read alone, for the functions in it that no file uses.
    for (const bool Linked : {true, false})
      for (const std::string &File : Unlisted)
        if (isHeader(File) != Linked)
          add(borrowCommand(Commands, File), /*Judged=*/true, Linked);
    append_range(Result.Failures, Commands.failures());
    if (Result.Units.empty() && Result.Failures.empty())
      Result.Failures.push_back(
          {"", Commands.name() + " lists no C or C++ file"});
  }

  Database::Entry borrowCommand(const Database &Commands,
                                const std::string &File) {
    const Database::Entry *Nearest = Commands.nearest(File);
    // A header takes its language from a neighbour.
    if (auto Fixed = Nearest && isHeader(File) ? std::nullopt
                                               : Commands.fixedEntry(File))
      return std::move(*Fixed);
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
