// Lets one entry point know what another stores in a field or global: one that
// only ever gets one value has that value wherever it is read.

#ifndef OPENCL_TIDY_CHECKS_MODELS_INVARIANTS_H
#define OPENCL_TIDY_CHECKS_MODELS_INVARIANTS_H

#include "checks/eval/Evaluator.h"
#include "checks/models/Transplant.h"
#include "llvm/ADT/StringSet.h"

namespace ocltidy::models {

/// A store to a field or global that one evaluation saw.
struct Definition {
  llvm::StringRef Key;
  const ir::Node *Store = nullptr;
  Value Holds;
  /// Equal for values that are the same as far as any check can tell. Empty
  /// for a value that must not be assumed elsewhere.
  std::string Identity;
};

/// What outlasts each evaluation. Its values lie in an arena of its own.
class Invariants {
public:
  explicit Invariants(const Setting &Shared) : Arena(Shared) {}
  virtual ~Invariants() = default;

  /// What all stores to \p Key agree on, or null. It may evaluate them first.
  virtual const Definition *find(llvm::StringRef /*Key*/, const ir::Type &) {
    return nullptr;
  }

  Knowledge Arena;
  /// The one symbol of each number that never changes.
  llvm::StringMap<Value> Stable;
};

/// One evaluation's use of, and contribution to, the invariants.
class FieldTracker {
public:
  FieldTracker(eval::Evaluator &Eval, Knowledge &Known, Invariants &Lasting)
      : Eval(Eval), Known(Known), Lasting(Lasting),
        Import(Lasting.Arena, Known) {}

  void stored(const Value &Pointer, const Value &New, const ir::Node &Store);
  std::optional<Value> recall(const Value &Pointer, const ir::Type &Ty,
                              const eval::Filler &Fill);

  /// The stores that were seen, with their values in the lasting arena.
  std::vector<Definition> takeDefinitions();

private:
  std::string identify(const Value &V, bool Closed);
  bool isFirstInstance(const Value &Pointer);

  eval::Evaluator &Eval;
  Knowledge &Known;
  Invariants &Lasting;
  Transplant Import;
  std::vector<Definition> Definitions;
  llvm::DenseMap<const Definition *, Value> Recalls;
  llvm::MapVector<llvm::StringRef, Value> Stable;
  /// By record.
  llvm::StringMap<std::pair<const Object *, Quantity>> FirstInstances;
};

} // namespace ocltidy::models

#endif
