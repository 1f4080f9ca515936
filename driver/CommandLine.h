// The command line of opencl-tidy.

#ifndef OPENCL_TIDY_DRIVER_COMMANDLINE_H
#define OPENCL_TIDY_DRIVER_COMMANDLINE_H

#include "driver/project/Project.h"
#include "driver/run/Lint.h"

namespace ocltidy::driver {

enum class OutputFormat : uint8_t { Text, Json, Sarif, GitLab, GitHub, Html };

enum class Action : uint8_t { Lint, Init, ListChecks, Explain, AnswerEditor };

/// Which findings make the exit code 1.
enum class Threshold : uint8_t { Any, Confirmed, Observed, Never };

struct Invocation {
  Action Task = Action::Lint;
  Selection Input;
  LintSettings Lint;
  OutputFormat Format = OutputFormat::Text;
  bool Fix = false;
  bool Verify = false;
  /// The words of --verify-with.
  std::vector<std::string> VerifyWith;
  std::string Device;
  bool PrintWrappers = false;
  bool ListUnchecked = false;
  /// The share of calls below which the run fails.
  double MinCoverage = 0;
  Threshold FailOn = Threshold::Any;
  /// The paths to read and to write; empty for none.
  std::string Baseline;
  std::string NewBaseline;
  std::string ExportFixes;
  Severity MinSeverity = Severity::Low;
  /// The revision of --diff; empty for none.
  std::string Diff;
  bool SideEffects = false;
  std::string CheckToExplain;
};

/// Says why when it yields nothing. Exits after --help and --version.
std::optional<Invocation>
parseCommandLine(llvm::ArrayRef<const char *> Arguments);

} // namespace ocltidy::driver

#endif
