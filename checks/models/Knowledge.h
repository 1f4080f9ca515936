// What all evaluations of one program share.

#ifndef OPENCL_TIDY_CHECKS_MODELS_KNOWLEDGE_H
#define OPENCL_TIDY_CHECKS_MODELS_KNOWLEDGE_H

#include "checks/eval/Memory.h"
#include "checks/summary/Summaries.h"
#include "checks/trace/Trace.h"

namespace ocltidy::models {

// The models write what a trace holds, so they share its vocabulary.
using namespace trace;
using binding::KernelBinder;

struct Knowledge {
  Knowledge(const program::Program &Code, KernelBinder &Binder, bool WantData)
      : Code(Code), Binder(Binder), WantData(WantData) {}

  const program::Program &Code;
  KernelBinder &Binder;
  /// Whether traces record the numbers that the host stores in arrays.
  bool WantData;

  summary::Summaries Summaries{Code};
  eval::Universe World;
  std::deque<Event> Events;
  std::deque<KernelRun> Runs;
  llvm::DenseMap<const Object *, const Event *> Creations;
  /// The options of each program's last build.
  llvm::DenseMap<const Object *, Value> BuiltWith;

  const Event *creation(const Value &V) const {
    return V.is(Value::Handle) ? Creations.lookup(V.Target) : nullptr;
  }
};

} // namespace ocltidy::models

#endif
