// Executes loops. The first passes run as they are, which finishes short loops
// and shows what a pass changes. One further pass, with its number as a ranged
// symbol, then stands for all of them.

#ifndef OPENCL_TIDY_CHECKS_EVAL_LOOPS_H
#define OPENCL_TIDY_CHECKS_EVAL_LOOPS_H

#include "checks/eval/CallStack.h"
#include "checks/eval/Part.h"

namespace ocltidy::eval {

class LoopExecutor : public Part {
public:
  using Part::Part;

  void executeLoop(const ir::Node &Loop);

private:
  struct LoopChange;

  State testLoop(const ir::Node &Loop, std::optional<int64_t> &Distance);
  void runPass(const ir::Node &Loop, JumpTarget &Exits);
  unsigned unrollLimit(const ir::Node &Loop, bool Counted);
  void summariseLoop(const ir::Node &Loop, State Entry, const State &AfterFirst,
                     unsigned FirstObject, unsigned FirstSymbol);
  void applyChanges(llvm::ArrayRef<LoopChange> Changes, Quantity Passes);
  bool reviseChanges(llvm::SmallVectorImpl<LoopChange> &Changes,
                     const State &Head, Quantity Pass, unsigned FirstObject);
};

} // namespace ocltidy::eval

#endif
