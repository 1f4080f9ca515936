// `opencl-verify run`: judges findings inside the program that they are about.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_RUNCOMMAND_H
#define OPENCL_TIDY_RUNTIME_VERIFY_RUNCOMMAND_H

#include "runtime-verify/ReplayCommand.h"
#include "runtime-verify/trace/Program.h"

namespace ocltidy::verify {

struct RunOptions {
  std::string Path;
  std::vector<std::string> Command;
  /// Empty for standard output.
  std::string Output;
  bool Json = false;
  bool Inject = false;
  Interception How = Interception::Automatic;
};

/// Throws InputError when the program cannot be run or the report written.
ExitCode traceProgram(const RunOptions &Options);

} // namespace ocltidy::verify

#endif
