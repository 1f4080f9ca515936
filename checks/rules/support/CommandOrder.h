// Walks a trace, and keeps the commands that may still be running and what
// orders them. Any call that may wait or order, on any path, is taken to do so.

#ifndef OPENCL_TIDY_CHECKS_RULES_SUPPORT_COMMANDORDER_H
#define OPENCL_TIDY_CHECKS_RULES_SUPPORT_COMMANDORDER_H

#include "checks/rules/Violation.h"
#include <bitset>

namespace ocltidy::rules {

class CommandOrder {
public:
  /// Older commands are taken to have ended, which keeps the work linear.
  static constexpr size_t MaxPending = 64;
  using Commands = std::bitset<MaxPending>;

  struct Command {
    const Event *Call = nullptr;
    /// Those that end before it starts.
    Commands After;
    bool IsFlushed = false;
    /// It waits for an event that the host may set at any time.
    bool MayBeHeld = false;
    /// A user event that it surely waits for, and that has not been set.
    const Event *HeldBy = nullptr;
  };

  /// Whether a look at an event's status can be the wait for it.
  enum class Polling : uint8_t { Waits, DoesNotWait };
  CommandOrder(const Trace &Seen, Polling Polls) : Seen(Seen), Polls(Polls) {}

  /// Calls \p Visit for each call of the trace, with the state before it.
  void walk(llvm::function_ref<void(const Event &)> Visit);

  /// The command of \p Call, or null if it may have ended.
  const Command *findPending(const Event *Call) const;
  /// The pending commands that nothing puts before \p Call.
  llvm::SmallVector<const Command *> unorderedWith(const Event &Call) const;
  /// The user event, not yet set, that \p Call surely waits for; or null.
  const Event *findGate(const Event &Call) const;

private:
  Commands select(llvm::function_ref<bool(const Command &)> Test) const;
  Commands withPredecessors(Commands Some) const;
  Commands predecessorsOf(const Event &Call) const;
  bool isUnset(const Event *UserEvent, const Event &Now) const;
  void pass(const Gap &Unseen);
  void apply(const Event &Call);
  void add(const Event &Call);

  const Trace &Seen;
  const Polling Polls;
  std::array<Command, MaxPending> Slots;
  Commands Pending;
  size_t Enqueued = 0;
  llvm::SmallPtrSet<const Event *, 4> UnsetUserEvents;
};

/// Whether the host goes on only when \p Call, or what it waits for, has ended.
bool surelyBlocks(const Event &Call);
/// The properties of the queue that \p Command is enqueued on, if known.
std::optional<int64_t> queuePropertiesOf(const Event &Command);

} // namespace ocltidy::rules

#endif
