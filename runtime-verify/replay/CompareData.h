// Compares one observation of memory across the runs of a replay.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_REPLAY_COMPAREDATA_H
#define OPENCL_TIDY_RUNTIME_VERIFY_REPLAY_COMPAREDATA_H

#include "runtime-verify/replay/Child.h"

#include <optional>
#include <string>
#include <vector>

namespace ocltidy::verify {

/// One observation in each run; see RunIndex.
struct DataSeries {
  const Record &Control;
  const Record &ControlWithOtherGuard;
  const Record &Flagged;
  /// Null when the replay ended before these runs.
  const Record *FlaggedWithOtherGuard;
  const Record *FlaggedAgain;
};

struct ElementDifference {
  uint64_t Index = 0;
  std::string Flagged;
  /// Empty for an element past the control's data.
  std::string Control;
};

struct DataComparison {
  /// The first element that differs from a steady control.
  std::optional<ElementDifference> Differs;
  /// The first element whose value follows the guard bytes.
  std::optional<ElementDifference> FromGuard;
  /// Some of the control's elements changed from run to run.
  bool ControlVaries = false;
  /// Elements side by side, from the first that differs.
  std::vector<std::string> Table;
};

DataComparison compareData(const DataSeries &Series);

} // namespace ocltidy::verify

#endif
