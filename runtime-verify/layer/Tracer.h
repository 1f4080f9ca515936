// Takes each intercepted call through the parts of the layer.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_LAYER_TRACER_H
#define OPENCL_TIDY_RUNTIME_VERIFY_LAYER_TRACER_H

#include "runtime-verify/layer/Guards.h"
#include "runtime-verify/layer/Lifetimes.h"

#include <bitset>

namespace ocltidy::verify {

class Tracer {
public:
  /// Null unless `opencl-verify run` started this process or an ancestor.
  static Tracer *active();

  /// Other calls go straight to the driver.
  bool wants(Api Id) const { return Wanted[static_cast<size_t>(Id)]; }
  /// Makes the call, unless it is to fail, and leaves its result in it.
  void trace(Call &C);

private:
  explicit Tracer(const Board &Shared);

  bool inject(Call &C, std::span<const Hit> Hits);
  void noteProgress(const Call &C);
  void invoke(Call &C, std::span<const Hit> Hits);

  Board Shared;
  const std::vector<Case> Cases;
  std::bitset<ApiCount> Wanted;
  bool CountsReferences = false;
  Sites Places;
  Lifetimes Objects;
  Padding Buffers;
  Guards Launches{Buffers};
};

} // namespace ocltidy::verify

#endif
