// What the program says about the data that a call moves: its type, and how
// many elements there are.

#ifndef OPENCL_TIDY_CHECKS_RULES_SUPPORT_EVIDENCE_H
#define OPENCL_TIDY_CHECKS_RULES_SUPPORT_EVIDENCE_H

#include "checks/api/Constants.h"
#include "checks/rules/Violation.h"

namespace ocltidy::rules {

/// One statement about a call's data.
struct View {
  enum Source : uint8_t {
    /// The call's own host pointer.
    OwnHost,
    /// The size with which its buffer was created.
    Creation,
    /// The host pointer of another call on the same buffer.
    OtherHost,
    /// A kernel's parameter that the same buffer is passed to.
    Kernel,
  };

  Source From = OwnHost;
  const ir::Type *Element = nullptr;
  /// Null if unknown.
  Quantity Count;
  /// The call that makes the statement.
  const Event *Call = nullptr;
  /// Null for Creation and Kernel.
  const HostData *Host = nullptr;

  /// Adds the note that shows this statement to \p To.
  void cite(Violation &To) const;
  /// The call in which the statement is made.
  const Frame *frame() const;
};

class Evidence {
public:
  explicit Evidence(const Trace &Seen);

  llvm::ArrayRef<const Event *> usesOf(const eval::Object *Buffer) const;
  /// The call's own host memory first, then what is said of \p Buffers.
  llvm::SmallVector<View> views(const Event &Call,
                                llvm::ArrayRef<const Operand *> Buffers) const;
  /// The same for each buffer that the call makes or uses.
  llvm::SmallVector<View> views(const Event &Call) const {
    return views(Call, {&Call[Role::Memory], &Call[Role::Memory2]});
  }
  /// Where \p Q, as it is written, counts elements.
  llvm::ArrayRef<trace::ElementUse> elementUses(Quantity Q) const;
  /// Like blame(), but stays in a helper whose typed pointer shows that it
  /// takes a count, unless other callers give it bytes.
  Blame blameCount(const Event &Call, const Operand &Given,
                   const Frame *In) const;

private:
  void addUses(const Event &Call, const eval::Object *Buffer,
               llvm::SmallVectorImpl<View> &Views) const;

  const Trace &Seen;
  llvm::DenseMap<const eval::Object *, llvm::SmallVector<const Event *, 4>>
      Uses;
  /// The parameters of calls that are given a sizeof on some path.
  llvm::DenseSet<std::pair<const ir::Node *, llvm::StringRef>> GetsBytes;
};

/// The view with the smallest element, if the others are all arrays of that
/// one and none is of bytes. A buffer of mixed data has no element type.
const View *commonElement(llvm::ArrayRef<View> Views);

/// A sizeof that is a factor of every term of \p Q, or null.
const symbolic::Symbol *sizeOfFactor(Quantity Q);
/// Whether \p Q has no sizeof, or is bytes divided by one.
bool lacksSizeOf(Quantity Q);
/// Whether \p Q is written as something times a literal multiple of \p Size.
bool hasLiteralFactor(Quantity Q, uint64_t Size);
/// Whether the function that makes \p Call tests for the error \p Code, and so
/// may be trying out what the device accepts.
bool expectsError(const Event &Call, api::ErrorCode Code);
bool isScalar(const ir::Type &Ty);
/// Whether \p Call takes a size in bytes of data, as opposed to a variable's.
bool sizesData(const Event &Call);
bool isLocalArgument(const Event &Call);

} // namespace ocltidy::rules

#endif
