// What the parts of the evaluator share. They call each other through their
// Evaluator, as statements, expressions and calls contain each other.

#ifndef OPENCL_TIDY_CHECKS_EVAL_PART_H
#define OPENCL_TIDY_CHECKS_EVAL_PART_H

#include "checks/eval/Environment.h"
#include "checks/eval/Memory.h"

namespace ocltidy::eval {

class Evaluator;

class Part {
public:
  explicit Part(Evaluator &Eval);
  Part(const Part &) = delete;
  Part &operator=(const Part &) = delete;

protected:
  bool isLive() const { return Mem.Now.Live; }
  const symbolic::Path &path() const { return Mem.Now.Reached; }

  Evaluator &Eval;
  Universe &World;
  symbolic::Algebra &Math;
  Memory &Mem;
};

} // namespace ocltidy::eval

#endif
