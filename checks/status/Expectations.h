// Recognises a call that the program means to fail, as a test of a driver does.

#ifndef OPENCL_TIDY_CHECKS_STATUS_EXPECTATIONS_H
#define OPENCL_TIDY_CHECKS_STATUS_EXPECTATIONS_H

#include "checks/program/Program.h"

namespace ocltidy::status {

/// Whether \p In compares the status of \p Call with the code of a refusal
/// before anything else, and never with success.
bool demandsRefusal(const program::Program &Code,
                    const program::FunctionInfo &In, const ir::Node &Call);

} // namespace ocltidy::status

#endif
