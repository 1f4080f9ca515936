// Findings that a project has accepted for now, so that only new ones fail.

#ifndef OPENCL_TIDY_DRIVER_RUN_BASELINE_H
#define OPENCL_TIDY_DRIVER_RUN_BASELINE_H

#include "driver/report/Fingerprint.h"
#include "suppress/Baseline.h"

namespace ocltidy::driver {

using suppress::Baseline;

/// Takes any bytes, and touches no file.
llvm::Expected<Baseline> parseBaseline(llvm::StringRef Bytes);

llvm::Expected<Baseline> loadBaseline(llvm::StringRef Path);

/// Takes one finding out of \p Run for each entry of \p Known, which was loaded
/// from \p Path.
void applyBaseline(const Baseline &Known, llvm::StringRef Path, Results &Run,
                   Sources &Files);

/// Replaces no file but a baseline, and that only after a complete run.
llvm::Error writeBaseline(llvm::StringRef Path, const Results &Run,
                          Sources &Files);

} // namespace ocltidy::driver

#endif
