// Additions to YAML text. Writing a parsed document out again would lose its
// comments and layout, so these only insert.

#ifndef OPENCL_TIDY_DRIVER_SETUP_YAMLEDITS_H
#define OPENCL_TIDY_DRIVER_SETUP_YAMLEDITS_H

#include "llvm/Support/Error.h"

namespace ocltidy::driver {

/// The value under the keys of \p Path that a .clangd sets for all files; empty
/// when there is none. \p Name stands for the text in messages.
llvm::Expected<std::string>
findClangdSetting(llvm::StringRef Text, llvm::StringRef Name,
                  llvm::ArrayRef<llvm::StringRef> Path);

/// \p Text with one more document at its end.
std::string appendDocument(llvm::StringRef Text, llvm::StringRef Document);

/// A valid .clang-tidy with \p Globs at the end of its Checks. YAML has forms
/// that this gets wrong, so the caller must check the result.
std::string appendChecks(llvm::StringRef Text, llvm::StringRef Globs);

} // namespace ocltidy::driver

#endif
