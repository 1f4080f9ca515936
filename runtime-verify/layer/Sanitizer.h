// Makes a call under guards, with each check at its moment.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_LAYER_SANITIZER_H
#define OPENCL_TIDY_RUNTIME_VERIFY_LAYER_SANITIZER_H

#include "runtime-verify/layer/guards/Padding.h"
#include "runtime-verify/layer/sanitizer/Ordering.h"
#include "runtime-verify/layer/sanitizer/Piles.h"

namespace ocltidy::verify {

class Sanitizer {
public:
  explicit Sanitizer(GuardKind Kind) : Buffers(Known, Watcher, Kind) {}

  /// Returns whether the call's handles are sound; if not, only the program's
  /// own call may pass them on.
  bool invoke(Call &C);
  /// Judges the outcome.
  void conclude(const Call &C, bool IsSound);
  void noteExtension() { Known.UsesExtensions = true; }

private:
  void launch(Call &C, const ObjectRef &Kernel);
  void wait(Call &C);
  void release(Call &C);
  void query(Call &C);
  void addResults(const Call &C, GuardedRef Guarded = nullptr,
                  cl_event Timed = nullptr);

  Objects Known;
  Guards Watcher;
  Padding Buffers;
  Ordering Commands{Known};
  Piles Leaks;
};

} // namespace ocltidy::verify

#endif
