// Joins the reports of several analyses.

#include "driver/report/Results.h"
#include "llvm/ADT/STLExtras.h"
#include <map>

using namespace llvm;

namespace ocltidy::driver {

/// Sorts \p Items, and keeps the first of those with the same \p Key.
template <typename T> static void sortUnique(std::vector<T> &Items, auto Key) {
  std::map<decltype(Key(Items.front())), T> ByKey;
  for (T &Item : Items)
    ByKey.try_emplace(Key(Item), std::move(Item));
  Items.clear();
  for (auto &Entry : ByKey)
    Items.push_back(std::move(Entry.second));
}

void Results::merge(Report Part) {
  for (Finding &F : Part.Findings)
    Findings.push_back({std::move(F)});
  Calls += Part.Calls;
  append_range(Kernels, Part.Kernels);
  append_range(Unfinished, Part.Unfinished);
  append_range(InferredWrappers, Part.InferredWrappers);
  Dump += Part.Dump;
}

void Results::finish() {
  sortUnique(Findings, [](const Finding &F) {
    return std::tuple(F.At, F.Check, F.Message);
  });
  // A name is unbound if any of its bindings is, so those come first.
  sort(Kernels, [](const KernelBinding &A, const KernelBinding &B) {
    return std::tie(B.WhyUnbound, A.At) < std::tie(A.WhyUnbound, B.At);
  });
  sortUnique(Kernels, [](const KernelBinding &K) {
    return std::pair(K.Name, K.Name.empty() ? K.At : Position());
  });
  sortUnique(Unfinished,
             [](const CutShort &C) { return std::pair(C.At, C.Function); });
  sortUnique(InferredWrappers, [](const std::string &Line) { return Line; });
}

size_t Results::failedFiles() const {
  return count_if(Failures, [](const Failure &F) { return !F.File.empty(); });
}

size_t Results::boundKernels() const {
  return count_if(Kernels, [](auto &K) { return K.WhyUnbound.empty(); });
}

} // namespace ocltidy::driver
