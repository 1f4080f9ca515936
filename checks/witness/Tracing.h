// Tells a tracer of the real program which calls a finding is about.

#ifndef OPENCL_TIDY_CHECKS_WITNESS_TRACING_H
#define OPENCL_TIDY_CHECKS_WITNESS_TRACING_H

#include "checks/witness/Run.h"

namespace ocltidy::witness {

/// The `trace` key of the witness whose settled flagged run is \p Flagged.
llvm::json::Object describeCalls(const Run &Flagged);

} // namespace ocltidy::witness

#endif
