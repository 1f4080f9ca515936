// Writes a plan as a stand-alone C program.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_REPORT_REPRODUCER_H
#define OPENCL_TIDY_RUNTIME_VERIFY_REPORT_REPRODUCER_H

#include "runtime-verify/format/FindingsFile.h"
#include "runtime-verify/plan/Plan.h"

#include <string>

namespace ocltidy::verify {

/// Writes `NUMBER-CHECK.c` into \p Directory, which it creates. Throws
/// InputError if it cannot.
void writeReproducer(const std::string &Directory, size_t Number,
                     const FindingHeader &Header, const Plan &Calls);

} // namespace ocltidy::verify

#endif
