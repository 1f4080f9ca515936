// Runs the driver in the background, one question at a time, and tells when its
// answer has gone stale on disk.

#ifndef OPENCL_TIDY_DRIVER_EDITORS_ANALYST_H
#define OPENCL_TIDY_DRIVER_EDITORS_ANALYST_H

#include "checks/report/Report.h"
#include "driver/run/EditorQuestion.h"
#include "driver/support/ScratchFile.h"
#include "llvm/Support/Chrono.h"
#include <map>
#include <poll.h>

namespace ocltidy::editors {

class Analyst {
public:
  struct Answer {
    std::vector<Finding> Findings;
    /// For the user; empty if all went well.
    std::string Problem;
  };

  explicit Analyst(std::string Driver) : Driver(std::move(Driver)) {}
  Analyst(const Analyst &) = delete;
  Analyst &operator=(const Analyst &) = delete;
  ~Analyst();

  bool isBusy() const { return Output >= 0; }
  llvm::Error ask(const driver::EditorQuestion &Question);
  /// What the driver has finished by then stays in its cache.
  void cancel();

  pollfd reading() const { return {Output, POLLIN, 0}; }
  /// For when poll has said so. Nothing until the driver has ended, or if it
  /// was cancelled.
  std::optional<Answer> read();

  /// Whether a file that the last answer rests on has been saved since. Few
  /// editors tell a C++ server about kernel files.
  bool sawSave();

private:
  std::string Driver;
  pid_t Process = -1;
  int Output = -1;
  bool IsCancelled = false;
  std::string Bytes;
  std::optional<driver::ScratchFile> Errors;
  llvm::sys::TimePoint<> Started;
  std::map<std::string, llvm::sys::TimePoint<>> Saved;
};

} // namespace ocltidy::editors

#endif
