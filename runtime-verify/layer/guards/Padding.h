// Puts guards around buffers and SVM blocks, and keeps the program from
// noticing: sizes, flags and errors stay as they were.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_LAYER_GUARDS_PADDING_H
#define OPENCL_TIDY_RUNTIME_VERIFY_LAYER_GUARDS_PADDING_H

#include "runtime-verify/layer/guards/Guards.h"

namespace ocltidy::verify {

struct PaddedBuffer {
  cl_mem Handle = nullptr;
  GuardedRef Guarded;
};

class Padding {
public:
  Padding(Objects &Known, Guards &Watcher, GuardKind Kind)
      : Known(Known), Watcher(Watcher), Kind(Kind) {}

  /// Makes the call, in whatever form guards need. Returns the guards of a
  /// buffer that it has made.
  GuardedRef invoke(Call &C);
  /// A copy of \p Contents, if any; null if it cannot have guards.
  PaddedBuffer makeBuffer(const cl_icd_dispatch &Driver,
                          const ObjectRef &Context, const Stack &Made,
                          cl_mem_flags Flags, size_t Size,
                          const void *Contents);
  /// Before the last release of a buffer.
  void retire(const cl_icd_dispatch &Driver, const GuardedRef &Memory);

  /// The block that \p Pointer points into, and the offset there.
  std::pair<GuardedRef, size_t> findSvm(const void *Pointer);
  bool hasFences(const ObjectRef &Context) const;

private:
  GuardedRef createBuffer(Call &C);
  void createSubBuffer(Call &C);
  void allocateSvm(Call &C);
  void *removeSvm(const Call &C, void *Pointer);
  void freeSvmLater(Call &C);
  void answerQuery(Call &C);

  Objects &Known;
  Guards &Watcher;
  const GuardKind Kind;
  /// By the program's pointer, under the lock of Known.
  std::map<Word, GuardedRef> SvmBlocks;
};

} // namespace ocltidy::verify

#endif
