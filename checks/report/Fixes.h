// Decides which proposed fixes are offered: those that are right for every use
// of the text that they edit, and that a trial shows to draw no new finding.

#ifndef OPENCL_TIDY_CHECKS_REPORT_FIXES_H
#define OPENCL_TIDY_CHECKS_REPORT_FIXES_H

#include "checks/report/Judgement.h"

namespace ocltidy::report {

/// The edits for each reported candidate that has a safe fix.
llvm::DenseMap<const Candidate *, std::vector<Edit>>
chooseFixes(const Request &Job, const Judgement &Before,
            binding::KernelBinder &Binder);

} // namespace ocltidy::report

#endif
