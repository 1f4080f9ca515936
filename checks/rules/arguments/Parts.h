// The parts of opencl-invalid-argument.

#ifndef OPENCL_TIDY_CHECKS_RULES_ARGUMENTS_PARTS_H
#define OPENCL_TIDY_CHECKS_RULES_ARGUMENTS_PARTS_H

#include "checks/rules/Rule.h"
#include "checks/rules/support/Refusal.h"

namespace ocltidy::rules {

/// The rows of spec/Requirements.h.
void checkRequirements(Context &Check, const Event &Call);
/// Constants of the wrong family, and property lists.
void checkConstants(Context &Check, const Event &Call);
/// Copies, sub-buffers and images.
void checkMemoryObjects(Context &Check, const Event &Call);
/// What a kernel's source demands of its arguments and its work-groups.
void checkKernelDemands(Context &Check, const Event &Call);

/// What \p Call is given for the C function's parameter \p Name, or for the
/// member of an image's description that has it.
const Operand &operandNamed(const Event &Call, llvm::StringRef Name);

/// One call gets one finding, and none if its sizes have one already.
inline Violation &refuse(Context &Check, const Event &Call,
                         const Operand &Given, const Refusal &Why) {
  return Check.report(Call, blame(Given), Why).explainedBy(&Call);
}

} // namespace ocltidy::rules

#endif
