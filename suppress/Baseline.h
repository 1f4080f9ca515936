// Findings that a project has accepted for now. docs/ci.md describes the file.

#ifndef OPENCL_TIDY_SUPPRESS_BASELINE_H
#define OPENCL_TIDY_SUPPRESS_BASELINE_H

#include "suppress/Anchor.h"

#include <vector>

namespace ocltidy::suppress {

constexpr int BaselineVersion = 1;

struct BaselineEntry {
  std::string File;
  std::string Check;
  Anchor Place;
};
using Baseline = std::vector<BaselineEntry>;

/// Which of \p Found are in \p Known, where each entry counts once.
std::vector<bool> match(const Baseline &Known, const Baseline &Found);

} // namespace ocltidy::suppress

#endif
