// Tells which of the process's files holds an address.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_LAYER_MODULES_H
#define OPENCL_TIDY_RUNTIME_VERIFY_LAYER_MODULES_H

#include "runtime-verify/trace/SourceLines.h"

#include <optional>

namespace ocltidy::verify {

/// The call before \p Return; empty if it is the layer's or the loader's own.
/// Allocates nothing.
std::optional<CodeAddress> findCaller(uintptr_t Return);

} // namespace ocltidy::verify

#endif
