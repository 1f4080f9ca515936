// Makes values and objects.

#ifndef OPENCL_TIDY_CHECKS_EVAL_UNIVERSE_H
#define OPENCL_TIDY_CHECKS_EVAL_UNIVERSE_H

#include "checks/eval/State.h"
#include "llvm/Support/StringSaver.h"

namespace ocltidy::eval {

/// Owns all that the evaluation of one entry point makes.
class Universe {
public:
  symbolic::Algebra Math;
  llvm::BumpPtrAllocator Arena;
  llvm::StringSaver Strings{Arena};

  template <typename T> T *make(T Made) { return new (Arena) T(Made); }
  Object &object(Object Made);
  const Contents *keep(Contents Kept) { return &Snapshots.emplace_back(Kept); }
  Filler filler(Filler::FillerKind Kind, Provenance From = Provenance::World) {
    return {.Kind = Kind, .Id = nextId(), .From = From};
  }
  /// Ids also tell the order in which things happened.
  unsigned nextId() { return ++LastId; }
  unsigned objectCount() const { return Objects; }
  State emptyState() { return {{}, symbolic::Path(Math, Arena)}; }

  Value pointerTo(Object &Target, const ir::Type *Element);
  Value number(int64_t N) { return Value::integer(Math.number(N)); }
  /// A new value of which nothing is known but its type.
  Value unknown(const ir::Type &Ty, bool IsInput, const ir::Node *Source,
                Provenance From = Provenance::World);
  /// What \p Fill holds at \p Where.
  Value filled(Filler Fill, const Place &Where, const ir::Type &Ty,
               const ir::Node *Source);
  Value choose(Condition If, Value Then, Value Else);
  /// Applies \p Change, which leaves the state alone, to each possible value.
  Value map(const Value &V, llvm::function_ref<Value(const Value &)> Change);
  Value withOwner(const Value &Pointer, Object *ControlBlock);
  Value advance(Value Pointer, Quantity Bytes);
  Value member(const Value &Record, const ir::Field &Field);

  /// The addresses that choose() has given up on, until they are let escape.
  std::vector<Value> Lost;

private:
  using FilledKey =
      std::tuple<unsigned, const symbolic::Polynomial *, int64_t, unsigned>;
  llvm::DenseMap<FilledKey, Value> Filled;
  std::deque<Contents> Snapshots;
  unsigned LastId = 0;
  unsigned Objects = 0;
};

} // namespace ocltidy::eval

#endif
