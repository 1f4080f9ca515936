// The bytes that a step stores: its `data`, or numbers that count up.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_PLAN_PATTERN_H
#define OPENCL_TIDY_RUNTIME_VERIFY_PLAN_PATTERN_H

#include "runtime-verify/format/Step.h"

#include <cstdint>
#include <string>

namespace ocltidy::verify {

/// One period of the pattern, never empty. Counting stops once \p Size bytes
/// are covered.
std::string readPattern(Step &S, const ElementType &Type, uint64_t Size);

/// The pattern of a fill command, repeated or cut to the step's `pattern_size`.
std::string readFillPattern(Step &S, const ElementType &Type);

} // namespace ocltidy::verify

#endif
