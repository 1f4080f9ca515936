// Runs work in a child process, so that a driver can crash or hang at the cost
// of one verdict. The parent never calls OpenCL, which makes forking safe.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_REPLAY_CHILD_H
#define OPENCL_TIDY_RUNTIME_VERIFY_REPLAY_CHILD_H

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace ocltidy::verify {

/// A message from the child. Each is sent at once, so it outlives a crash.
struct Record {
  enum class Kind : uint8_t {
    /// Name, Detail: its platform, Bytes: its driver, Value: its position.
    Device,
    RunBegan,
    RunEnded,
    /// Name: the function.
    Calling,
    /// Name: the function, Value: its status, Detail: a build log.
    Failed,
    /// Name: the function, Value: its status.
    Injected,
    /// Name: the label, Detail: the type, Bytes.
    Data,
    /// Name: the label, Detail: which state, Value.
    State,
    /// Name: where, Value: how many bytes changed, Detail: which ones.
    Guard
  };

  Kind Is = Kind::RunBegan;
  std::string Name;
  int64_t Value = 0;
  std::string Detail;
  std::string Bytes;
};

using Sender = std::function<void(const Record &)>;

struct ChildOptions {
  std::chrono::seconds TimeLimit{60};
  /// Passes what drivers and kernels print on to standard error.
  bool ShowOutput = false;
};

struct ChildResult {
  enum class Ending : uint8_t { Finished, Crashed, TimedOut, Lost };

  Ending End = Ending::Finished;
  /// Unless it finished, a predicate such as "crashed with SIGSEGV".
  std::string How;
  std::vector<Record> Records;
};

ChildResult runInChild(const std::function<void(const Sender &)> &Work,
                       const ChildOptions &Options);

} // namespace ocltidy::verify

#endif
