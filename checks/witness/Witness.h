// Turns what a check found into a witness for opencl-verify.

#ifndef OPENCL_TIDY_CHECKS_WITNESS_WITNESS_H
#define OPENCL_TIDY_CHECKS_WITNESS_WITNESS_H

#include "checks/rules/Violation.h"

namespace ocltidy::witness {

/// The witness as JSON. \p Seen holds the violation's calls. For a lost status
/// it need not, and then every operand is a stand-in.
std::string buildWitness(const rules::Violation &Found,
                         const trace::Trace &Seen);

/// The call in \p Seen whose status \p Loss is, or null.
const trace::Event *findCall(const status::LostStatus &Loss,
                             const trace::Trace &Seen);

} // namespace ocltidy::witness

#endif
