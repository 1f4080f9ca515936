// Tells from where the program makes a call.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_LAYER_STACKS_H
#define OPENCL_TIDY_RUNTIME_VERIFY_LAYER_STACKS_H

#include "runtime-verify/layer/Sites.h"

#include <mutex>
#include <unordered_map>

namespace ocltidy::verify {

/// One way to get to a call. It lives as long as the process.
struct Stack {
  /// Null where the stack ends elsewhere than in an OpenCL call.
  const Function *Callee = nullptr;
  /// Innermost first.
  std::span<const uintptr_t> Returns;
  /// The findings that are about it.
  std::vector<Hit> Hits;
  /// Counted only until the place is no longer new.
  mutable std::atomic<uint64_t> Calls = 0;
};

/// Fills \p Returns with this thread's stack, and allocates nothing.
std::span<const uintptr_t> unwind(std::span<uintptr_t> Returns);

class Stacks {
public:
  explicit Stacks(const std::vector<Case> &Cases) : Findings(Cases) {}

  /// For the call that this thread is in.
  const Stack &current(const Function &Callee);

private:
  /// Unwinding costs a good part of a small launch. A stack that was seen
  /// before is known by its return addresses, which are still in their slots.
  struct Unwound {
    std::vector<uintptr_t> Returns;
    std::vector<const uintptr_t *> Slots;
    uintptr_t Key = 0;
    const Stack *Is = nullptr;

    bool isCurrent() const;
  };

  static Unwound unwindWithSlots();

  std::mutex Lock;
  Sites Findings;
  std::map<std::pair<Api, std::vector<uintptr_t>>, Stack> All;
  /// A key is the address of the innermost frame, plus the function's number.
  /// Entries stay, as threads point to them without the lock.
  std::map<std::pair<uintptr_t, const Stack *>, Unwound> Placed;
  std::unordered_multimap<uintptr_t, const Unwound *> Recent;
};

} // namespace ocltidy::verify

#endif
