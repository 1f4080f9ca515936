// What a rule yields: a mistake, its message, and the evidence for it.

#ifndef OPENCL_TIDY_CHECKS_RULES_VIOLATION_H
#define OPENCL_TIDY_CHECKS_RULES_VIOLATION_H

#include "checks/rules/Diagnostic.h"
#include "checks/rules/Mistake.h"
#include "checks/rules/support/Blame.h"
#include "checks/symbolic/Prover.h"

namespace ocltidy::rules {

using symbolic::Scenario;

/// One way to break a rule. It holds the facts and owns their wording.
template <typename T>
concept ViolationKind = requires(const T &Kind) {
  { Kind.message() } -> std::same_as<std::string>;
  { Kind.mistake() } -> std::convertible_to<Mistake>;
};

/// Where a mistake has its effect.
struct Consequence {
  /// Null for a hazard or a lost status, which name their own calls.
  const Event *At = nullptr;
  /// One way to get there; empty for a lost status, which needs none.
  std::optional<Scenario> Here;
  /// The type of the data, where known.
  const ir::Type *Element = nullptr;
  /// The kernel's access that has the effect, if one does.
  const Access *Touch = nullptr;
};

Position positionOf(const ir::Location &Loc);

class Violation {
public:
  Violation(const ir::Location &At, std::string Message, Mistake What);
  Violation(const Event &Call, const Blame &Where, std::string Message,
            Mistake What);

  Violation &note(const ir::Location &At, std::string Message);
  /// \p At is in the source of \p Kernel.
  Violation &note(const KernelInfo &Kernel, const ir::Location &At,
                  std::string Message);
  /// A size finding at \p Cause explains this one, which is then dropped.
  Violation &explainedBy(const Event *Cause);
  /// By default, a mistake has its effect at its own call, on that call's path.
  Violation &arisesAt(const Event &Call, std::optional<Scenario> Here = {},
                      const ir::Type *Element = nullptr);
  Violation &arisesIn(Scenario Here);
  Violation &through(const Access *Touch);

  // Fixes. Each does nothing where the text cannot safely be edited.
  Violation &replace(const Site *Written, std::string Text);
  Violation &multiplyBySizeOf(const ir::Type &Element,
                              bool IsKernelType = false);

  Position At;
  std::string Message;
  std::vector<Note> Notes;
  std::vector<Edit> Fix;
  Mistake What;
  Consequence Effect;
  /// The call that makes the mistake, if it is one call.
  const Event *About = nullptr;
  llvm::SmallVector<const Event *, 2> Causes;

private:
  Blame Where;
};

} // namespace ocltidy::rules

#endif
