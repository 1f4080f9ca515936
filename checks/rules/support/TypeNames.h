// Writes names and sizes so that they compile at a given place.

#ifndef OPENCL_TIDY_CHECKS_RULES_SUPPORT_TYPENAMES_H
#define OPENCL_TIDY_CHECKS_RULES_SUPPORT_TYPENAMES_H

#include "checks/rules/support/Blame.h"

namespace ocltidy::rules {

/// Whether \p Place is a variable or a member of one, which ir::spell writes
/// just as the program does.
bool isPlainName(const ir::Node &Place);

/// `sizeof(...)` for \p Element, as the function of \p Place can write it;
/// empty if it cannot. \p Pointer, if given, may point to such elements.
std::string sizeOfText(const ir::Type &Element, bool IsKernelType,
                       const Site &Place, const Operand &Pointer);

} // namespace ocltidy::rules

#endif
