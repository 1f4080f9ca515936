// What a rule yields: a mistake, its message, and the evidence for it.

#ifndef OPENCL_TIDY_CHECKS_RULES_VIOLATION_H
#define OPENCL_TIDY_CHECKS_RULES_VIOLATION_H

#include "checks/rules/Diagnostic.h"
#include "checks/rules/Mistake.h"
#include "checks/rules/support/Blame.h"
#include "checks/symbolic/Prover.h"

namespace ocltidy::rules {

using symbolic::Scenario;

/// One way to break a rule. It holds the facts and owns their wording. Its
/// severity is high unless it has a severity().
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

/// An edit that would mend a violation. Whether it is safe for the rest of the
/// program is decided later.
struct FixProposal {
  std::vector<Edit> Edits;
  const program::FunctionInfo *In = nullptr;
  /// The expression that changes, and what it then is.
  const ir::Node *Before = nullptr, *After = nullptr;
  /// Holds the nodes of After.
  std::shared_ptr<ir::Module> Arena;
};

Position positionOf(const ir::Location &Loc);

class Violation {
public:
  Violation(const ir::Location &At, std::string Message, Mistake What);
  Violation(const Event &Call, const Blame &Where, std::string Message,
            Mistake What);

  Violation &note(const ir::Location &At, std::string Message);
  Violation &note(const Site &At, std::string Message);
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

  Position At;
  std::string Message;
  std::vector<Note> Notes;
  /// The expression that gives the wrong value; may be null.
  const Site *Written = nullptr;
  /// Alternatives, the best first.
  llvm::SmallVector<FixProposal, 0> Fixes;
  Mistake What;
  Severity Level = Severity::High;
  Consequence Effect;
  /// The call that makes the mistake, if it is one call.
  const Event *About = nullptr;
  llvm::SmallVector<const Event *, 2> Causes;
};

} // namespace ocltidy::rules

#endif
