// Applies the findings' fixes to the files.

#ifndef OPENCL_TIDY_DRIVER_RUN_FIX_H
#define OPENCL_TIDY_DRIVER_RUN_FIX_H

#include "driver/report/Results.h"
#include "driver/support/Sources.h"
#include "llvm/Support/Chrono.h"
#include <map>

namespace ocltidy::driver {

/// Edits that can all be made together.
class EditPlan {
public:
  explicit EditPlan(Sources &Files) : Files(Files) {}

  /// Takes on the fix of \p F unless it overlaps an earlier one.
  bool accept(const Finding &F);

  /// By the real path, so that a link stays a link.
  std::map<std::string, std::vector<Edit>> ByFile;

private:
  Sources &Files;
};

/// Applies each fix whole or not at all, and returns how many it applied. A
/// file that was saved after \p RunStart is left alone, and is a failure.
size_t applyFixes(Results &Run, Sources &Files,
                  llvm::sys::TimePoint<> RunStart);

} // namespace ocltidy::driver

#endif
