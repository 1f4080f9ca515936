// Reads, writes and joins states.

#ifndef OPENCL_TIDY_CHECKS_EVAL_MEMORY_H
#define OPENCL_TIDY_CHECKS_EVAL_MEMORY_H

#include "checks/eval/Universe.h"
#include <variant>

namespace ocltidy::eval {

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
  std::variant<Value, Filler> find(const Object &In, const Place &Where) const {
    return find(Now, In, Where);
  }
  Value read(const Object &In, const Place &Where, const ir::Type &Ty,
             const ir::Node *Source = nullptr) const {
    return resolve(read(Now, In, Where, Ty, Source));
  }
  void write(Object &In, const Place &Where, const ir::Type &Ty, Value New,
             std::optional<Place> Array = std::nullopt);
  void fill(Object &In, const Place &Where, Filler::FillerKind Kind);
  void copy(const Value &To, const Value &From, uint64_t Size);

  Value get(const Object &In, Slot Which) const;
  void set(Object &In, Slot Which, Value New);
  /// Forgets the bytes and the slots.
  void forgetAll(Object &In);

  /// \p V without the choices that the path settles.
  Value resolve(Value V) const;
  /// Joins \p Other into the current state. The result holds where the current
  /// one was taken.
  Condition join(State Other);
  /// Calls \p Visit for each cell of the current state that \p Before lacks.
  void forEachChange(const State &Before,
                     llvm::function_ref<void(Object &, const Cell &)> Visit);
  Value read(const State &In, const Object &Of, const Place &Where,
             const ir::Type &Ty, const ir::Node *Source = nullptr) const;

  /// Types for cells that the program does not declare.
  static const ir::Type Word, Character, Address;

private:
  static llvm::ArrayRef<Cell> cells(const State &In, const Object &Of);
  static std::variant<Value, Filler> find(const State &In, const Object &Of,
                                          const Place &Where);
  void append(Object &In, Cell Added);
  Contents merge(Object &Of, const State &Other, Condition IsMine);

  Universe &World;
  unsigned Run;
};

/// Notes that the analysis no longer knows all who hold the handles in \p V.
void loseHandles(const Value &V);

} // namespace ocltidy::eval

#endif
