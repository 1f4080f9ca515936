// LLVM's archives call arc4random, which glibc has only since 2.36. With a
// definition of its own, opencl-tidy also runs on 2.35.

#include <cstdint>
#include <cstdlib>
#include <unistd.h>

// NOLINTNEXTLINE(readability-identifier-naming,bugprone-reserved-identifier)
extern "C" [[gnu::visibility("hidden")]] uint32_t __wrap_arc4random() {
  uint32_t Number = 0;
  if (getentropy(&Number, sizeof Number) != 0)
    std::abort();
  return Number;
}
