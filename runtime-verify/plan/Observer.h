// Brings data and guard bytes to the host, to be recorded.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_PLAN_OBSERVER_H
#define OPENCL_TIDY_RUNTIME_VERIFY_PLAN_OBSERVER_H

#include "runtime-verify/plan/CommandQueue.h"
#include "runtime-verify/plan/Emitter.h"
#include "runtime-verify/plan/ObjectTable.h"

#include <cstdint>
#include <string>

namespace ocltidy::verify {

class Observer {
public:
  Observer(Emitter &Calls, CommandQueue &Queue) : Calls(Calls), Queue(Queue) {}

  /// Counts \p Size bytes towards the limit. Throws InputError.
  void account(uint64_t Size);
  /// Records \p Size bytes of \p Memory from \p Offset on.
  void recordData(const Object &Memory, uint64_t Offset, uint64_t Size,
                  const std::string &Label, const ElementType &Type);
  /// Records the guard of each object that has one.
  void recordGuards(const ObjectTable &Objects);
  /// A copy on the host of these bytes of \p Buffer.
  Slot readBuffer(Slot Buffer, uint64_t Offset, uint64_t Size);

private:
  /// Where the host can read \p Size bytes of \p Memory from \p Offset on.
  Argument fetch(const Object &Memory, uint64_t Offset, uint64_t Size);

  Emitter &Calls;
  CommandQueue &Queue;
  uint64_t Observed = 0;
};

} // namespace ocltidy::verify

#endif
