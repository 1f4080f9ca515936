// Describes the host memory that an argument points to.

#ifndef OPENCL_TIDY_CHECKS_MODELS_HOSTMEMORY_H
#define OPENCL_TIDY_CHECKS_MODELS_HOSTMEMORY_H

#include "checks/eval/Evaluator.h"
#include "checks/models/Knowledge.h"

namespace ocltidy::models {

HostData describeHost(eval::Evaluator &Eval, const Operand &Pointer);

/// The entries from \p List to the end of its memory; 0 if unknown.
int64_t countEntries(eval::Evaluator &Eval, const Operand &List,
                     int64_t EntrySize);

/// \p Ty without its array dimensions; null for `void` and what has no size.
const ir::Type *innermost(const ir::Type *Ty);

} // namespace ocltidy::models

#endif
