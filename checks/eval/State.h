// The state of the program at one point: what objects hold, and how it got
// there. Contents are a short log of stores by byte offset, newest last.

#ifndef OPENCL_TIDY_CHECKS_EVAL_STATE_H
#define OPENCL_TIDY_CHECKS_EVAL_STATE_H

#include "checks/eval/SharedMap.h"
#include "checks/eval/Value.h"
#include "checks/summary/Effects.h"
#include "checks/symbolic/Path.h"

namespace ocltidy::eval {

/// An object's bytes lie between these; its slots lie below.
inline constexpr int64_t FirstByte = -(int64_t{1} << 60), LastByte = -FirstByte;
inline constexpr int64_t FirstSlot = FirstByte - 256;

/// Bytes within an object.
struct Place {
  /// The offset is Base + At; Base is null for a constant one.
  const symbolic::Polynomial *Base = nullptr;
  int64_t At = 0;
  int64_t Size = 0;
  /// Constant bounds that hold whatever Base is.
  int64_t Low = 0, High = 0;
  /// The innermost member that holds the whole place, if any.
  const ir::Field *Member = nullptr;
  /// It is Member in any record of the object, at whatever offset.
  bool Anywhere = false;

  static Place of(const Value &Pointer, uint64_t Size);
  /// A modelled class is one word, whichever of its bases it is seen through.
  static Place of(const Value &Pointer, const ir::Type &Ty) {
    bool IsModelled = Ty.Kind >= ir::TypeKind::Wrapper;
    return of(Pointer, IsModelled && Ty.Size != 4 ? 8 : Ty.Size);
  }
  /// The whole array, member or object that \p Pointer points into.
  static Place around(const Value &Pointer);
  static Place span(int64_t Low, int64_t High);
  static Place bytes() { return span(FirstByte, LastByte); }
  static Place bytesAndSlots() { return span(FirstSlot, LastByte); }
  static Place anywhere(const ir::Field &Member);
  /// Constant bounds around it.
  Place hull() const { return Base ? span(Low, High) : *this; }
  bool sameAs(const Place &Other) const;
  bool covers(const Place &Other) const;
  bool mayOverlap(const Place &Other) const;
};

/// Facts about an object that are not its bytes. They fork and join with them.
enum class Slot : uint8_t {
  Length,     ///< Of Storage, in elements.
  References, ///< Of a Handle.
  Options,    ///< What a program was built with.
  Active,     ///< Whether a transfer is in flight, or a mapping is open.
  Cause,      ///< The event that last ended something.
  HostGone,   ///< The end of the host memory that a buffer uses.
  Mappings,   ///< How many are open on a buffer.
  Owners,     ///< Of a control block: how many smart pointers share it.
  Managed,    ///< Of a control block: the pointer to dispose of.
  Deleter,    ///< Of a control block: a callable, or zero for `delete`.
};

struct Cell {
  unsigned Id = 0;
  Place Where;
  /// Null for a range that holds Fill.
  const ir::Type *Ty = nullptr;
  Value Holds;
  Filler Fill;
  /// Stored through a variable index: the whole array around it.
  std::optional<Place> Array;
  /// It only spells out what a clobber had already done.
  bool FromClobber = false;
};

struct Contents {
  Object *Of = nullptr;
  llvm::SmallVector<Cell, 1> Cells;
  /// The cells show every clobber up to this time.
  unsigned AsOf = 0;
};

struct State {
  SharedMap<Contents> Objects;
  symbolic::Path Reached;
  bool Live = true;
  /// For each audience, when code that reaches as much last ran unfollowed.
  /// What had escaped by then is forgotten when it is next looked at.
  std::array<unsigned, summary::AudienceCount> Clobbered{};
};

} // namespace ocltidy::eval

#endif
