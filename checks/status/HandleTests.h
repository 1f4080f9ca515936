// Tells whether the program may test a handle for null, which is as good as
// testing the status of the call that made it.

#ifndef OPENCL_TIDY_CHECKS_STATUS_HANDLETESTS_H
#define OPENCL_TIDY_CHECKS_STATUS_HANDLETESTS_H

#include "checks/program/Program.h"
#include <map>

namespace ocltidy::status {

class HandleTests {
public:
  explicit HandleTests(const program::Program &Code) : Code(Code) {}

  /// Whether a handle that \p In stores in \p Place is tested, or goes where a
  /// test cannot be ruled out.
  bool mayBeTested(const program::FunctionInfo &In, const ir::Node &Place);

private:
  const llvm::StringSet<> &testedIn(const program::FunctionInfo &In,
                                    unsigned Depth);

  const program::Program &Code;
  std::map<const program::FunctionInfo *, llvm::StringSet<>> Tested;
  /// The fields and globals that any function tests.
  std::optional<llvm::StringSet<>> Anywhere;
};

} // namespace ocltidy::status

#endif
