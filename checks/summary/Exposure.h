// Tells which code that is not followed can get at a global.

#ifndef OPENCL_TIDY_CHECKS_SUMMARY_EXPOSURE_H
#define OPENCL_TIDY_CHECKS_SUMMARY_EXPOSURE_H

#include "checks/summary/Effects.h"

namespace ocltidy::summary {

class Summaries;

/// The widest audience that can use what a global holds, and the widest that
/// can change it.
struct Exposure {
  Audience Readers = Audience::OwnCode;
  Audience Writers = Audience::OwnCode;
};

class GlobalExposure {
public:
  explicit GlobalExposure(Summaries &Known) : Known(Known) {}

  /// During an evaluation of \p Root, which nothing is taken to call again.
  Exposure of(const program::GlobalInfo &Global,
              const program::FunctionInfo &Root);

private:
  /// The ways into a function from code that is not followed.
  struct Entrances {
    /// It, or a function above it, can be called without being named.
    bool AsCallback = false;
    /// Up to two of the nearest such functions that other files can name.
    llvm::SmallVector<const program::FunctionInfo *, 2> Named;
  };

  void findEntrances();
  bool letsAddressEscape(const program::FunctionInfo &User,
                         const program::GlobalInfo &Global);

  Summaries &Known;
  std::optional<llvm::DenseMap<const program::FunctionInfo *, Entrances>> Ways;
};

} // namespace ocltidy::summary

#endif
