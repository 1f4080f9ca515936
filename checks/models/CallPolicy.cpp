#include "checks/models/CallPolicy.h"

using ocltidy::eval::Object;
using ocltidy::eval::Value;
using ocltidy::ir::HandleKind;
using ocltidy::ir::TypeKind;

namespace ocltidy::models {

/// A longer function that keeps books costs more steps than it can repay.
static constexpr unsigned MaxBookkeepingWeight = 500;
/// In nodes that use OpenCL. A filter with a few launches is below the first.
/// Beyond the second, a call would take up most of its caller's budget.
static constexpr unsigned SubsystemWeight = 3000, LibraryWeight = 15000;

bool isBookkeeping(const program::FunctionInfo &Function,
                   llvm::ArrayRef<Value> Args) {
  using enum api::Operation;
  constexpr uint32_t Bookkeeping = program::bit(Other) | program::bit(Query) |
                                   program::bit(Wait) | program::bit(Finish) |
                                   program::bit(Retain) | program::bit(Release);
  bool Yields = !Function.Code->Result->is(TypeKind::Void);
  if ((Function.Operations & ~Bookkeeping) ||
      Function.Weight <= MaxBookkeepingWeight ||
      (Yields && !Function.usesOpenCL()))
    return false;
  return llvm::none_of(Args, [](const Value &Arg) {
    bool IsText = Arg.Element && Arg.Element->Size == 1;
    return Arg.is(Value::Either) ||
           (Arg.object() && Arg.Target->Kind != Object::Foreign && !IsText);
  });
}

/// Whether \p V leads to a buffer, kernel or program that this evaluation made.
static bool leadsToOwnHandle(eval::Memory &Mem, const Value &V,
                             unsigned Depth) {
  bool Found = false;
  eval::forEachLeaf(V, [&](const Value &One) {
    if (One.is(Value::Handle))
      Found |= Mem.isOwn(*One.Target) &&
               One.Target->HandleKind <= HandleKind::Program;
    else if (One.is(Value::Pointer) && Depth > 0)
      Mem.forEachHeld(eval::Region::of(One),
                      [&](const Value &Held, const ir::Type &) {
                        Found = Found || leadsToOwnHandle(Mem, Held, Depth - 1);
                      });
  });
  return Found;
}

bool isSubsystem(eval::Evaluator &Eval, const program::FunctionInfo &Function,
                 llvm::ArrayRef<Value> Args, unsigned BudgetFactor) {
  bool IsElsewhere = Function.Home != Eval.Stack.frame().Home;
  bool IsShared = Function.HasOtherCallers ||
                  Function.Callers.size() >= (IsElsewhere ? 2 : 4);
  if (!Function.usesOpenCL() || !IsShared)
    return false;
  unsigned Weight = Eval.Code.openCLWeight(Function) / BudgetFactor;
  return Weight > LibraryWeight || (Weight > SubsystemWeight &&
                                    llvm::none_of(Args, [&](const Value &Arg) {
                                      return leadsToOwnHandle(Eval.Mem, Arg, 3);
                                    }));
}

} // namespace ocltidy::models
