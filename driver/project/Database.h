// Reads compile_commands.json and compile_flags.txt.

#ifndef OPENCL_TIDY_DRIVER_PROJECT_DATABASE_H
#define OPENCL_TIDY_DRIVER_PROJECT_DATABASE_H

#include "driver/project/CompileCommand.h"
#include "driver/support/Messages.h"
#include "llvm/ADT/StringMap.h"
#include <optional>

namespace ocltidy::driver {

class Database {
public:
  struct Entry {
    CompileCommand Command;
    /// Why the command cannot be used; empty when it can.
    std::string Problem;
    /// It is borrowed from another file, or made up.
    bool IsGuessed = false;
  };

  /// \p Path is a compile_commands.json or a compile_flags.txt, or the folder
  /// that holds one. The second is for all sources under its folder.
  static llvm::Expected<Database> load(llvm::StringRef Path);
  /// The sources under \p Folders, which may include any header there.
  static Database guess(llvm::ArrayRef<std::string> Folders);

  /// For messages.
  const std::string &name() const { return Name; }

  /// In the database's order. Of a file's several entries, the first counts.
  llvm::ArrayRef<Entry> entries() const { return Entries; }
  /// The entries that do not even name a file.
  llvm::ArrayRef<Failure> failures() const { return Failures; }

  const Entry *find(llvm::StringRef File) const;
  /// Whether it is that of \p Path, a folder or a file that is no source, and
  /// not of some project around it.
  bool isFor(llvm::StringRef Path) const;

  /// That of any file, wherever it lies, if this is a compile_flags.txt.
  std::optional<Entry> fixedEntry(llvm::StringRef File) const;
  /// The entry whose flags best suit \p File, which has none of its own.
  const Entry *nearest(llvm::StringRef File) const;

private:
  void add(Entry New);

  std::string Name = "the folder";
  /// Empty unless it is a compile_flags.txt.
  std::string FlagsFolder;
  std::vector<Entry> Entries;
  std::vector<Failure> Failures;
  llvm::StringMap<size_t> ByRealPath;
};

/// The nearest folder with a database that is or lies above \p Path, or the
/// "build" in such a one; empty if there is none.
std::string findBuildFolder(llvm::StringRef Path);

/// Looks for a file's command in the folders above it, and in their "build".
class CommandFinder {
public:
  std::optional<Database::Entry> find(llvm::StringRef File);

private:
  const Database &databaseIn(const std::string &Directory);

  llvm::StringMap<Database> Databases;
};

} // namespace ocltidy::driver

#endif
