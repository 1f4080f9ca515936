// clang-tidy's NOLINT comments, read from the text of a file.

#ifndef OPENCL_TIDY_DRIVER_RUN_NOLINT_H
#define OPENCL_TIDY_DRIVER_RUN_NOLINT_H

#include "driver/report/Results.h"
#include "driver/support/Globs.h"
#include "driver/support/Sources.h"

namespace ocltidy::driver {

class NoLintComments {
public:
  explicit NoLintComments(llvm::StringRef Text);

  bool suppress(llvm::StringRef Check, size_t Offset) const;

  /// The lines of the NOLINTBEGINs and NOLINTENDs that have no partner.
  llvm::ArrayRef<unsigned> unmatched() const { return Unmatched; }

private:
  struct Range {
    size_t Begin;
    size_t End;
    std::vector<Glob> Checks;
  };

  std::vector<Range> Ranges;
  std::vector<unsigned> Unmatched;
};

/// Removes the findings that a comment suppresses, and counts them.
void applyNoLint(Results &Run, Sources &Files);

} // namespace ocltidy::driver

#endif
