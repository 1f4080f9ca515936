// What a kernel's declaration demands of its work-groups.

#ifndef OPENCL_TIDY_CHECKS_FRONTEND_GROUPNEEDS_H
#define OPENCL_TIDY_CHECKS_FRONTEND_GROUPNEEDS_H

#include "checks/frontend/Uncertainty.h"

namespace ocltidy::frontend {

/// Sets RequiredGroup and LocalBytes, unless an unknown macro could change
/// them.
void noteGroupNeeds(const clang::FunctionDecl &Kernel,
                    const Uncertainty &Unknowns, ir::Module &Out,
                    ir::Function &Result);

} // namespace ocltidy::frontend

#endif
