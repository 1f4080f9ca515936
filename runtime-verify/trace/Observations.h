// Turns the journal of a run into findings at source lines.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_TRACE_OBSERVATIONS_H
#define OPENCL_TIDY_RUNTIME_VERIFY_TRACE_OBSERVATIONS_H

#include "runtime-verify/format/Observation.h"
#include "runtime-verify/trace/Journal.h"
#include "runtime-verify/trace/Program.h"

namespace ocltidy::verify {

/// One for each place and check, in the order of their first appearance,
/// without those that findings have foretold.
std::vector<Observation> readJournal(Journal &Written,
                                     const std::string &Program,
                                     const ProgramEnd &End);

} // namespace ocltidy::verify

#endif
