// What opencl-verify does with a findings file.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_REPLAYCOMMAND_H
#define OPENCL_TIDY_RUNTIME_VERIFY_REPLAYCOMMAND_H

#include "runtime-verify/replay/Child.h"

#include <cstdint>
#include <string>

namespace ocltidy::verify {

enum ExitCode : uint8_t { NothingConfirmed, SomethingConfirmed, BadInput };

struct ReplayOptions {
  std::string Path;
  std::string Device;
  std::string ReproducerDirectory;
  bool Json = false;
  bool AlwaysShowProgress = false;
  ChildOptions Child;
};

/// Throws InputError when nothing can be replayed at all.
ExitCode replayFindings(const ReplayOptions &Options);
ExitCode showDevices(const ChildOptions &Options);

void printError(const std::string &Message);

} // namespace ocltidy::verify

#endif
