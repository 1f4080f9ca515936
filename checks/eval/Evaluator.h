// Evaluates one function, and what it calls, over all paths at once. States
// join where paths meet, and values that differ stay tied to their condition.

#ifndef OPENCL_TIDY_CHECKS_EVAL_EVALUATOR_H
#define OPENCL_TIDY_CHECKS_EVAL_EVALUATOR_H

#include "checks/eval/Branches.h"
#include "checks/eval/Budget.h"
#include "checks/eval/CallStack.h"
#include "checks/eval/Calls.h"
#include "checks/eval/Destruction.h"
#include "checks/eval/Expressions.h"
#include "checks/eval/Havoc.h"
#include "checks/eval/Loops.h"
#include "checks/eval/MemoryAccess.h"
#include "checks/eval/Operators.h"
#include "checks/eval/Statements.h"
#include "checks/eval/StaticStorage.h"
#include "checks/summary/Summaries.h"

namespace ocltidy::eval {

/// Holds the parts of one evaluation together.
class Evaluator {
public:
  Evaluator(summary::Summaries &Summaries, Universe &World, Environment &Env,
            uint64_t StepLimit)
      : Code(Summaries.Code), Summaries(Summaries), World(World),
        Math(World.Math), Env(Env), Mem(World), Steps(StepLimit) {}

  /// Parameters beyond \p Args are unknown.
  void run(const FunctionInfo &Function, llvm::ArrayRef<Value> Args = {});
  /// Counts one step, and returns whether the current path goes on.
  bool step();
  const symbolic::Path &path() const { return Mem.Now.Reached; }

  const program::Program &Code;
  summary::Summaries &Summaries;
  Universe &World;
  symbolic::Algebra &Math;
  Environment &Env;
  Memory Mem;
  Budget Steps;

  CallStack Stack{*this};
  Brancher Branches{*this};
  MemoryAccess Access{*this};
  StaticStorage Statics{*this};
  OperatorEvaluator Operators{*this};
  ExpressionEvaluator Expressions{*this};
  StatementExecutor Statements{*this};
  Destruction Destructors{*this};
  LoopExecutor Loops{*this};
  CallEvaluator Calls{*this};
  Havoc Unfollowed{*this};
};

} // namespace ocltidy::eval

#endif
