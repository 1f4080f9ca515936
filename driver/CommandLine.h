// The command line of opencl-tidy.

#ifndef OPENCL_TIDY_DRIVER_COMMANDLINE_H
#define OPENCL_TIDY_DRIVER_COMMANDLINE_H

#include "driver/project/Project.h"
#include "driver/run/Lint.h"

namespace ocltidy::driver {

enum class OutputFormat : uint8_t { Text, Json };

enum class Action : uint8_t { Lint, Init };

struct Invocation {
  Action Task = Action::Lint;
  Selection Input;
  LintSettings Lint;
  OutputFormat Format = OutputFormat::Text;
  bool Fix = false;
  bool Verify = false;
  std::string Device;
  bool PrintWrappers = false;
};

/// Says why when it yields nothing. Exits after --help and --version.
std::optional<Invocation>
parseCommandLine(llvm::ArrayRef<const char *> Arguments);

} // namespace ocltidy::driver

#endif
