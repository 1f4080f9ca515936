// Turns what a check found into a witness for opencl-verify.

#ifndef OPENCL_TIDY_CHECKS_WITNESS_WITNESS_H
#define OPENCL_TIDY_CHECKS_WITNESS_WITNESS_H

#include "checks/rules/Violation.h"

namespace ocltidy::witness {

/// The witness as JSON. \p Own is the trace that holds the violation's calls;
/// for a lost status it is empty, and \p All may hold the call.
std::string buildWitness(const rules::Violation &Found, const trace::Trace &Own,
                         llvm::ArrayRef<trace::Trace> All);

} // namespace ocltidy::witness

#endif
