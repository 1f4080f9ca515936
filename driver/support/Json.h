// Reads JSON files that people may have edited.

#ifndef OPENCL_TIDY_DRIVER_SUPPORT_JSON_H
#define OPENCL_TIDY_DRIVER_SUPPORT_JSON_H

#include "llvm/Support/JSON.h"

namespace ocltidy::driver {

/// Allows a byte-order mark. Any bytes give a value or an error.
llvm::Expected<llvm::json::Value> parseJson(llvm::StringRef Bytes);

} // namespace ocltidy::driver

#endif
