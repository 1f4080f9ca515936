// Decides which files to parse, with which flags, and which to report on.

#ifndef OPENCL_TIDY_DRIVER_PROJECT_PROJECT_H
#define OPENCL_TIDY_DRIVER_PROJECT_PROJECT_H

#include "driver/project/CompileCommand.h"
#include "driver/project/TidyConfig.h"
#include "driver/support/Messages.h"

namespace ocltidy::driver {

/// What the user asked to have analysed.
struct Selection {
  std::vector<std::string> Files;
  /// The value of -p; empty when there is none.
  std::string BuildPath;
  /// What follows "--", when that is there.
  std::optional<std::vector<std::string>> Flags;
  std::string Checks;
  std::string ConfigText;
  std::string ConfigFile;
};

struct Unit {
  CompileCommand Command;
  CheckSettings Settings;
  /// False for a file that only lends its facts to the others.
  bool Judged = true;
};

struct Project {
  std::vector<Unit> Units;
  /// The units are one program, not one each.
  bool Linked = false;
  /// Files that could not become units, and faults of the database.
  std::vector<Failure> Failures;
};

/// Fails only when the selection itself is wrong.
llvm::Expected<Project> loadProject(const Selection &Wanted);

} // namespace ocltidy::driver

#endif
