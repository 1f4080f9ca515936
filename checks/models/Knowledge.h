// What one entry point's evaluation knows. It owns all that the evaluation
// makes, and is freed when the rules have seen the trace.

#ifndef OPENCL_TIDY_CHECKS_MODELS_KNOWLEDGE_H
#define OPENCL_TIDY_CHECKS_MODELS_KNOWLEDGE_H

#include "checks/binding/KernelBinder.h"
#include "checks/eval/Memory.h"
#include "checks/summary/Summaries.h"
#include "checks/trace/Trace.h"

namespace ocltidy::models {

// The models write what a trace holds, so they share its vocabulary.
using namespace trace;
using binding::KernelBinder;

/// What all evaluations of one program share.
struct Setting {
  summary::Summaries &Summaries;
  KernelBinder &Binder;
  /// Whether traces record the numbers that the host stores in arrays.
  bool WantData = false;
  /// Multiplies every limit on steps.
  unsigned BudgetFactor = 1;
  const program::Program &Code = Summaries.Code;
};

struct Knowledge : Setting {
  explicit Knowledge(const Setting &Shared) : Setting(Shared) {}

  eval::Universe World;
  std::deque<Event> Events;
  std::deque<KernelRun> Runs;
  llvm::DenseMap<const Object *, const Event *> Creations;
  std::vector<Object *> Kernels;
  /// The options of each program's last build.
  llvm::MapVector<const Object *, Value> BuiltWith;
  /// The kernel that each slot number stands for.
  llvm::DenseMap<const symbolic::Symbol *, Value> SlotKernels;

  /// The kernel whose slot number \p V is, or else an unknown value.
  Value kernelInSlot(const Value &V) const {
    return V.quantity() ? SlotKernels.lookup(V.Q.asSymbol()) : Value();
  }
  const Event *creation(const Value &V) const {
    return V.is(Value::Handle) ? Creations.lookup(V.Target) : nullptr;
  }
};

} // namespace ocltidy::models

#endif
