// Decides which files to parse, with which flags, and which to report on.

#include "driver/project/Project.h"
#include "checks/report/Analyze.h"
#include "driver/project/Database.h"
#include "driver/support/Paths.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace ocltidy::driver {
namespace {

Error checkReadable(StringRef File) {
  sys::fs::file_status Status;
  if (const std::error_code Code = sys::fs::status(File, Status))
    return createStringError("cannot read it: " + Code.message());
  if (sys::fs::is_directory(Status))
    return createStringError("it is a folder; name source files, or use -p "
                             "for a folder with a compile_commands.json");
  if (!sys::fs::is_regular_file(Status))
    return createStringError("it is not a regular file");
  if (File.ends_with(".cl"))
    return createStringError(
        "it is kernel source; name the host code that builds it");
  return Error::success();
}

class ProjectLoader {
public:
  ProjectLoader(const Selection &Wanted, std::optional<TidyConfig> Given)
      : Wanted(Wanted), Globs(parseGlobs(Wanted.Checks)),
        Configs(std::move(Given)) {}

  Project load() {
    if (!Wanted.BuildPath.empty()) {
      if (Expected<Database> Loaded = Database::load(Wanted.BuildPath))
        addDatabase(*Loaded);
      else
        Result.Failures.push_back({"", toString(Loaded.takeError())});
    }
    if (!Result.Linked)
      for (const std::string &File : namedFiles())
        add(commandFor(File), /*Judged=*/true);
    if (!Guessed.empty())
      printNote("no compile command for " +
                (Guessed.size() == 1 ? displayPath(Guessed.front())
                                     : counted(Guessed.size(), "file")) +
                ", so default flags are used; give flags after '--', or a "
                "build folder with -p");
    return std::move(Result);
  }

private:
  /// Those that can be read, each once.
  std::vector<std::string> namedFiles() {
    std::vector<std::string> Files;
    StringSet<> Seen;
    for (const std::string &Name : Wanted.Files) {
      std::string File = absolutePath(Name);
      if (!Seen.insert(realPath(File)).second)
        continue;
      if (Error E = checkReadable(File))
        Result.Failures.push_back({File, toString(std::move(E))});
      else
        Files.push_back(std::move(File));
    }
    return Files;
  }

  void addDatabase(const Database &Commands) {
    Result.Linked = true;
    SmallPtrSet<const Database::Entry *, 8> Named;
    std::vector<std::string> Unlisted;
    for (std::string &File : namedFiles()) {
      if (const Database::Entry *Entry = Commands.find(File))
        Named.insert(Entry);
      else
        Unlisted.push_back(std::move(File));
    }

    const bool All = Wanted.Files.empty();
    for (const Database::Entry &Entry : Commands.entries())
      if (Named.contains(&Entry) || Entry.Command.isHostCode())
        add(Entry, All || Named.contains(&Entry));
    for (const std::string &File : Unlisted)
      add(borrowCommand(Commands, File), /*Judged=*/true);

    append_range(Result.Failures, Commands.failures());
    if (All && Result.Units.empty() && Result.Failures.empty())
      Result.Failures.push_back(
          {"", "the compilation database lists no C or C++ file"});
  }

  Database::Entry borrowCommand(const Database &Commands,
                                const std::string &File) {
    const Database::Entry *Nearest = Commands.nearest(File);
    if (!Nearest)
      return defaultCommand(File);
    printNote(displayPath(File) +
              " is not in the compilation database, so it gets the flags of " +
              displayPath(Nearest->Command.File));
    Database::Entry Entry = *Nearest;
    Entry.Command.File = File;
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
    Database::Entry Entry{{workingDirectory(), File}};
    if (Wanted.Flags)
      return Entry;
    Guessed.push_back(File);
    for (const StringRef Folder : {".", "include", "../include"})
      Entry.Command.Flags.push_back(
          "-I" + absolutePath(Folder, sys::path::parent_path(File)));
    return Entry;
  }

  void add(const Database::Entry &Entry, bool Judged) {
    Unit New{Entry.Command, {}, Judged};
    Error E = Entry.Problem.empty() ? configure(New)
                                    : createStringError(Entry.Problem);
    if (!E)
      Result.Units.push_back(std::move(New));
    else if (std::string Why = toString(std::move(E)); Judged)
      Result.Failures.push_back({Entry.Command.File, std::move(Why)});
    else
      printNote(displayPath(Entry.Command.File) + " is left out: " + Why);
  }

  Error configure(Unit &New) {
    CompileCommand &Command = New.Command;
    if (Error E = checkReadable(Command.File))
      return E;
    Expected<TidyConfig> Config = Configs.configFor(Command.File);
    if (!Config)
      return Config.takeError();
    New.Settings = Config->settings(Globs);

    const std::vector<std::string> Own = std::exchange(Command.Flags, {});
    if (Error E = Command.addFlags(Config->ExtraArgsBefore))
      return E;
    append_range(Command.Flags, Own);
    if (Error E = Command.addFlags(Config->ExtraArgs))
      return E;
    return Wanted.Flags ? Command.addFlags(*Wanted.Flags) : Error::success();
  }

  const Selection &Wanted;
  std::vector<Glob> Globs;
  ConfigFinder Configs;
  CommandFinder Finder;
  std::vector<std::string> Guessed;
  Project Result;
};

/// A mistyped name would otherwise make for a clean run.
Error checkGlobs(StringRef Checks) {
  const std::vector<Glob> Globs = parseGlobs(Checks);
  for (const Glob &G : Globs)
    if (none_of(allChecks(),
                [&](auto &Check) { return G.matches(Check.Name); }))
      printWarning("--checks: '" + G.Pattern + "' matches no check");
  if (TidyConfig().settings(Globs).Checks.empty())
    return createStringError("--checks leaves no check on");
  return Error::success();
}

} // namespace

Expected<Project> loadProject(const Selection &Wanted) {
  if (Wanted.Files.empty() && Wanted.BuildPath.empty())
    return createStringError("nothing to analyse: name source files, or a "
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
