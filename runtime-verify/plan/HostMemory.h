// Host memory and SVM, whose guards grow to cover each step's reach.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_PLAN_HOSTMEMORY_H
#define OPENCL_TIDY_RUNTIME_VERIFY_PLAN_HOSTMEMORY_H

#include "runtime-verify/format/Step.h"
#include "runtime-verify/plan/Emitter.h"
#include "runtime-verify/plan/ObjectTable.h"

#include <cstdint>
#include <vector>

namespace ocltidy::verify {

/// Enough to catch a driver that rounds a size up.
inline constexpr uint64_t MinimumGuard = 64;

/// A later step may reach further than any before it, so the calls that need an
/// allocation's capacity are emitted with a 0, and completed at the run's end.
class HostMemory {
public:
  HostMemory(Emitter &Calls, ObjectTable &Objects)
      : Calls(Calls), Objects(Objects) {}

  /// The object of a `host` or `svm` step.
  Object &define(Step &S, Object::Kind Is);
  /// A pointer into host memory, whose guard grows to cover \p Reach bytes.
  Argument pointer(Step &S, uint64_t Reach, Step::Key Key = "host");

  /// Argument \p Index of the last call is to be the capacity of \p Memory.
  void deferCapacity(const Object &Memory, size_t Index);
  /// Emits the call that lays the guard of \p Memory, however long it becomes.
  void layGuard(const Object &Memory);
  /// Gives host memory its final size, once every step's reach is known.
  void fillInSizes();

private:
  /// An argument that is to be an allocation's capacity less Less bytes.
  struct PendingSize {
    const Object *Memory;
    Emitter::ArgumentPlace Place;
    uint64_t Less;
  };

  Emitter &Calls;
  ObjectTable &Objects;
  std::vector<PendingSize> PendingSizes;
};

} // namespace ocltidy::verify

#endif
