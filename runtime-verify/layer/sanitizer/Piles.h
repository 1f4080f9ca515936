// Finds objects that pile up. An array of them looks the same from the calls,
// so what counts is whether the program still has their handles.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_LAYER_SANITIZER_PILES_H
#define OPENCL_TIDY_RUNTIME_VERIFY_LAYER_SANITIZER_PILES_H

#include "runtime-verify/layer/shadow/Objects.h"

#include <set>
#include <thread>

namespace ocltidy::verify {

/// Needs the lock of the objects.
class Piles {
public:
  void noteMade(const Object &Made);
  /// For the last release.
  void noteReleased(const Object &Gone);

private:
  /// The objects from one place that have not been released.
  struct Pile {
    /// With the thread that made each.
    std::map<Word, std::thread::id> Held;
    size_t NextSearch = 4;
    std::set<Word> Lost;
    JournalEntry *Reported = nullptr;
    int64_t Counted = 0;
  };

  void search(Pile &From, const Object &Newest);

  std::unordered_map<const Stack *, Pile> ByPlace;
  unsigned Searches = 0;
};

} // namespace ocltidy::verify

#endif
