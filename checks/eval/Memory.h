// The state of the program at one point: what objects hold, and how it got
// there. Contents are a short log of stores by byte offset, newest last.

#ifndef OPENCL_TIDY_CHECKS_EVAL_MEMORY_H
#define OPENCL_TIDY_CHECKS_EVAL_MEMORY_H

#include "checks/eval/SharedMap.h"
#include "checks/eval/Value.h"
#include "checks/symbolic/Path.h"
#include "llvm/Support/StringSaver.h"
#include <variant>

namespace ocltidy::eval {

/// Bytes within an object.
struct Place {
  /// The offset is Base + At; Base is null for a constant one.
  const symbolic::Polynomial *Base = nullptr;
  int64_t At = 0;
  int64_t Size = 0;
  /// Constant bounds that hold whatever Base is.
  int64_t Low = 0, High = 0;
  /// Set where the place is exactly this member.
  const ir::Field *Member = nullptr;

  static Place of(const Value &Pointer, uint64_t Size);
  /// A modelled class is one word, whichever of its bases it is seen through.
  static Place of(const Value &Pointer, const ir::Type &Ty) {
    bool IsModelled = Ty.Kind >= ir::TypeKind::Wrapper;
    return of(Pointer, IsModelled ? 8 : Ty.Size);
  }
  /// The whole array, member or object that \p Pointer points into.
  static Place around(const Value &Pointer);
  static Place span(int64_t Low, int64_t High);
  bool sameAs(const Place &Other) const {
    return Base == Other.Base && At == Other.At && Size == Other.Size;
  }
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
};

struct Contents {
  Object *Of = nullptr;
  llvm::SmallVector<Cell, 1> Cells;
};

struct State {
  SharedMap<Contents> Objects;
  symbolic::Path Reached;
  bool Live = true;
};

/// Owns all that the evaluations of one program make. A value from one
/// evaluation stays meaningful in the next.
class Universe {
public:
  symbolic::Algebra Math;
  llvm::BumpPtrAllocator Arena;
  llvm::StringSaver Strings{Arena};

  template <typename T> T *make(T Made) { return new (Arena) T(Made); }
  Object &object(Object Made);
  const Contents *keep(Contents Kept) { return &Snapshots.emplace_back(Kept); }
  Filler filler(Filler::FillerKind Kind) { return {Kind, nextId()}; }
  unsigned nextId() { return ++LastId; }
  unsigned objectCount() const { return Objects; }
  State emptyState() { return {{}, symbolic::Path(Math, Arena)}; }

  Value pointerTo(Object &Target, const ir::Type *Element);
  Value number(int64_t N) { return Value::integer(Math.number(N)); }
  /// A new value of which nothing is known but its type.
  Value unknown(const ir::Type &Ty, bool IsInput, const ir::Node *Source);
  /// What \p Fill holds at \p Where.
  Value filled(Filler Fill, const Place &Where, const ir::Type &Ty,
               const ir::Node *Source);
  Value choose(Condition If, Value Then, Value Else);

private:
  using FilledKey =
      std::tuple<unsigned, const symbolic::Polynomial *, int64_t, unsigned>;
  llvm::DenseMap<FilledKey, Value> Filled;
  std::deque<Contents> Snapshots;
  unsigned LastId = 0;
  unsigned Objects = 0;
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
