// Tells whether the program may test a handle for null, which is as good as
// testing the status of the call that made it.

#ifndef OPENCL_TIDY_CHECKS_ANALYSIS_HANDLETESTS_H
#define OPENCL_TIDY_CHECKS_ANALYSIS_HANDLETESTS_H

#include "checks/eval/Program.h"
#include <map>

namespace ocltidy::analysis {

class HandleTests {
public:
  explicit HandleTests(const eval::Program &Code) : Code(Code) {}

  /// Whether a handle that \p In stores in \p Place is tested, or goes where a
  /// test cannot be ruled out.
  bool mayBeTested(const eval::FunctionInfo &In, const ir::Node &Place);

private:
  const llvm::StringSet<> &testedIn(const eval::FunctionInfo &In,
                                    unsigned Depth);

  const eval::Program &Code;
  std::map<const eval::FunctionInfo *, llvm::StringSet<>> Tested;
  /// The fields and globals that any function tests.
  std::optional<llvm::StringSet<>> Anywhere;
};

} // namespace ocltidy::analysis

#endif
