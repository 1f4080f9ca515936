// What opencl-verify made of a finding, in words.

#ifndef OPENCL_TIDY_DRIVER_REPORT_VERDICT_H
#define OPENCL_TIDY_DRIVER_REPORT_VERDICT_H

#include "driver/report/Results.h"

namespace ocltidy::driver {

/// "confirmed on DEVICE: EVIDENCE", how much that is worth, and a line for each
/// further device.
std::vector<std::string> verdictLines(const ReportedFinding &F);

/// A call that succeeds in a run says nothing against a finding about its
/// status.
bool isContradicted(const ReportedFinding &F);

// These take the keys that opencl-verify added, which may be none.

/// Whether the device showed a symptom without a call being made to fail.
bool isConfirmedUnaided(const llvm::json::Object &Keys);

/// The same, in the user's own program.
bool isObserved(const llvm::json::Object &Keys);

} // namespace ocltidy::driver

#endif
