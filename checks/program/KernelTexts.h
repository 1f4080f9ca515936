// Finds the string literals that hold the source of a kernel.

#ifndef OPENCL_TIDY_CHECKS_PROGRAM_KERNELTEXTS_H
#define OPENCL_TIDY_CHECKS_PROGRAM_KERNELTEXTS_H

#include "checks/ir/Module.h"
#include <string>

namespace ocltidy::program {

struct KernelText {
  llvm::StringRef Text;
  /// Where the literal starts.
  llvm::StringRef File;
  uint32_t Offset = 0, Line = 0, Column = 0;
};

/// Its text points into \p Module.
std::vector<KernelText> findKernelTexts(const ir::Module &Module);

/// Whether \p Text looks as if it defined some kernel.
bool looksLikeKernel(llvm::StringRef Text);

} // namespace ocltidy::program

#endif
