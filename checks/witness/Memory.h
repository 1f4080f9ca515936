// Defines a run's host memory, buffers and images, and gives them contents.

#ifndef OPENCL_TIDY_CHECKS_WITNESS_MEMORY_H
#define OPENCL_TIDY_CHECKS_WITNESS_MEMORY_H

#include "checks/witness/Run.h"

namespace ocltidy::witness {

Memory &defineMemory(Run &Out, Memory New, llvm::StringRef Op,
                     const Event *Call = nullptr);
Memory *findMemory(Run &Out, llvm::StringRef Name);
/// Host memory of the witness's own.
Memory &useStandIn(Run &Out, const void *Key, unsigned Part,
                   llvm::StringRef Hint, const ir::Type *Element, Use How);
/// The memory behind \p Is, and how far into it the pointer points.
std::pair<Memory *, int64_t> useHostMemory(Run &Out, const Event &Call, Role Is,
                                           Use How);
/// The buffer that \p Call is given as \p Handle.
Memory &useBuffer(Run &Out, const Event &Call, const Operand &Handle, Use How,
                  const ir::Type *Element);
/// The same for an image; a stand-in has at least the \p Extent.
Memory &useImage(Run &Out, const Event &Call, const Operand &Handle, Use How,
                 Triple Extent);
/// The buffer, image or SVM that \p Creation makes.
Memory &useCreated(Run &Out, const Event &Creation, Use How);
/// Host memory with \p Count records, whose scalars count up from \p Firsts.
Memory &defineRecords(Run &Out, llvm::StringRef Name, const ir::Type &Record,
                      int64_t Count, llvm::ArrayRef<int64_t> Firsts);

/// \p User is the call that needs it; either call may be null.
Memory &createBuffer(Run &Out, const std::string &Name, const Event *Creation,
                     const Event *User, Use How, const ir::Type *Element);

} // namespace ocltidy::witness

#endif
