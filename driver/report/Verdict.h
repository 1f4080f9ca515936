// What opencl-verify made of a finding, in words.

#ifndef OPENCL_TIDY_DRIVER_REPORT_VERDICT_H
#define OPENCL_TIDY_DRIVER_REPORT_VERDICT_H

#include "llvm/Support/JSON.h"

namespace ocltidy::driver {

// Each takes the keys that opencl-verify added, which may be none.

/// "confirmed on DEVICE: EVIDENCE", how much that is worth, and a line for each
/// further device.
std::vector<std::string> verdictLines(const llvm::json::Object &Keys);

/// Whether the device showed a symptom without a call being made to fail.
bool isConfirmedUnaided(const llvm::json::Object &Keys);

/// The same, in the user's own program.
bool isObserved(const llvm::json::Object &Keys);

} // namespace ocltidy::driver

#endif
