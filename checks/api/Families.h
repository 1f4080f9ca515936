// The families of constants that the C compiler cannot tell apart.

#ifndef OPENCL_TIDY_CHECKS_API_FAMILIES_H
#define OPENCL_TIDY_CHECKS_API_FAMILIES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace ocltidy::api {

struct Constant {
  llvm::StringRef Name;
  int64_t Value = 0;
};

struct Family {
  /// Its typedef.
  llvm::StringRef Type;
  llvm::ArrayRef<Constant> Members;
  /// For a value that is none of these.
  int Error = 0;
};

/// The family that has a constant of this name, or null.
const Family *familyWith(llvm::StringRef Constant);
/// The family of that parameter or member, or null.
const Family *familyOf(llvm::StringRef Function, llvm::StringRef Parameter);

} // namespace ocltidy::api

#endif
