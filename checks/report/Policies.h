// Tells which configuration applies where, in a program whose files differ.

#ifndef OPENCL_TIDY_CHECKS_REPORT_POLICIES_H
#define OPENCL_TIDY_CHECKS_REPORT_POLICIES_H

#include "checks/report/Analyze.h"
#include "llvm/ADT/DenseSet.h"

namespace ocltidy::report {

class Policies {
public:
  explicit Policies(llvm::ArrayRef<Source> Sources);

  /// A header goes with the first file that uses it.
  const Policy &at(const Position &Place) const;
  /// One for each way in which the rules judge a trace.
  llvm::ArrayRef<const Options *> judges() const { return Judges; }
  bool isOnAnywhere(llvm::StringRef Check) const {
    return Checks.contains(Check);
  }

private:
  const Policy &Own;
  llvm::DenseMap<llvm::StringRef, const Policy *> ByFile;
  std::vector<const Options *> Judges;
  llvm::DenseSet<llvm::StringRef> Checks;
};

/// What any of the files says about wrappers and kernels holds for all.
binding::Settings mergeSettings(llvm::ArrayRef<Source> Sources);

} // namespace ocltidy::report

#endif
