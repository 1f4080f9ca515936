// The one gate that every finding passes: can the program really get there?

#ifndef OPENCL_TIDY_CHECKS_SYMBOLIC_FEASIBILITY_H
#define OPENCL_TIDY_CHECKS_SYMBOLIC_FEASIBILITY_H

#include "checks/symbolic/Path.h"
#include <memory>

namespace ocltidy::symbolic {

enum class Feasibility : uint8_t { Sat, Unsat, Unknown };

/// Whether the gate can say anything about a finding on \p Reached.
bool restsOnFreeGuesses(const Path &Reached);

class FeasibilityGate {
public:
  FeasibilityGate();
  ~FeasibilityGate();

  /// Whether some input takes the program along \p Reached and meets \p Goal.
  /// Unknown where the solver gives up, or where a guess on the path could be
  /// ruled out by something that the analysis does not see.
  Feasibility check(const Path &Reached, llvm::ArrayRef<Condition> Goal = {});

private:
  class Solver;
  /// Made on first use, since most findings lie on a path with no condition.
  std::unique_ptr<Solver> Z3;
};

} // namespace ocltidy::symbolic

#endif
