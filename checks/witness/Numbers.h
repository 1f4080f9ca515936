// Gives each quantity of an experiment a number, and notes whether any of them
// had to be chosen.

#ifndef OPENCL_TIDY_CHECKS_WITNESS_NUMBERS_H
#define OPENCL_TIDY_CHECKS_WITNESS_NUMBERS_H

#include "checks/symbolic/Model.h"
#include "checks/witness/Experiment.h"
#include "llvm/ADT/DenseSet.h"

namespace ocltidy::witness {

using symbolic::Condition;
using symbolic::Quantity;

/// That of the full profile, and the largest that was measured, on NVIDIA's
/// driver.
constexpr int64_t LeastBaseAlignment = 128, AnyBaseAlignment = 512;

/// How far a kernel goes into the memory of one parameter.
struct Reach {
  int64_t Bytes = 0;
  /// Data decides, or part of the kernel was not followed.
  bool MayGoFurther = false;
  bool Reads = false, Writes = false;
};

class Numbers {
public:
  /// Looks for numbers that suit \p Calls and all that they depend on.
  Numbers(const symbolic::Scenario &Here,
          llvm::ArrayRef<const trace::Event *> Calls,
          llvm::ArrayRef<Correction> Corrections);

  /// Whether the program can get to the experiment with these numbers.
  bool areFeasible() const { return Solution.isSatisfied(); }
  /// Whether of() has returned a number that the source does not give.
  bool anyChosen() const { return Chosen; }

  /// The largest that of() has been asked for, before any scaling.
  int64_t largest() const { return Largest; }
  /// From now on, large numbers are about \p Factor times smaller.
  void scaleDown(int64_t Factor) { Scale = Factor; }

  /// Empty for a null quantity.
  std::optional<int64_t> of(Quantity Q);
  /// Whether \p Q comes to a number that the source gives, on the branches that
  /// the experiment takes.
  bool isSettled(Quantity Q) const { return Q && !dependsOnInput(Q, false); }

  Reach reach(const trace::Event &Launch, unsigned Param) const;

  /// A model for another point of the program, where loops are free to take any
  /// pass. It has the experiment's numbers for the symbols in \p Facts.
  symbolic::Model modelAt(const symbolic::Path &Point,
                          llvm::ArrayRef<Condition> Facts) const;
  /// Gives \p Other the experiment's numbers for the symbols in \p Q.
  void lend(symbolic::Model &Other, Quantity Q) const;

private:
  int64_t scaled(int64_t Number) const;
  bool dependsOnInput(Quantity Q, bool ThroughBranches) const;
  std::optional<int64_t> lastByte(const trace::Event &Launch,
                                  const binding::Access &Touch) const;

  symbolic::Scenario Here;
  symbolic::Model Solution;
  /// Those of the host's calls, as opposed to a kernel's own.
  llvm::DenseSet<const symbolic::Symbol *> HostSymbols;
  bool Chosen = false;
  int64_t Largest = 0, Scale = 1;
};

} // namespace ocltidy::witness

#endif
