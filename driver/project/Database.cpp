// Reads compile_commands.json and compile_flags.txt.

#include "driver/project/Database.h"
#include "driver/project/FileKinds.h"
#include "driver/project/WindowsCommand.h"
#include "driver/support/Json.h"
#include "driver/support/Paths.h"
#include "driver/support/TextFile.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace ocltidy::driver {
namespace {

constexpr StringLiteral DatabaseName = "compile_commands.json",
                        FlagsName = "compile_flags.txt";

Error readCommand(const json::Object &Item, StringRef File, StringRef Base,
                  CompileCommand &Command) {
  const StringRef Directory = Item.getString("directory").value_or(".");
  Command.Directory = absolutePath(Directory, Base);
  Command.File = absolutePath(File, Command.Directory);
  std::vector<std::string> Line;
  if (const json::Value *Arguments = Item.get("arguments")) {
    if (json::Path::Root Root; !fromJSON(*Arguments, Line, Root))
      return createStringError("its \"arguments\" are not a list of strings");
  } else if (const std::optional<StringRef> Text = Item.getString("command")) {
    if (Line = splitWindowsLine(*Text); !isWindowsCommand(Line))
      Line = splitCommandLine(*Text);
  } else {
    return createStringError(R"(it has neither "arguments" nor "command")");
  }
  return isWindowsCommand(Line)
             ? translateWindowsCommand(Line, Directory, File, Base, Command)
             : Command.setCommandLine(Line);
}

std::optional<Database::Entry> readEntry(const json::Value &Value,
                                         StringRef Base) {
  const json::Object *Item = Value.getAsObject();
  const std::optional<StringRef> File =
      Item ? Item->getString("file") : std::nullopt;
  if (!File)
    return std::nullopt;
  Database::Entry Result;
  if (Error E = readCommand(*Item, *File, Base, Result.Command))
    Result.Problem = "bad compile command: " + toString(std::move(E));
  return Result;
}

Error addFlagsFrom(StringRef Path, CompileCommand &Command) {
  Expected<std::string> Text = readTextFile(Path);
  if (!Text)
    return Text.takeError();
  std::vector<std::string> Flags;
  for (const StringRef Line : split(withoutByteOrderMark(*Text), '\n'))
    if (!Line.trim().empty())
      Flags.push_back(Line.trim().str());
  return Command.addFlags(Flags);
}

std::optional<Database::Entry> readFlagsFile(StringRef Directory,
                                             StringRef File) {
  const std::string Path = absolutePath(FlagsName, Directory);
  if (!sys::fs::is_regular_file(Path))
    return std::nullopt;
  Database::Entry Result{{Directory.str(), File.str()}};
  if (Error E = addFlagsFrom(Path, Result.Command))
    Result.Problem = "bad compile_flags.txt: " + toString(std::move(E));
  return Result;
}

} // namespace

void Database::add(Entry New) {
  if (ByRealPath.try_emplace(realPath(New.Command.File), Entries.size()).second)
    Entries.push_back(std::move(New));
}

Database Database::guess(ArrayRef<std::string> Folders) {
  std::vector<std::string> Files;
  for (const std::string &Folder : Folders)
    append_range(Files, filesUnder(Folder));
  // Each folder with headers and the one above it, and whether it would hide a
  // header of the system.
  MapVector<StringRef, bool> Searched;
  for (const StringRef Header : make_filter_range(Files, isHeader))
    for (const StringRef Own = sys::path::parent_path(Header);
         const StringRef Folder : {Own, sys::path::parent_path(Own)})
      if (any_of(Folders, [&](StringRef Top) { return isUnder(Folder, Top); }))
        Searched[Folder] |=
            sys::fs::exists("/usr/include" + Header.drop_front(Folder.size()));
  const auto FlagFor = [&](StringRef Folder) {
    return (Searched.lookup(Folder) ? "-iquote" : "-I") + Folder.str();
  };
  Database Result;
  for (const std::string &File : make_filter_range(Files, isSource)) {
    Entry New{{workingDirectory(), File}};
    // Sibling projects tend to have headers of the same name.
    for (const StringRef Near :
         {".", "include", "inc", "..", "../include", "../inc"})
      if (const std::string Folder =
              absolutePath(Near, sys::path::parent_path(File));
          Searched.contains(Folder))
        New.Command.Flags.push_back(FlagFor(Folder));
    for (const auto &[Folder, Hides] : Searched)
      New.Command.Flags.push_back(FlagFor(Folder));
    Result.add(std::move(New));
  }
  return Result;
}

