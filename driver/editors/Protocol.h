// The Language Server Protocol's ways to name a file and a place in it.

#ifndef OPENCL_TIDY_DRIVER_EDITORS_PROTOCOL_H
#define OPENCL_TIDY_DRIVER_EDITORS_PROTOCOL_H

#include "llvm/Support/JSON.h"

namespace ocltidy::editors {

/// What a column counts.
enum class Encoding : uint8_t { UTF8, UTF16, UTF32 };

/// The value that the keys of \p Path lead to; null if there is none.
const llvm::json::Value &at(const llvm::json::Value &Root,
                            std::initializer_list<llvm::StringRef> Path);

/// Empty unless it is a file's.
std::string pathOfUri(llvm::StringRef Uri);

size_t offsetOf(const llvm::json::Value &Position, llvm::StringRef Text,
                Encoding Unit);
llvm::json::Object rangeOf(size_t Offset, size_t Length, llvm::StringRef Text,
                           Encoding Unit);

} // namespace ocltidy::editors

#endif
