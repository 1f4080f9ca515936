// Tells which findings a call belongs to, by its stack.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_LAYER_SITES_H
#define OPENCL_TIDY_RUNTIME_VERIFY_LAYER_SITES_H

#include "runtime-verify/layer/Call.h"
#include "runtime-verify/layer/SourceLines.h"
#include "runtime-verify/trace/Board.h"

#include <mutex>
#include <unordered_map>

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

class Sites {
public:
  explicit Sites(const std::vector<Case> &Cases);

  bool watches(Api Id) const {
    return !ByFunction[static_cast<size_t>(Id)].empty();
  }
  /// For the call that this thread is in.
  std::vector<Hit> match(const Function &Callee);

private:
  /// Unwinding costs a good part of a small launch. A stack that was seen
  /// before is known by its return addresses, which are still in their slots.
  struct KnownStack {
    Api Callee;
    std::vector<uintptr_t> Returns;
    std::vector<const uintptr_t *> Slots;
    std::vector<Hit> Hits;

    bool isCurrent() const;
  };

  static KnownStack unwind(Api Callee);
  std::vector<Hit> hitsOf(const Function &Callee, const KnownStack &Stack);

  std::array<std::vector<Hit>, ApiCount> ByFunction;
  std::mutex Lock;
  SourceLines Lines;
  /// By the address of the innermost frame.
  std::unordered_multimap<const void *, KnownStack> Known;
};

} // namespace ocltidy::verify

#endif
