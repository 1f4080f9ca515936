// Finds the lines of the statement around a line. Compilers differ in which of
// them they give to a call.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_TRACE_STATEMENT_H
#define OPENCL_TIDY_RUNTIME_VERIFY_TRACE_STATEMENT_H

#include "runtime-verify/format/Watch.h"

#include <map>

namespace ocltidy::verify {

class Statements {
public:
  /// Leaves \p Span alone if its file cannot be read.
  void widen(SourceSpan &Span);

private:
  /// For each line of a file, whether its statement goes on in the next.
  std::map<std::string, std::vector<bool>> Continues;
};

} // namespace ocltidy::verify

#endif
