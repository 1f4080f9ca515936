// Catches the faults on guard pages, and reports what leads to a crash.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_LAYER_SANITIZER_CRASHES_H
#define OPENCL_TIDY_RUNTIME_VERIFY_LAYER_SANITIZER_CRASHES_H

#include "runtime-verify/layer/guards/Guards.h"

namespace ocltidy::verify {

/// Puts the handlers in front of any others, which get what is no guard's.
void catchCrashes(Guards &Watcher);

/// While it lives, this thread is in the call.
class OpenCall {
public:
  explicit OpenCall(const Stack &At);
  OpenCall(const OpenCall &) = delete;
  ~OpenCall();

private:
  const Stack *Outer;
};

} // namespace ocltidy::verify

#endif
