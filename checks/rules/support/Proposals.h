// The edits that rules propose. Each function does nothing where the text
// cannot be edited, or where what it would write cannot be named.

#ifndef OPENCL_TIDY_CHECKS_RULES_SUPPORT_PROPOSALS_H
#define OPENCL_TIDY_CHECKS_RULES_SUPPORT_PROPOSALS_H

#include "checks/rules/Violation.h"

namespace ocltidy::rules {

/// \p Count, an operand of the violation's call, counts elements of \p Element.
Violation &proposeFactor(Violation &To, const Operand &Count,
                         const ir::Type &Element, bool IsKernelType);
/// \p SizeOf should have been that of \p Element.
Violation &proposeSizeOf(Violation &To, const Site *SizeOf,
                         const ir::Type &Element, bool IsKernelType);
/// The wrong value is a product with one sizeof too many, of \p Bytes.
Violation &proposeWithoutFactor(Violation &To, int64_t Bytes);
/// The size of \p Call should be that of its variable, if that is \p Wanted.
void proposeOwnSize(Violation &To, const Event &Call, int64_t Wanted);
/// The literal that \p SetArg passes should have the type \p Wanted.
void proposeLiteral(Violation &To, const Event &SetArg, const ir::Type &Wanted);
/// \p SetArg should pass the address of its handle.
void proposeAddress(Violation &To, const Event &SetArg);
void proposeString(Violation &To, llvm::StringRef Text);

} // namespace ocltidy::rules

#endif
