// Tells when the index of a kernel argument, though it is a number on the path
// at hand, may be one that the program never uses.

#ifndef OPENCL_TIDY_CHECKS_MODELS_COUNTERS_H
#define OPENCL_TIDY_CHECKS_MODELS_COUNTERS_H

#include "checks/eval/Evaluator.h"
#include "checks/models/Knowledge.h"

namespace ocltidy::models {

/// Whether \p Index counts the passes of a loop, and a test that the analysis
/// lost, on the way to \p Reached, picks those on which the call is made.
bool isChosenUnseen(const eval::Evaluator &Eval, const Operand &Index,
                    const Path &Reached);

} // namespace ocltidy::models

#endif
