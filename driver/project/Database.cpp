// Reads compile_commands.json and compile_flags.txt.

#include "driver/project/Database.h"
#include "driver/support/Json.h"
#include "driver/support/Paths.h"
#include "driver/support/TextFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace ocltidy::driver {
namespace {

constexpr StringLiteral DatabaseName = "compile_commands.json";

Error readCommandLine(const json::Object &Item, CompileCommand &Command) {
  if (const json::Value *Arguments = Item.get("arguments")) {
    std::vector<std::string> Line;
    json::Path::Root Root;
    if (!fromJSON(*Arguments, Line, Root))
      return createStringError("its \"arguments\" are not a list of strings");
    return Command.setCommandLine(Line);
  }
  if (const std::optional<StringRef> Line = Item.getString("command"))
    return Command.setCommandLine(splitCommandLine(*Line));
  return createStringError(R"(it has neither "arguments" nor "command")");
}

std::optional<Database::Entry> readEntry(const json::Value &Value,
                                         StringRef Base) {
  const json::Object *Item = Value.getAsObject();
  const std::optional<StringRef> File =
      Item ? Item->getString("file") : std::nullopt;
  if (!File)
    return std::nullopt;
  Database::Entry Result;
  Result.Command.Directory =
      absolutePath(Item->getString("directory").value_or("."), Base);
  Result.Command.File = absolutePath(*File, Result.Command.Directory);
  if (Error E = readCommandLine(*Item, Result.Command))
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
  const std::string Path = absolutePath("compile_flags.txt", Directory);
  if (!sys::fs::is_regular_file(Path))
    return std::nullopt;
  Database::Entry Result{{Directory.str(), File.str()}};
  if (Error E = addFlagsFrom(Path, Result.Command))
    Result.Problem = "bad compile_flags.txt: " + toString(std::move(E));
  return Result;
}

} // namespace

Expected<Database> Database::load(StringRef Path) {
  std::string File = absolutePath(Path);
  if (sys::fs::is_directory(File))
    File = absolutePath(DatabaseName, File);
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

  Database Result;
  for (const auto &[Index, Item] : enumerate(*Items)) {
    std::optional<Entry> Read = readEntry(Item, sys::path::parent_path(File));
    if (!Read)
      Result.Failures.push_back({"", "entry " + std::to_string(Index + 1) +
                                         " of " + Name + " names no \"file\""});
    else if (Result.ByRealPath
                 .try_emplace(realPath(Read->Command.File),
                              Result.Entries.size())
                 .second)
      Result.Entries.push_back(std::move(*Read));
  }
  return Result;
}

const Database::Entry *Database::find(StringRef File) const {
  const auto It = ByRealPath.find(realPath(File));
  return It == ByRealPath.end() ? nullptr : &Entries[It->second];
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
