// What `opencl-verify run` looks out for on behalf of one finding.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_FORMAT_WATCH_H
#define OPENCL_TIDY_RUNTIME_VERIFY_FORMAT_WATCH_H

#include "runtime-verify/format/Verdict.h"

#include <optional>
#include <string>
#include <vector>

namespace ocltidy::verify {

/// The lines of one statement.
struct SourceSpan {
  std::string File;
  unsigned First = 0;
  unsigned Last = 0;

  bool operator==(const SourceSpan &) const = default;
};

/// An OpenCL call in the program's source.
struct Site {
  /// The C function; empty where there is no such call.
  std::string Function;
  /// From the call outwards.
  std::vector<SourceSpan> Stack;

  bool operator==(const Site &) const = default;
};

/// The creation of a buffer that a kernel is said to overrun.
struct OverrunBuffer {
  Site Creation;
  uint64_t Guard = 0;
};

/// An argument that the finding calls wrong.
struct WrongArgument {
  std::string Parameter;
  uint64_t ElementSize = 0;
  /// What the witness passes, as the program has it and with the fix.
  std::optional<uint64_t> Given;
  std::optional<uint64_t> Wanted;
};

struct Watch {
  enum class Topic : uint8_t { Values, LostStatus, Leak, Release, HostAccess };

  std::string Check;
  Topic About = Topic::Values;
  /// Empty where the analyzer could make no witness.
  std::optional<Symptom> Predicted;
  /// The finding says that an offset points inside an element.
  bool Misaligned = false;
  /// The finding says that a kernel reads past the end, which guards miss.
  bool KernelReads = false;
  SourceSpan Finding;
  Site Mistake;
  /// The call that shows the symptom, if that is another one.
  Site Focus;
  std::vector<OverrunBuffer> Buffers;
  std::vector<WrongArgument> Arguments;

  bool blamesLaunch() const {
    return Mistake.Function == "clEnqueueNDRangeKernel" ||
           Mistake.Function == "clEnqueueTask";
  }
};

} // namespace ocltidy::verify

#endif
