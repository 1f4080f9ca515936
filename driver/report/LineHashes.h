// SARIF's primaryLocationLineHash, by which GitHub follows an alert. Its upload
// action computes the same, and complains of any other value.

#ifndef OPENCL_TIDY_DRIVER_REPORT_LINEHASHES_H
#define OPENCL_TIDY_DRIVER_REPORT_LINEHASHES_H

#include "checks/rules/Diagnostic.h"
#include "driver/support/Sources.h"

namespace ocltidy::driver {

class LineHashes {
public:
  explicit LineHashes(Sources &Files) : Files(Files) {}

  /// Empty if the file has no such line.
  std::string of(const Position &At);

private:
  Sources &Files;
  llvm::StringMap<std::vector<uint64_t>> ByFile;
};

} // namespace ocltidy::driver

#endif
