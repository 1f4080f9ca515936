// Small concrete values for the unknowns of a scenario.

#ifndef OPENCL_TIDY_CHECKS_SYMBOLIC_MODEL_H
#define OPENCL_TIDY_CHECKS_SYMBOLIC_MODEL_H

#include "checks/symbolic/Prover.h"
#include "llvm/ADT/MapVector.h"

namespace ocltidy::symbolic {

class Model {
public:
  /// Looks for values of the symbols in \p Wanted under which the scenario's
  /// facts and \p Also hold. Null quantities are skipped.
  Model(const Scenario &Here, llvm::ArrayRef<Quantity> Wanted,
        llvm::ArrayRef<Condition> Also = {});

  /// Whether the search met every condition that bears on the wanted symbols.
  bool isSatisfied() const { return violations() == 0; }
  /// Empty on overflow or a division by zero. A symbol that was not asked for
  /// has its first-choice value.
  std::optional<int64_t> evaluate(Quantity Q) const;
  bool holds(Condition C) const;
  void set(const Symbol &Free, int64_t Value) { Values[&Free] = Value; }

private:
  std::optional<int64_t> evaluate(const Symbol &S) const;
  std::optional<bool> truthOf(Condition C) const;
  unsigned violations() const;
  bool improve(Condition Broken);

  Scenario Here;
  llvm::SmallVector<Condition> Conditions;
  llvm::MapVector<const Symbol *, int64_t> Values;
};

} // namespace ocltidy::symbolic

#endif
