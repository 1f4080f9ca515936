// The phrases that messages share.

#ifndef OPENCL_TIDY_CHECKS_RULES_SUPPORT_WORDING_H
#define OPENCL_TIDY_CHECKS_RULES_SUPPORT_WORDING_H

#include "checks/trace/Trace.h"
#include "llvm/Support/FormatVariadic.h"

namespace ocltidy::rules {

template <typename... Ts> std::string say(const char *Pattern, Ts &&...Args) {
  return llvm::formatv(Pattern, std::forward<Ts>(Args)...).str();
}

/// `12`, `'n + 1'`, or `'n' (12)` for a constant with a name.
std::string amount(symbolic::Quantity Q);
/// `12 bytes`, `'4 * n' bytes`.
std::string bytes(symbolic::Quantity Q);
std::string bytes(uint64_t Count);
/// `'n' elements of 'float'`.
std::string elements(symbolic::Quantity Count, const ir::Type &Element);
/// `'prefix'`, or `the buffer` for an object without a name.
std::string nameOf(const trace::Event &Creation);
std::string nameOf(const eval::Object &Subject);
/// `kernel 'scale'` for a launch, else `'clEnqueueReadBuffer'`.
std::string commandOf(const trace::Event &Call);
/// `parameter 'gain' of kernel 'scale'`, for a call that sets it.
std::string parameterOf(const trace::Event &SetArg);

} // namespace ocltidy::rules

#endif
