// Executes statements other than loops.

#ifndef OPENCL_TIDY_CHECKS_EVAL_STATEMENTS_H
#define OPENCL_TIDY_CHECKS_EVAL_STATEMENTS_H

#include "checks/eval/CallStack.h"
#include "checks/eval/Part.h"

namespace ocltidy::eval {

class StatementExecutor : public Part {
public:
  using Part::Part;

  void execute(const ir::Node &S);
  Value executeBlock(const ir::Node &S);

private:
  void declare(const ir::Node &S);
  void executeSwitch(const ir::Node &S);
  void executeReturn(const ir::Node &S);
  void arriveAt(const ir::Node &Label);
  void jump(JumpTarget *To, const ir::Node &At);
};

} // namespace ocltidy::eval

#endif
