// Lets one entry point know what another stores in a field or global: one that
// only ever gets one value has that value wherever it is read.

#ifndef OPENCL_TIDY_CHECKS_MODELS_INVARIANTS_H
#define OPENCL_TIDY_CHECKS_MODELS_INVARIANTS_H

#include "checks/eval/Evaluator.h"
#include "checks/models/Proportions.h"
#include "checks/models/Transplant.h"
#include "llvm/ADT/StringSet.h"

namespace ocltidy::models {

/// What outlasts each evaluation. Its values lie in an arena of its own.
class Invariants {
public:
  explicit Invariants(const Setting &Shared) : Arena(Shared) {}
  virtual ~Invariants() = default;

  /// What all stores to \p Key agree on, or null. It may evaluate them first.
  virtual const Definition *find(llvm::StringRef /*Key*/, Position,
                                 const ir::Type &) {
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

  void stored(const Value &Pointer, const ir::Type &Ty, const Value &New,
              const ir::Node &Store);
  std::optional<Value> recall(const Value &Pointer, const ir::Type &Ty,
                              const eval::Filler &Fill);

  /// The stores that were seen, with their values in the lasting arena.
  std::vector<Definition> takeDefinitions();

private:
  std::string identify(const Value &V, bool Closed);
  bool isFirstInstance(const Value &Pointer, const Position &Within);
  /// The key is empty unless \p Pointer points to a field, a global, or a
  /// handle in one.
  std::pair<llvm::StringRef, Position> locate(const Value &Pointer,
                                              const ir::Type &Ty) const;
  Value imported(const Definition &Agreed);

  eval::Evaluator &Eval;
  Knowledge &Known;
  Invariants &Lasting;
  Transplant Import;
  ProportionFinder Sizes{Eval, Known};
  /// The field or global that each array or container of kernels hangs from.
  llvm::DenseMap<const Object *, llvm::StringRef> Owners;
  std::vector<Definition> Definitions;
  llvm::DenseMap<const Definition *, Value> Recalls;
  llvm::MapVector<llvm::StringRef, Value> Stable;
  /// By record.
  llvm::StringMap<std::pair<const Object *, Quantity>> FirstInstances;
};

} // namespace ocltidy::models

#endif
