// Counts the references that the program holds, for findings about lifetimes.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_LAYER_LIFETIMES_H
#define OPENCL_TIDY_RUNTIME_VERIFY_LAYER_LIFETIMES_H

#include "runtime-verify/layer/Sites.h"

namespace ocltidy::verify {

class Lifetimes {
public:
  /// Before the driver sees \p C: a dangling handle may crash it, and a
  /// released one may be given to another thread at once.
  void before(const Call &C, std::span<const Hit> Hits);
  void after(const Call &C, std::span<const Hit> Hits);

private:
  struct Object {
    uint64_t References = 1;
    /// The cases that say it leaks, and that a release of it is one too many.
    std::vector<const Case *> Leaks;
    std::vector<const Case *> Releases;
  };

  void checkUse(Word Handle, const Call &C, std::span<const Hit> Hits);
  void release(Object &Released, const Call &C, std::span<const Hit> Hits);
  void create(Word Handle, std::span<const Hit> Hits);

  std::mutex Lock;
  /// An object stays after its last release, until its address is used again.
  std::unordered_map<Word, Object> Objects;
};

} // namespace ocltidy::verify

#endif
