// Turns each file into IR, which goes to a scratch file, and an outline, which
// stays in memory.

#ifndef OPENCL_TIDY_DRIVER_RUN_PARSING_H
#define OPENCL_TIDY_DRIVER_RUN_PARSING_H

#include "checks/program/Outline.h"
#include "driver/cache/Digest.h"
#include "driver/project/Project.h"
#include "driver/run/Jobs.h"
#include "driver/support/ScratchFile.h"

namespace ocltidy::driver {

struct ParsedUnit {
  const Unit *Source = nullptr;
  program::Outline Outline;
  ScratchFile::Extent IR;
  /// Of the IR.
  Digest Hash;
};

struct ParsedProject {
  explicit ParsedProject(ScratchFile Modules) : Modules(std::move(Modules)) {}

  /// Those that parse, in the project's order.
  std::vector<ParsedUnit> Units;
  ScratchFile Modules;
  llvm::BumpPtrAllocator Arena;
  /// The text of the outlines.
  llvm::UniqueStringSaver Strings{Arena};
};

void parse(const Project &Input, JobRunner &Runner, ParsedProject &Into,
           std::vector<Failure> &Failures);

} // namespace ocltidy::driver

#endif
