// Finds commands that touch the same bytes, one writing, with nothing to order
// them.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_LAYER_SANITIZER_ORDERING_H
#define OPENCL_TIDY_RUNTIME_VERIFY_LAYER_SANITIZER_ORDERING_H

#include "runtime-verify/layer/shadow/Ranges.h"

#include <bitset>

namespace ocltidy::verify {

class Ordering {
public:
  explicit Ordering(Objects &Known) : Known(Known) {}

  /// For each call that has succeeded, after its results have been added.
  void observe(const Call &C);

private:
  /// Older commands are taken to have ended.
  static constexpr size_t MostPending = 64;
  using Commands = std::bitset<MostPending>;

  struct Command {
    const Stack *At = nullptr;
    std::string Name;
    ObjectRef Queue, Event;
    std::vector<Touch> Touches;
    /// Those that end before it starts.
    Commands After;
    bool IsBarrier = false;
    /// It waits for an event that the host may set at any time.
    bool MayBeHeld = false;
  };

  template <typename Test> Commands withPredecessors(Test IsChosen) const;
  Command describe(const Call &C, const ObjectRef &Queue) const;
  void compare(const Command &Earlier, const Command &Later) const;
  void enqueue(const Call &C, const ObjectRef &Queue);

  Objects &Known;
  std::array<Command, MostPending> Slots;
  Commands Pending;
  size_t Enqueued = 0;
};

} // namespace ocltidy::verify

#endif
