// The memory that code which is not followed can reach. An address escapes when
// such code is given it or can load it, and when the analysis loses track of
// it. It then stays escaped, on all paths.

#ifndef OPENCL_TIDY_CHECKS_EVAL_ESCAPESET_H
#define OPENCL_TIDY_CHECKS_EVAL_ESCAPESET_H

#include "checks/eval/State.h"
#include "llvm/ADT/SetVector.h"

namespace ocltidy::eval {

using summary::Audience;

/// A part of an object; or a handle, with all that is known of it.
struct Region {
  Object *In = nullptr;
  Place Where;
  /// What it was last seen to hold; may be null.
  const ir::Type *Element = nullptr;

  /// What \p V, a pointer or a handle, gives access to.
  static Region of(const Value &V);
};

struct Escape {
  Place Where;
  const ir::Type *Element = nullptr;
  /// Earlier clobbers did not reach it.
  unsigned Since = 0;
  Audience To = Audience::Anyone;
  bool Writable = true;
};

class EscapeSet {
public:
  void add(Object &Escaped, const Escape &How);
  llvm::ArrayRef<Escape> of(const Object &O) const;
  /// The widest audience of any part of \p O that overlaps \p Where.
  std::optional<Audience>
  audience(const Object &O, const Place &Where = Place::bytesAndSlots()) const;
  /// Whether code that is out of view can reach \p O.
  bool contains(const Object &O) const {
    return audience(O).value_or(Audience::OwnCode) != Audience::OwnCode;
  }
  /// Whether \p O is known only through a pointer or handle that may be any
  /// that has escaped.
  bool isOpaque(const Object &O) const;

  llvm::ArrayRef<Object *> handles() const { return Handles.getArrayRef(); }
  /// The escaped memory, other than opaque memory, that can be written.
  llvm::ArrayRef<Object *> knownMemory() const {
    return KnownMemory.getArrayRef();
  }

private:
  llvm::DenseMap<const Object *, llvm::SmallVector<Escape, 1>> Escapes;
  llvm::SetVector<Object *> Handles, KnownMemory;
};

} // namespace ocltidy::eval

#endif
