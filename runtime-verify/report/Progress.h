// Tells the user on standard error how far a long run has come.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_REPORT_PROGRESS_H
#define OPENCL_TIDY_RUNTIME_VERIFY_REPORT_PROGRESS_H

#include <chrono>
#include <iostream>
#include <string>

namespace ocltidy::verify {

class Progress {
public:
  /// Unless \p Always is set, lines come seconds apart and a short run has
  /// none.
  Progress(size_t Total, bool Always) : Total(Total), Always(Always) {}

  void replaying(size_t Index, const std::string &What) {
    const Clock::time_point Now = Clock::now();
    if (!Always && Now - LastShown < Interval)
      return;
    LastShown = Now;
    std::cerr << '[' << Index + 1 << '/' << Total << "] replaying " << What
              << '\n';
  }

private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::seconds Interval{5};

  size_t Total;
  bool Always;
  Clock::time_point LastShown = Clock::now();
};

} // namespace ocltidy::verify

#endif
