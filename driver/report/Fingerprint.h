// What identifies a finding while the code around it changes.

#ifndef OPENCL_TIDY_DRIVER_REPORT_FINGERPRINT_H
#define OPENCL_TIDY_DRIVER_REPORT_FINGERPRINT_H

#include "driver/report/Results.h"
#include "driver/support/Sources.h"

namespace ocltidy::driver {

/// Baselines store these, so their computation is part of that format.
struct Anchor {
  /// The start of the flagged line, with each run of white space as one space.
  std::string Code;
  /// A hash of the lines before and after, which tells equal lines apart.
  std::string Context;
};

Anchor anchorAt(llvm::StringRef Text, size_t Offset);

/// Equal for findings that differ only in their line number and spacing.
std::string identity(llvm::StringRef File, llvm::StringRef Check,
                     llvm::StringRef Code);

/// Gives each finding a Fingerprint of its own.
void assignFingerprints(Results &Run, Sources &Files);

} // namespace ocltidy::driver

#endif
