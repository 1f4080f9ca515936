// Executes statements other than loops.

#ifndef OPENCL_TIDY_CHECKS_EVAL_STATEMENTS_H
#define OPENCL_TIDY_CHECKS_EVAL_STATEMENTS_H

#include "checks/eval/BackwardJumps.h"
#include "checks/eval/CallStack.h"
#include "checks/eval/Part.h"

namespace ocltidy::eval {

class StatementExecutor : public Part {
public:
  using Part::Part;

  void execute(const ir::Node &S);
  Value executeBlock(const ir::Node &S);
  /// Whether \p S is long, and has nothing that matters.
  bool isWorthSkipping(const ir::Node &S) {
    return sizeOf(S) > MaxFollowedSize && canSkip(S);
  }
  /// Does what \p S may do, without following it.
  void skip(const ir::Node &S);
  /// In nodes.
  unsigned sizeOf(const ir::Node &S);

private:
  /// Longer code that makes no call that matters is numerics or parsing, whose
  /// results are no sizes.
  static constexpr unsigned MaxFollowedSize = 500;

  bool canSkip(const ir::Node &S) const;
  void executeIf(const ir::Node &S);
  void executeTry(const ir::Node &S);
  void declare(const ir::Node &S);
  void executeSwitch(const ir::Node &S);
  void executeReturn(const ir::Node &S);
  void arriveAt(const ir::Node &Label);
  void jumpBack(int64_t Label);
  const BackwardJump &jumpsBackTo(int64_t Label);
  void jump(JumpTarget *To, const ir::Node &At);

  llvm::DenseMap<const ir::Node *, unsigned> Sizes;
  std::map<std::pair<const ir::Node *, int64_t>, BackwardJump> BackwardJumps;
};

} // namespace ocltidy::eval

#endif
