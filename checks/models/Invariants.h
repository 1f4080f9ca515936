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

class Invariants {
public:
  Invariants() = default;
  /// Keeps what all stores agree on. \p Followed holds the calls that some
  /// evaluation has entered.
  Invariants(summary::Summaries &Known,
             llvm::ArrayRef<const std::vector<Definition> *> Seen,
             const llvm::DenseSet<const ir::Node *> &Followed);

  const Definition *find(llvm::StringRef Key) const {
    return Agreed.lookup(Key);
  }

private:
  llvm::StringMap<const Definition *> Agreed;
};

/// What outlasts each evaluation. Its values lie in an arena of its own.
struct LastingFacts {
  explicit LastingFacts(const Setting &Shared) : Arena(Shared) {}

  Knowledge Arena;
  Invariants Assumed;
  /// The one symbol of each number that never changes.
  llvm::StringMap<Value> Stable;
};

/// One evaluation's use of, and contribution to, the invariants.
class FieldTracker {
public:
  FieldTracker(eval::Evaluator &Eval, Knowledge &Known, LastingFacts &Lasting)
      : Eval(Eval), Known(Known), Lasting(Lasting),
        Import(Lasting.Arena, Known) {}

  void stored(const Value &Pointer, const Value &New, const ir::Node &Store);
  std::optional<Value> recall(const Value &Pointer, const ir::Type &Ty,
                              const eval::Filler &Fill);

  /// The stores that were seen, with their values in the lasting arena.
  std::vector<Definition> takeDefinitions();

  /// The keys that were read, each with the identity that it had.
  llvm::StringMap<std::string> Asked;

private:
  std::string identify(const Value &V, bool Closed);
  bool isFirstInstance(const Value &Pointer);

  eval::Evaluator &Eval;
  const Knowledge &Known;
  LastingFacts &Lasting;
  Transplant Import;
  std::vector<Definition> Definitions;
  /// What has been recalled for each key.
  llvm::MapVector<llvm::StringRef, Value> Recalls;
  /// By record.
  llvm::StringMap<std::pair<const Object *, Quantity>> FirstInstances;
};

} // namespace ocltidy::models

#endif
