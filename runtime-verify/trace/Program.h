// Runs the user's program with the layer in it.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_TRACE_PROGRAM_H
#define OPENCL_TIDY_RUNTIME_VERIFY_TRACE_PROGRAM_H

#include <cstdint>
#include <string>
#include <vector>

namespace ocltidy::verify {

/// Automatic opens both ways, as only the program's loader knows whether it
/// takes the layer.
enum class Interception : uint8_t { Automatic, Layer, Preload };

struct ProgramEnd {
  /// Zero if it exited.
  int Signal = 0;
  int ExitCode = 0;

  bool faulted() const;
  /// Such as "exited with 0" or "died of SIGSEGV".
  std::string describe() const;
};

/// Waits for the program, which keeps this process's standard streams. Throws
/// InputError if it cannot be started.
ProgramEnd runProgram(const std::vector<std::string> &Command, Interception How,
                      const std::string &BoardPath);

} // namespace ocltidy::verify

#endif
