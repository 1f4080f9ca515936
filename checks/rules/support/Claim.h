// A finding in the making, and where its mistake is written.

#ifndef OPENCL_TIDY_CHECKS_RULES_SUPPORT_CLAIM_H
#define OPENCL_TIDY_CHECKS_RULES_SUPPORT_CLAIM_H

#include "checks/report/Report.h"
#include "checks/witness/Witness.h"

namespace ocltidy::rules {

using api::Operation;
using api::Role;
using eval::Frame;
using eval::Site;
using eval::Value;
using ir::TypeKind;
using symbolic::Quantity;
using symbolic::Scenario;
using trace::Event;
using trace::Hazard;
using trace::HostData;
using trace::Operand;
using trace::Trace;
using witness::Remedy;

struct Blame {
  /// Where the finding goes.
  const Site *Reported = nullptr;
  /// The expression that gives the wrong value, which a fix would edit.
  const Site *Written = nullptr;
};

/// Follows \p Given up through the wrappers that only pass it on, but not out
/// of a call that holds the \p Evidence against it.
Blame blame(const Operand &Given, const Frame *Evidence = nullptr);
/// The call itself; or, where wrappers pass \p Subject on to it, their caller.
Blame blameCall(const Event &Call, Role Subject = Role::None);

Position positionOf(const ir::Location &Loc);

class Claim {
public:
  Claim(const ir::Location &At, std::string Message);
  Claim(const Event &Call, const Blame &Where, std::string Message);

  Claim &note(const ir::Location &At, std::string Message);
  /// \p At is in the source of \p Kernel.
  Claim &note(const binding::KernelInfo &Kernel, const ir::Location &At,
              std::string Message);
  /// A size finding at \p Cause explains this one, which is then dropped.
  Claim &explainedBy(const Event *Cause);

  // Fixes. Each does nothing where the text cannot safely be edited.
  Claim &replace(const Site *Written, std::string Text);
  Claim &multiplyBySizeOf(const ir::Type &Element, bool IsKernelType = false);

  // The experiment.
  Claim &shownBy(const Event &Focus, std::optional<Scenario> Here = {},
                 const ir::Type *Element = nullptr);
  Claim &correct(const Event &Call, Role Is, Quantity Value, unsigned Item = 0);
  Claim &cure(Remedy How);

  Finding Found;
  /// The call that makes the mistake, if it is one call.
  const Event *About = nullptr;
  llvm::SmallVector<const Event *, 2> Causes;
  witness::Experiment Test;

private:
  Blame Where;
};

} // namespace ocltidy::rules

#endif
