// Hides the observations that a NOLINT comment or a baseline is about.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_REPORT_HIDING_H
#define OPENCL_TIDY_RUNTIME_VERIFY_REPORT_HIDING_H

#include "runtime-verify/format/FindingsFile.h"
#include "suppress/Baseline.h"

namespace ocltidy::verify {

struct HidingOptions {
  /// The paths of a baseline to read, and of one to write; either may be empty.
  std::string Baseline, NewBaseline;
};

/// Throws InputError for a baseline that cannot be read or written.
class Hiding {
public:
  explicit Hiding(const HidingOptions &Options);

  void apply(std::vector<Observation> &Observed, RunFacts &Run) const;

private:
  const HidingOptions &Options;
  suppress::Baseline Known;
};

} // namespace ocltidy::verify

#endif
