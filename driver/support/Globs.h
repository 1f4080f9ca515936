// clang-tidy's lists of check names, such as "-*,opencl-*".

#ifndef OPENCL_TIDY_DRIVER_SUPPORT_GLOBS_H
#define OPENCL_TIDY_DRIVER_SUPPORT_GLOBS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace ocltidy::driver {

struct Glob {
  /// '*' stands for any text; nothing else is special.
  std::string Pattern;
  bool Negative = false;

  bool matches(llvm::StringRef Name) const;
};

/// Splits \p Text at commas and new lines.
std::vector<Glob> parseGlobs(llvm::StringRef Text);

/// Whether the last of \p Globs that matches \p Name is a positive one.
bool selects(llvm::ArrayRef<Glob> Globs, llvm::StringRef Name);

} // namespace ocltidy::driver

#endif
