// What a check sees, and how it reports.

#ifndef OPENCL_TIDY_CHECKS_RULES_RULE_H
#define OPENCL_TIDY_CHECKS_RULES_RULE_H

#include "checks/rules/Options.h"
#include "checks/rules/Violation.h"
#include "checks/rules/support/Evidence.h"
#include "checks/rules/support/Proposals.h"
#include "checks/rules/support/Shortfalls.h"
#include "checks/rules/support/Wording.h"
#include <deque>

namespace ocltidy::rules {

/// One trace, or the lost statuses of one function.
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
  Violation &report(const Event &Call, const Blame &Where,
                    const ViolationKind auto &Kind) {
    return rate(
        Violations.emplace_back(Call, Where, Kind.message(), Kind.mistake()),
        Kind);
  }
  Violation &report(const ir::Location &At, const ViolationKind auto &Kind) {
    return rate(Violations.emplace_back(At, Kind.message(), Kind.mistake()),
                Kind);
  }

  std::deque<Violation> Violations;

private:
  static Violation &rate(Violation &Found, const ViolationKind auto &Kind) {
    if constexpr (requires { Kind.severity(); })
      Found.Level = Kind.severity();
    return Found;
  }
};

#define CHECK(Function, Name, Summary) void Function(Context &Check);
#define SIZE_CHECK CHECK
#include "checks/rules/Checks.def"

} // namespace ocltidy::rules

#endif
