// Takes each intercepted call to the findings that are about it, and through
// the sanitizer.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_LAYER_TRACER_H
#define OPENCL_TIDY_RUNTIME_VERIFY_LAYER_TRACER_H

#include "runtime-verify/layer/Sanitizer.h"

namespace ocltidy::verify {

class Tracer {
public:
  /// Null unless `opencl-verify run` started this process or an ancestor.
  static Tracer *active();

  /// Makes the call, unless it is to fail, and leaves its result in it.
  void trace(Call &C);
  void noteLayer() { Shared.header().WasLayer = true; }
  /// The program has got hold of functions that the layer does not see.
  void noteExtension() { Checks.noteExtension(); }

private:
  explicit Tracer(const Board &Shared);

  bool inject(Call &C, std::span<const Hit> Hits);
  void noteProgress(const Call &C);

  Board Shared;
  const std::vector<Case> Cases;
  Stacks Places;
  Sanitizer Checks;
};

} // namespace ocltidy::verify

#endif
