// JSON files that people may have edited, or may show on a terminal.

#ifndef OPENCL_TIDY_DRIVER_SUPPORT_JSON_H
#define OPENCL_TIDY_DRIVER_SUPPORT_JSON_H

#include "llvm/Support/JSON.h"

namespace ocltidy::driver {

/// Allows a byte-order mark. Any bytes give a value or an error.
llvm::Expected<llvm::json::Value> parseJson(llvm::StringRef Bytes);

/// A stream for JSON text. It also escapes the control characters that JSON
/// allows as they are, DEL and U+0080 to U+009F, and passes all on to \p OS.
std::unique_ptr<llvm::raw_ostream> escapingControls(llvm::raw_ostream &OS);

} // namespace ocltidy::driver

#endif
