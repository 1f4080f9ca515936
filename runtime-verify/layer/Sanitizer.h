// Makes a call under guards, with each check at its moment.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_LAYER_SANITIZER_H
#define OPENCL_TIDY_RUNTIME_VERIFY_LAYER_SANITIZER_H

#include "runtime-verify/layer/guards/Padding.h"
#include "runtime-verify/layer/sanitizer/Crashes.h"
#include "runtime-verify/layer/sanitizer/Ordering.h"
#include "runtime-verify/layer/sanitizer/Piles.h"

#include <functional>

namespace ocltidy::verify {

class Sanitizer {
public:
  explicit Sanitizer(GuardKind Kind) : Buffers(Known, Watcher, Kind) {
    catchCrashes(Watcher);
  }

  /// Calls \p Judge once the call is made, unless it has a handle that only the
  /// program itself may pass on.
  void invoke(Call &C, const std::function<void()> &Judge);
  void noteExtension() { Known.UsesExtensions = true; }

private:
  bool invokeRoutine(Call &C);
  bool invokeChecked(Call &C);
  void noteSuccess(const Call &C);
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
