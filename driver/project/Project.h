// Decides which files to parse, with which flags, and which to report on.

#ifndef OPENCL_TIDY_DRIVER_PROJECT_PROJECT_H
#define OPENCL_TIDY_DRIVER_PROJECT_PROJECT_H

#include "driver/project/CompileCommand.h"
#include "driver/project/Scope.h"
#include "driver/project/TidyConfig.h"
#include "driver/support/Messages.h"

namespace ocltidy::driver {

/// What the user asked to have analysed.
struct Selection {
  /// Sources, headers, kernels and folders.
  std::vector<std::string> Files;
  std::vector<std::string> Excludes;
  /// The value of -p; empty when there is none.
  std::string BuildPath;
  /// What follows "--", when that is there.
  std::optional<std::vector<std::string>> Flags;
  std::string Checks;
  std::string ConfigText;
  std::string ConfigFile;
  /// Where to look for the users of a header or a kernel if no database is
  /// found; with it, one is also looked for around sources. May be empty.
  std::string SourceFolder;
  /// Findings in any file are wanted, though only those of Files must parse.
  bool IsForEditor = false;
};

struct Unit {
  CompileCommand Command;
  CheckSettings Settings;
  /// It was asked for, so it is counted, and the run fails if it does not
  /// parse.
  bool Judged = true;
  /// Its entry points are. Otherwise it only lends its facts to the others.
  bool Evaluated = true;
  /// It is one program with the others of which this is true.
  bool Linked = false;
  /// No database has its command.
  bool IsGuessed = false;
};

struct Project {
  /// The linked ones come first.
  std::vector<Unit> Units;
  /// Still without the headers of the files that were named.
  Scope Reported;
  /// The units that are judged are open in an editor.
  bool IsBeingEdited = false;
  /// Files that could not become units, and faults of the database.
  std::vector<Failure> Failures;
};

/// Fails only when the selection itself is wrong.
llvm::Expected<Project> loadProject(const Selection &Wanted);

} // namespace ocltidy::driver

#endif
