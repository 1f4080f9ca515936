// Turns what the layer saw into a verdict, once the program has ended.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_TRACE_CONCLUSION_H
#define OPENCL_TIDY_RUNTIME_VERIFY_TRACE_CONCLUSION_H

#include "runtime-verify/trace/Board.h"
#include "runtime-verify/trace/Program.h"

namespace ocltidy::verify {

Verdict conclude(const Watch &Plan, const Sighting &Seen,
                 const Board::Header &Run, const ProgramEnd &End);

} // namespace ocltidy::verify

#endif
