// Tells which findings a call belongs to, by its stack.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_LAYER_SITES_H
#define OPENCL_TIDY_RUNTIME_VERIFY_LAYER_SITES_H

#include "runtime-verify/layer/Call.h"
#include "runtime-verify/trace/Board.h"
#include "runtime-verify/trace/SourceLines.h"

namespace ocltidy::verify {

/// A watch, and the place to report on it.
struct Case {
  Watch Plan;
  Sighting &Seen;
};

/// A call's part in a case.
struct Hit {
  enum class Role : uint8_t { Mistake, Focus, Creation };

  const Case *Of;
  Role Is;
  const Site *Where;
  /// For a creation.
  const OverrunBuffer *Buffer = nullptr;
};

/// Not thread-safe.
class Sites {
public:
  explicit Sites(const std::vector<Case> &Cases);

  /// For a call of \p Callee with this stack.
  std::vector<Hit> match(const Function &Callee,
                         std::span<const uintptr_t> Returns);

private:
  std::array<std::vector<Hit>, ApiCount> ByFunction;
  SourceLines Lines;
};

} // namespace ocltidy::verify

#endif
