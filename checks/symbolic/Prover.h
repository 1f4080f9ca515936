// Looks for a way through the program on which a contradiction arises. Whether
// the program can take it is for the feasibility gate to say.

#ifndef OPENCL_TIDY_CHECKS_SYMBOLIC_PROVER_H
#define OPENCL_TIDY_CHECKS_SYMBOLIC_PROVER_H

#include "checks/symbolic/Path.h"

namespace ocltidy::symbolic {

/// One way through the program: a path, with some of its choices settled and
/// its loops and work-items maybe fixed to one pass.
class Scenario {
public:
  explicit Scenario(Path Reached) : Reached(Reached) {}

  /// \p Q as it is here. Null stays null.
  Quantity operator()(Quantity Q) const;
  const Path &path() const { return Reached; }
  [[nodiscard]] Scenario with(Condition C, Fact::Reason Why) const;
  [[nodiscard]] Scenario fixing(const Symbol &Ranged, Quantity Value) const;
  /// What \p Ranged is fixed to, or null.
  Quantity fixed(const Symbol &Ranged) const;
  /// The same way, where the contradiction is that \p Holds.
  [[nodiscard]] Scenario claiming(Condition Holds) const;
  /// What must hold besides the path: the claim, and each fixed value.
  llvm::SmallVector<Condition> goal() const;

  /// Whether \p Q is at least zero for all inputs. The inputs in \p Sizes are
  /// taken to be at least one.
  bool isNonNegative(Quantity Q, Quantity Sizes = {}) const;
  /// Whether \p Need is never less than \p Have, and more unless an input
  /// happens to be 0, 1 or a round number.
  bool exceeds(Quantity Need, Quantity Have) const;

private:
  Path Reached;
  std::optional<Condition> Claim;
  llvm::SmallVector<std::pair<const Symbol *, Quantity>, 2> Fixed;
};

using ScenarioTest = llvm::function_ref<bool(const Scenario &)>;

/// The way with the fewest guesses to settle the choices in \p Involved that
/// passes
/// \p Test. Null quantities are skipped.
std::optional<Scenario> findScenario(const Scenario &Start,
                                     llvm::ArrayRef<Quantity> Involved,
                                     ScenarioTest Test);

/// A scenario in which \p Need exceeds \p Have, trying the last pass of each
/// loop and the last work-item.
std::optional<Scenario> findExcess(const Path &Reached, Quantity Need,
                                   Quantity Have);

/// What \p Q leaves when divided by \p Divisor, if that is the same for all
/// inputs.
std::optional<int64_t> residue(Quantity Q, int64_t Divisor);

} // namespace ocltidy::symbolic

#endif
