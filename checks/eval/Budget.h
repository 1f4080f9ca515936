// Counts the steps of one evaluation. Steps, unlike seconds, give the same
// result on every machine.

#ifndef OPENCL_TIDY_CHECKS_EVAL_BUDGET_H
#define OPENCL_TIDY_CHECKS_EVAL_BUDGET_H

#include "checks/ir/Module.h"
#include <algorithm>
#include <cstdint>
#include <optional>

namespace ocltidy::eval {

class Budget {
public:
  /// After \p Limit steps, calls and loops are no longer followed; after twice
  /// as many, the evaluation stops.
  explicit Budget(uint64_t Limit) : Limit(Limit) {}

  uint64_t limit() const { return Limit; }
  uint64_t spent() const { return Spent; }
  void cutShort(const ir::Node *At) {
    ++Cuts;
    leaveOut(At);
  }
  /// Reported like a cut, but the functions above \p At stay covered.
  void leaveOut(const ir::Node *At) { FirstCut = FirstCut ? FirstCut : At; }
  void charge(uint64_t Steps) { Spent += Steps; }
  bool isSpent() const { return Spent > HelperEnd.value_or(Limit); }
  bool mustStop() const { return Spent > 2 * Limit; }
  /// Where a helper that starts now, and may take \p Steps, has to end.
  uint64_t endAfter(uint64_t Steps) const {
    return std::min(Spent + Steps, Limit);
  }

  /// Set inside a call that the environment has no interest in.
  std::optional<uint64_t> HelperEnd;
  /// How often something of interest was left out for want of steps, and where
  /// that began.
  unsigned Cuts = 0;
  const ir::Node *FirstCut = nullptr;

private:
  uint64_t Limit;
  uint64_t Spent = 0;
};

} // namespace ocltidy::eval

#endif
