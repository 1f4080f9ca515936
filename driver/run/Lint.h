// Parses and analyses a project.

#ifndef OPENCL_TIDY_DRIVER_RUN_LINT_H
#define OPENCL_TIDY_DRIVER_RUN_LINT_H

#include "checks/report/Analyze.h"
#include "driver/project/Project.h"
#include "driver/report/Results.h"

namespace ocltidy::driver {

struct LintSettings {
  /// 0 does all the work in this process.
  unsigned Workers = 1;
  /// Empty for no cache.
  std::string CacheDirectory;
  bool WantWitnesses = false;
  bool WantWrappers = false;
  Stage Dump = Stage::None;
  bool Verbose = false;
};

/// The results depend neither on the workers nor on the cache.
Results lint(const Project &Input, const LintSettings &Settings);

} // namespace ocltidy::driver

#endif
