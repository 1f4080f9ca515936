// What all evaluations of one program share.

#ifndef OPENCL_TIDY_CHECKS_ANALYSIS_KNOWLEDGE_H
#define OPENCL_TIDY_CHECKS_ANALYSIS_KNOWLEDGE_H

#include "checks/analysis/Trace.h"
#include "checks/eval/Memory.h"

namespace ocltidy::analysis {

struct Knowledge {
  Knowledge(const eval::Program &Code, KernelBinder &Binder, bool WantData)
      : Code(Code), Binder(Binder), WantData(WantData) {}

  const eval::Program &Code;
  KernelBinder &Binder;
  /// Whether traces record the numbers that the host stores in arrays.
  bool WantData;

  eval::Universe All;
  std::deque<Event> Events;
  std::deque<KernelRun> Runs;
  llvm::DenseMap<const Object *, const Event *> Creations;
  /// The options of each program's last build.
  llvm::DenseMap<const Object *, Value> BuiltWith;

  const Event *creation(const Value &V) const {
    return V.is(Value::Handle) ? Creations.lookup(V.Target) : nullptr;
  }
};

} // namespace ocltidy::analysis

#endif
