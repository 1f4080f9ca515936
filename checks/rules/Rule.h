// What a check sees, and how it reports.

#ifndef OPENCL_TIDY_CHECKS_RULES_RULE_H
#define OPENCL_TIDY_CHECKS_RULES_RULE_H

#include "checks/rules/Options.h"
#include "checks/rules/support/Claim.h"
#include "checks/rules/support/Evidence.h"
#include "checks/rules/support/Shortfalls.h"
#include "checks/rules/support/Wording.h"
#include <deque>

namespace ocltidy::rules {

/// One trace, or the lost statuses of the whole program.
class Context {
public:
  Context(const Options &Config, const Trace &Seen,
          llvm::ArrayRef<status::LostStatus> Losses)
      : Config(Config), Seen(Seen), Losses(Losses), Data(Seen),
        Shortfalls(findShortfalls(Seen)) {}

  const Options &Config;
  const Trace &Seen;
  llvm::ArrayRef<status::LostStatus> Losses;
  const Evidence Data;
  const std::vector<Shortfall> Shortfalls;

  auto calls() const { return llvm::make_pointee_range(Seen.Events); }

  /// Reports a mistake that \p Call makes at \p Where.
  Claim &report(const Event &Call, const Blame &Where, std::string Message) {
    return Claims.emplace_back(Call, Where, std::move(Message));
  }
  Claim &report(const ir::Location &At, std::string Message) {
    return Claims.emplace_back(At, std::move(Message));
  }

  std::deque<Claim> Claims;
};

#define CHECK(Function, Name, Summary) void Function(Context &Check);
#define SIZE_CHECK CHECK
#include "checks/rules/Checks.def"

} // namespace ocltidy::rules

#endif
