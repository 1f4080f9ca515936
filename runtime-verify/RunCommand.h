// `opencl-verify run`: finds mistakes in a running program, and judges findings
// there.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_RUNCOMMAND_H
#define OPENCL_TIDY_RUNTIME_VERIFY_RUNCOMMAND_H

#include "runtime-verify/ReplayCommand.h"
#include "runtime-verify/report/Hiding.h"
#include "runtime-verify/trace/Board.h"
#include "runtime-verify/trace/Program.h"

namespace ocltidy::verify {

struct RunOptions {
  /// Of the findings to judge; may be empty.
  std::string Path;
  std::vector<std::string> Command;
  /// Empty for standard output.
  std::string Output;
  bool Json = false;
  bool Inject = false;
  /// Whether to report what the sanitizer finds by itself.
  bool Sanitize = false;
  HidingOptions Hidden;
  GuardKind Guards = GuardKind::Automatic;
  Interception How = Interception::Automatic;
};

/// Throws InputError when the program cannot be run or the report written.
ExitCode traceProgram(const RunOptions &Options);

} // namespace ocltidy::verify

#endif
