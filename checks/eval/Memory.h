// Reads, writes and joins states.

#ifndef OPENCL_TIDY_CHECKS_EVAL_MEMORY_H
#define OPENCL_TIDY_CHECKS_EVAL_MEMORY_H

#include "checks/eval/EscapeSet.h"
#include "checks/eval/Universe.h"
#include "llvm/ADT/DenseSet.h"
#include <variant>

namespace ocltidy::eval {

/// All that was ever put in an object, on any path, that could be a handle.
struct History {
  /// One without a type is a range that was filled with what is not known.
  llvm::SmallVector<Cell, 2> Stores;
  bool IsTruncated = false;
};

/// Reads and writes one current state.
class Memory {
public:
  explicit Memory(Universe &World)
      : Now(World.emptyState()), World(World), Run(World.nextId()) {}

  State Now;
  /// The objects and cells that joins have gone through.
  uint64_t Work = 0;

  Object &create(Object Made);
  void destroy(const Object &Dead) { Now.Objects.erase(Dead.Id); }
  /// Whether this evaluation made \p O, and so knows all its history.
  bool isOwn(const Object &O) const { return O.Run == Run; }
  llvm::ArrayRef<Cell> cells(const Object &Of) const { return cells(Now, Of); }

  /// What was stored at \p Where; or else the filler that shows there.
  std::variant<Value, Filler> find(const Object &In, const Place &Where) {
    return find(Now, In, Where);
  }
  /// Notes that \p Fill has turned out to hold \p Found at \p Where.
  Value reveal(const Object &In, const Place &Where, const ir::Type &Ty,
               const Filler &Fill, Value Found);
  Value read(const Object &In, const Place &Where, const ir::Type &Ty,
             const ir::Node *Source = nullptr) {
    return resolve(read(Now, In, Where, Ty, Source));
  }
  Value read(const State &In, const Object &Of, const Place &Where,
             const ir::Type &Ty, const ir::Node *Source = nullptr);
  void write(Object &In, const Place &Where, const ir::Type &Ty, Value New,
             std::optional<Place> Array = std::nullopt);
  void fill(Object &In, const Place &Where, Filler::FillerKind Kind,
            Provenance From = Provenance::World);
  void copy(const Value &To, const Value &From, uint64_t Size);
  /// Forgets which of the values that were stored in \p Where lies at which
  /// place.
  void widen(Object &In, const Place &Where, Provenance From);
  const History *history(const Object &Of) const {
    auto Found = Histories.find(&Of);
    return Found == Histories.end() ? nullptr : &Found->second;
  }
  /// Whether \p Handle lies in any object, in a cell of the kind \p As if that
  /// is given.
  bool isHeld(const Object &Handle, std::optional<ir::TypeKind> As = {}) const;

  Value get(const Object &In, Slot Which);
  void set(Object &In, Slot Which, Value New);

  /// Calls \p Visit for each value that is known to lie in \p Part.
  void
  forEachHeld(const Region &Part,
              llvm::function_ref<void(const Value &, const ir::Type &)> Visit);
  /// Lets \p V escape, and all that it leads to.
  void escape(const Value &V, Audience To = Audience::Anyone,
              bool Writable = true);
  void escape(const Region &Part, Audience To, bool Writable);
  /// Forgets what has escaped to \p Reach, or to a wider audience.
  void clobber(Audience Reach);

  /// \p V without the choices that the path settles.
  Value resolve(Value V) const;
  /// Joins \p Other into the current state. The result holds where the current
  /// one was taken.
  Condition join(State Other);
  /// Calls \p Visit for each cell of the current state that \p Before lacks,
  /// other than those of clobbers.
  void forEachChange(const State &Before,
                     llvm::function_ref<void(Object &, const Cell &)> Visit);

  EscapeSet Escaped;

  /// Types for cells that the program does not declare.
  static const ir::Type Word, Character, Address;

private:
  struct Revealed {
    const ir::Field *Member;
    const ir::Type *Ty;
    Value Holds;
  };

  static llvm::ArrayRef<Cell> cells(const State &In, const Object &Of);
  std::variant<Value, Filler> find(const State &In, const Object &Of,
                                   const Place &Where);
  /// What a clobber that the cells of \p Of do not show yet leaves in \p Part.
  std::optional<Filler> clobbered(const State &In, const Object &Of,
                                  const Escape &Part);
  /// The contents of \p Of for changing, with all clobbers spelled out.
  Contents &edit(State &In, Object &Of);
  void append(Object &In, Cell Added);
  void remember(const Object &In, const Cell &Added);
  Contents merge(Object &Of, State &Other, Condition IsMine);

  Universe &World;
  unsigned Run;
  llvm::DenseMap<const Object *, History> Histories;
  /// By the filler's id: the pointers and handles that were read from it.
  llvm::DenseMap<unsigned, llvm::SmallVector<Revealed, 1>> Reveals;
  llvm::DenseSet<std::pair<unsigned, const Object *>> WasRevealed;
  /// By the object, its escape and the clobber's time, so that all states agree
  /// on them.
  llvm::DenseMap<std::tuple<const Object *, unsigned, unsigned>, unsigned>
      ClobberIds;
};

} // namespace ocltidy::eval

#endif
