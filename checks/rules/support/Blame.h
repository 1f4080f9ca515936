// Finds where a mistake is written, which may be some calls above where it is
// made.

#ifndef OPENCL_TIDY_CHECKS_RULES_SUPPORT_BLAME_H
#define OPENCL_TIDY_CHECKS_RULES_SUPPORT_BLAME_H

#include "checks/trace/Trace.h"

namespace ocltidy::rules {

// The rules read traces, so they share their vocabulary.
using namespace trace;
using ir::TypeKind;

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

/// \p At; or, if a library holds it, the call that leads there.
Site inUsersCode(Site At);

} // namespace ocltidy::rules

#endif
