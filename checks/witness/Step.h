// One step of a witness, as docs/witness-format.md describes it.

#ifndef OPENCL_TIDY_CHECKS_WITNESS_STEP_H
#define OPENCL_TIDY_CHECKS_WITNESS_STEP_H

#include "llvm/Support/JSON.h"

namespace ocltidy::witness {

/// A JSON string of \p Raw, which need not be valid UTF-8.
llvm::json::Value text(llvm::StringRef Raw);

/// The keys are string literals.
struct Step {
  llvm::json::Object Keys;

  Step &set(const char *Key, llvm::StringRef Text);
  Step &set(const char *Key, int64_t Number);
  Step &setList(const char *Key, llvm::ArrayRef<int64_t> Numbers);
  Step &setValue(const char *Key, llvm::json::Value Any);
  /// Leaves out a zero, which is what a missing number means.
  Step &setNonZero(const char *Key, int64_t Number) {
    return Number ? set(Key, Number) : *this;
  }
};

} // namespace ocltidy::witness

#endif
