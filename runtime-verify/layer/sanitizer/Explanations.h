// Says why the driver has refused a call.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_LAYER_SANITIZER_EXPLANATIONS_H
#define OPENCL_TIDY_RUNTIME_VERIFY_LAYER_SANITIZER_EXPLANATIONS_H

#include "runtime-verify/layer/shadow/Objects.h"

namespace ocltidy::verify {

struct Explanation {
  const char *Check = nullptr;
  std::string Reason;
  /// The creation of the object that it is about.
  const Stack *Creation = nullptr;
};

/// Has no Check unless \p C is a query whose answer does not fit.
Explanation explainShortQuery(const Call &C);
/// Always has a Check, but may have no Reason.
Explanation explainRefusal(const Call &C, Objects &Known);

} // namespace ocltidy::verify

#endif
