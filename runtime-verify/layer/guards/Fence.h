// Memory of this process between pages that no access may touch. A CPU device
// works on it in place, so a launch costs nothing extra.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_LAYER_GUARDS_FENCE_H
#define OPENCL_TIDY_RUNTIME_VERIFY_LAYER_GUARDS_FENCE_H

#include "runtime-verify/layer/guards/Stray.h"

#include <array>
#include <atomic>

namespace ocltidy::verify {

class Fence {
public:
  /// The room that \p Size bytes need, with \p Reach bytes of guard after them.
  static size_t roomFor(size_t Size, size_t Reach);
  /// Whether another one would leave the process enough mappings.
  static bool isAffordable();
  /// For a handler of SIGSEGV: whether \p Address is some fence's. The access
  /// is then noted, and can be repeated.
  static bool absorb(const char *Address, bool Reads, bool Writes);

  Fence(std::span<char> Room, size_t Size);
  Fence(const Fence &) = delete;
  /// Leaves all of the room accessible.
  ~Fence();

  std::span<char> data() const { return Data; }
  /// What has strayed before and after the data since the last look.
  Strays inspect();

  /// Makes the next access to the data show too.
  void watchFirstAccess();
  /// Ends that, and tells whether the access was a read.
  bool wasFirstAccessARead();

private:
  /// The pages on one side, and the bytes that fill the data's page up to them.
  struct Side {
    std::span<char> Pages, Slack;
    /// The first address that was touched, and the first that was written.
    std::atomic<const char *> Touched, Written;
  };
  enum class Watch : uint8_t { Off, On, SawRead };

  bool absorbOwn(const char *Address, bool Reads, bool Writes);
  std::span<char> innerPages() const;
  Stray inspect(Side &One, bool IsAfter);

  std::span<char> Data;
  std::array<Side, 2> Sides{};
  std::atomic<Watch> FirstAccess = Watch::Off;
};

} // namespace ocltidy::verify

#endif