Expected<Database> Database::load(StringRef Path) {
  std::string File = absolutePath(Path);
  if (sys::fs::is_directory(File)) {
    const std::string Commands = absolutePath(DatabaseName, File),
                      Flags = absolutePath(FlagsName, File);
    File =
        !sys::fs::exists(Commands) && sys::fs::exists(Flags) ? Flags : Commands;
  }
  Database Result;
  if (sys::path::filename(File) == FlagsName) {
    const StringRef Folder = sys::path::parent_path(File);
    Result.FlagsFolder = Folder;
    Result.Name = "the folder of " + displayPath(File);
    for (const std::string &Source : filesUnder(Folder))
      if (auto Read =
              isSource(Source) ? readFlagsFile(Folder, Source) : std::nullopt)
        Result.add(std::move(*Read));
    return Result;
  }
  Result.Name = "the compilation database";
  const std::string Name = displayPath(File);
  const auto Broken = [&](const Twine &Why) {
    return createStringError("cannot read the compilation database " + Name +
                             ": " + Why);
  };

  Expected<std::string> Text = readTextFile(File);
  Expected<json::Value> Root = Text ? parseJson(*Text) : Text.takeError();
  if (!Root)
    return Broken(toString(Root.takeError()));
  const json::Array *Items = Root->getAsArray();
  if (!Items)
    return Broken("it is not a list of commands");

  for (const auto &[Index, Item] : enumerate(*Items)) {
    std::optional<Entry> Read = readEntry(Item, sys::path::parent_path(File));
    if (!Read)
      Result.Failures.push_back({"", "entry " + std::to_string(Index + 1) +
                                         " of " + Name + " names no \"file\""});
    else
      Result.add(std::move(*Read));
  }
  return Result;
}

const Database::Entry *Database::find(StringRef File) const {
  const auto It = ByRealPath.find(realPath(File));
  return It == ByRealPath.end() ? nullptr : &Entries[It->second];
}

bool Database::isFor(StringRef Path) const {
  const std::string Real = realPath(Path);
  const bool HasSources =
      sys::fs::is_directory(Real) && any_of(filesUnder(Real), isSource);
  const StringRef Home = HasSources ? StringRef(Real) : checkoutOf(Real);
  return any_of(ByRealPath.keys(),
                [&](StringRef File) { return isUnder(File, Home); });
}

std::optional<Database::Entry> Database::fixedEntry(StringRef File) const {
  return FlagsFolder.empty() ? std::nullopt : readFlagsFile(FlagsFolder, File);
}

const Database::Entry *Database::nearest(StringRef File) const {
  const auto IsC = [](StringRef Path) { return Path.ends_with(".c"); };
  const Entry *Best = nullptr;
  ptrdiff_t BestShared = -1;
  for (const Entry &Candidate : Entries) {
    const StringRef Other = Candidate.Command.File;
    // A .h file may be of either language; other files need their own.
    if (!Candidate.Problem.empty() || !Candidate.Command.isHostCode() ||
        (!File.ends_with(".h") && IsC(File) != IsC(Other)))
      continue;
    const ptrdiff_t Shared =
        std::mismatch(File.begin(), File.end(), Other.begin(), Other.end())
            .first -
        File.begin();
    if (Shared > BestShared) {
      Best = &Candidate;
      BestShared = Shared;
    }
  }
  return Best;
}

std::string findBuildFolder(StringRef Path) {
  for (; !Path.empty(); Path = sys::path::parent_path(Path))
    for (const std::string &File :
         {DatabaseName.str(), "build/" + DatabaseName.str(), FlagsName.str()})
      if (const std::string Found = absolutePath(File, Path);
          sys::fs::is_regular_file(Found))
        return sys::path::parent_path(Found).str();
  return "";
}

const Database &CommandFinder::databaseIn(const std::string &Directory) {
  const auto [It, IsNew] = Databases.try_emplace(Directory);
  if (IsNew && sys::fs::exists(Directory + "/" + DatabaseName)) {
    if (Expected<Database> Loaded = Database::load(Directory))
      It->second = std::move(*Loaded);
    else
      printWarning(toString(Loaded.takeError()));
  }
  return It->second;
}

std::optional<Database::Entry> CommandFinder::find(StringRef File) {
  for (StringRef Directory = sys::path::parent_path(File); !Directory.empty();
       Directory = sys::path::parent_path(Directory)) {
    for (const StringRef Folder : {".", "build"})
      if (const auto *Found =
              databaseIn(absolutePath(Folder, Directory)).find(File))
        return *Found;
    if (auto Found = readFlagsFile(Directory, File))
      return Found;
  }
  return std::nullopt;
}

} // namespace ocltidy::driver
