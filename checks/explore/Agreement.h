// Decides what may be assumed of a field or global, from the stores that the
// evaluations of its set-ups have seen.

#ifndef OPENCL_TIDY_CHECKS_EXPLORE_AGREEMENT_H
#define OPENCL_TIDY_CHECKS_EXPLORE_AGREEMENT_H

#include "checks/models/Definition.h"

namespace ocltidy::explore {

/// What one function's evaluation stored.
struct SeenStores {
  std::vector<models::Definition> Definitions;
  llvm::DenseSet<const ir::Node *> FollowedCalls;
};

/// What all stores to \p Key that may be for \p Wanted agree on: one value, or
/// else, with no identity, one proportion.
std::optional<models::Definition>
agreeOn(const models::Knowledge &Lasting, llvm::StringRef Key,
        const models::Position &Wanted,
        llvm::ArrayRef<const SeenStores *> Seen);

} // namespace ocltidy::explore

#endif
