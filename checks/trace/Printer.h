// Prints a trace, one call or hazard to a line.

#ifndef OPENCL_TIDY_CHECKS_TRACE_PRINTER_H
#define OPENCL_TIDY_CHECKS_TRACE_PRINTER_H

#include "checks/trace/Trace.h"
#include "llvm/Support/raw_ostream.h"

namespace ocltidy::trace {

void print(llvm::raw_ostream &OS, const Trace &Seen);

} // namespace ocltidy::trace

#endif
