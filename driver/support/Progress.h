// A line on a terminal that counts finished work, and then goes away.

#ifndef OPENCL_TIDY_DRIVER_SUPPORT_PROGRESS_H
#define OPENCL_TIDY_DRIVER_SUPPORT_PROGRESS_H

#include "llvm/ADT/StringRef.h"

namespace ocltidy::driver {

class ProgressLine {
public:
  /// Shows nothing unless standard error is a terminal.
  ProgressLine(llvm::StringRef Activity, size_t Total);
  ProgressLine(const ProgressLine &) = delete;
  ProgressLine &operator=(const ProgressLine &) = delete;
  ~ProgressLine();

  void show(size_t Done) const;

private:
  llvm::StringRef Activity;
  size_t Total;
  bool Visible;
};

} // namespace ocltidy::driver

#endif
