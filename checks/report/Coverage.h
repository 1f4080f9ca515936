// Counts the arguments, launches and transfers that were checked, and says why
// the others were not.

#ifndef OPENCL_TIDY_CHECKS_REPORT_COVERAGE_H
#define OPENCL_TIDY_CHECKS_REPORT_COVERAGE_H

#include "checks/report/Report.h"
#include "checks/trace/Trace.h"

namespace ocltidy::report {

class Coverage {
public:
  void add(const trace::Trace &Seen);
  /// Also lists the calls in \p Judged that no trace has reached.
  std::vector<CheckedCall>
  take(const program::Program &Code,
       llvm::ArrayRef<const program::FunctionInfo *> Judged);

private:
  void add(const trace::Event &Call, CallKind Kind);

  /// By the call in the user's code, the OpenCL call, and the part.
  llvm::MapVector<std::tuple<const ir::Node *, const ir::Node *, unsigned>,
                  CheckedCall>
      Calls;
  /// The calls on the way to any of them.
  llvm::DenseSet<const ir::Node *> Reached;
  /// The functions that were seen to stand for a call of one kind.
  llvm::DenseMap<const program::FunctionInfo *, CallKind> Wrappers;
};

} // namespace ocltidy::report

#endif
