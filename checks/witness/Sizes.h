// Settles how large each memory is in the two runs, and observes the results.

#ifndef OPENCL_TIDY_CHECKS_WITNESS_SIZES_H
#define OPENCL_TIDY_CHECKS_WITNESS_SIZES_H

#include "checks/witness/Run.h"

namespace ocltidy::witness {

constexpr llvm::StringLiteral TooLarge =
    "the program's memory is too large to replay";

/// The flagged run keeps the program's sizes and gets guards where it overruns
/// them; the control's sizes follow its fix. Ends both runs.
void settleSizes(Run &Flagged, Run &Control);

} // namespace ocltidy::witness

#endif
