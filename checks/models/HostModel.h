// Gives OpenCL calls their meaning while host code is evaluated, and records
// them. Unless asked otherwise, every call is taken to succeed, so error exits
// are not entered.

#ifndef OPENCL_TIDY_CHECKS_MODELS_HOSTMODEL_H
#define OPENCL_TIDY_CHECKS_MODELS_HOSTMODEL_H

#include "checks/models/CallPolicy.h"
#include "checks/models/CallReader.h"
#include "checks/models/DataUses.h"
#include "checks/models/Elements.h"
#include "checks/models/Invariants.h"
#include "checks/models/Launcher.h"
#include "checks/models/Lifetimes.h"
#include "checks/models/Programs.h"
#include "checks/models/SharedMemory.h"
#include "checks/models/Slots.h"
#include "checks/models/UnseenCode.h"
#include "checks/models/library/Library.h"

namespace ocltidy::models {

class HostModel : public eval::Environment {
public:
  HostModel(Knowledge &Known, Invariants &Lasting, uint64_t Budget)
      : Eval(Known.Summaries, Known.World, *this, Budget),
        Fields(Eval, Known, Lasting), Known(Known) {}

  Trace Out;
  eval::Evaluator Eval;
  FieldTracker Fields;
  /// If set, the call with this number fails, in place of none.
  Quantity FailingCall;

private:
  std::optional<Value> call(eval::Invocation &Call) override;
  std::optional<Value> recall(const Value &Pointer, const ir::Type &Ty,
                              const eval::Filler &Fill) override;
  bool matters(const program::FunctionInfo &Function) const override {
    return Function.PossibleOperations != 0;
  }
  bool matters(const ir::Node &Code) const override {
    return Known.Code.operations(Code) != 0;
  }
  bool isBetterSummarised(const program::FunctionInfo &Function,
                          llvm::ArrayRef<Value> Args) override {
    return isBookkeeping(Function, Args) ||
           isSubsystem(Eval, Function, Args, Known.BudgetFactor);
  }
  bool walksTable(const ir::Node &Loop) const override;
  void affected(llvm::ArrayRef<Object *> Handles,
                summary::EffectSet Does) override;
  void clobbered(summary::Audience Reach) override;
  bool destroys(const Value &Pointer, const ir::Type &Ty,
                const ir::Node &At) override {
    return Standard.destroy(Pointer, Ty, At);
  }
  bool mayWaitForHost() const override { return Unseen.hasUserEvents(); }
  void accessed(const Value &Pointer, const ir::Type &Ty, bool Writes,
                const ir::Node &At) override {
    Shared.accessed(Pointer, Ty, Writes, At);
    Lives.accessed(Pointer, At);
    if (Writes)
      Strings.Storage.written(*Pointer.Target);
  }
  void overwritten(const Value &Handle, const ir::Node &At) override {
    Lives.overwritten(Handle, At);
  }
  void died(Object &Memory, const ir::Node &At) override {
    Shared.died(Memory, At);
    Strings.Storage.died(Memory, At);
  }
  void stored(const Value &Pointer, const ir::Type &Ty, const Value &New,
              const ir::Node &Store) override {
    Fields.stored(Pointer, Ty, New, Store);
    Data.stored(Pointer, Ty, New, Store);
  }
  void subscripted(const Value &Pointer, const ir::Type &Element,
                   Quantity Index, Quantity Bound,
                   const ir::Node &At) override {
    Data.subscripted(Pointer, Element, Index, Bound, At);
  }
  void wrapperCopied(const Value &Handle) override {
    Lives.wrapperCopied(Handle);
  }
  void wrapperDied(const Value &Handle, const ir::Node &At) override {
    Lives.wrapperDied(Handle, At);
  }
  void passEnded(unsigned FirstObject) override {
    Lives.passEnded(FirstObject);
  }
  void returned(const Frame &Call, Value &Result,
                unsigned FirstObject) override;
  size_t mark() override;
  void rollBack(size_t Mark) override;

  Value perform(const eval::Invocation &Call, unsigned Splits = 0,
                bool OneOfSeveral = false);
  Value invokeFunctor(const eval::Invocation &Call);
  llvm::SmallVector<const Event *> creationsOf(const eval::Invocation &Call,
                                               Role Is);
  Value performOrFail(const eval::Invocation &Call);
  Value apply(Event &Done, const CallReader &Reader,
              const eval::Invocation &Call);
  Value create(Event &By, ir::HandleKind Kind);
  void setArgument(const Event &Done);

  void fillHostMemory(Event &Done, const eval::Invocation &Call);
  void affectAliases(const Event &Done);

  Knowledge &Known;
  Texts Strings{Eval};
  Library Standard{Eval, Strings};
  Lifetimes Lives{Eval, Known, Out};
  SharedMemory Shared{Eval, Out};
  Launcher Launches{Eval, Known};
  Slots Numbered{Eval, Known};
  DataUses Data{Eval, Known, Out};
  UnseenCode Unseen{Eval, Known, Out};
  Programs Builds{Eval, Known, Strings, Lives, FailingCall, Out};
  /// The path to the call at hand, before it was split by its handles.
  std::optional<Path> Unsplit;
  /// OpenCL has been given a callback, which any wait may let run.
  bool HasCallbacks = false;
  unsigned FallibleCalls = 0;
  std::vector<std::pair<size_t, size_t>> Marks;
};

} // namespace ocltidy::models

#endif
