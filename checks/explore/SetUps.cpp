#include "checks/explore/SetUps.h"

using ocltidy::api::Operation;
using ocltidy::ir::HandleKind;
using ocltidy::ir::TypeKind;
using ocltidy::program::bit;
using ocltidy::program::FunctionInfo;

namespace ocltidy::explore {

/// More than this many are unlikely to agree.
static constexpr size_t MaxSetUps = 6;
/// From a setter, through a helper, to the function that has the values.
static constexpr unsigned MaxClimb = 4;
/// In nodes that use OpenCL. Only a kernel is worth a long evaluation.
static constexpr unsigned MaxWeightForNumber = 3000, MaxWeightForBuffer = 10000;

static bool isWorthKnowing(HandleKind Kind) {
  return Kind == HandleKind::Memory || Kind == HandleKind::Kernel ||
         Kind == HandleKind::Program || Kind == HandleKind::Queue;
}

/// Whether what \p Function stores is likely to be of its callers' choosing.
static bool needsCallers(const FunctionInfo &Function) {
  const ir::Function &Code = *Function.Code;
  if (Function.Callers.empty() || Function.Callers.size() > MaxSetUps ||
      Function.HasOtherCallers || Function.AddressTaken ||
      !llvm::all_of(Function.Callers, [](const FunctionInfo *Caller) {
        return Caller->usesOpenCL();
      }))
    return false;
  return llvm::any_of(Code.params(), [&](const ir::Variable &Param) {
    const ir::Type &Ty = Param.Ty->Element ? *Param.Ty->Element : *Param.Ty;
    bool IsText = Ty.is(TypeKind::Text) || Param.Ty->is(TypeKind::Text) ||
                  (Param.Ty->Element && Ty.Size == 1);
    return IsText ||
           (isWorthKnowing(Ty.Handle) && Ty.Handle != HandleKind::Queue) ||
           (Param.Name != "this" && Function.Callers.size() == 1);
  });
}

static void addWithCallers(const FunctionInfo &Function, unsigned Climbed,
                           FunctionSet &To) {
  if (Climbed == MaxClimb || !needsCallers(Function)) {
    To.insert(&Function);
    return;
  }
  for (const FunctionInfo *Caller : Function.Callers)
    addWithCallers(*Caller, Climbed + 1, To);
}

/// Whether \p Function may fill the fields whose addresses a global table
/// holds.
static bool makesKernelsItself(const FunctionInfo &Function) {
  auto Makes = [](const FunctionInfo *One) {
    return One->Operations & bit(Operation::CreateKernel);
  };
  return Makes(&Function) && llvm::none_of(Function.Callees, Makes);
}

FunctionSet findSetUps(const program::Program &Code, llvm::StringRef Key,
                       const ir::Type &Ty) {
  const program::StoreSites &Sites = Code.stores(Key);
  bool IsHandle = Ty.Handle != HandleKind::None;
  if ((Sites.Elsewhere && (Sites.Elsewhere->Stores || Sites.Elsewhere->Lent)) ||
      (IsHandle ? !isWorthKnowing(Ty.Handle)
                : Sites.Stores.size() != 1 || Sites.Exposed))
    return {};
  FunctionSet Writers(Sites.StoredBy.begin(), Sites.StoredBy.end());
  for (const FunctionInfo *Exposer : Sites.ExposedBy) {
    if (Exposer && Exposer->usesOpenCL())
      Writers.insert(Exposer);
    for (const FunctionInfo &Function : Code.functions())
      if (!Exposer && makesKernelsItself(Function))
        Writers.insert(&Function);
  }
  FunctionSet Roots;
  for (const FunctionInfo *Writer : Writers)
    addWithCallers(*Writer, 0, Roots);
  auto IsCheap = [&](const FunctionInfo *Root) {
    return (IsHandle || Root->usesOpenCL() ||
            Root->Code->Name.ends_with("::new")) &&
           Code.openCLWeight(*Root) <= (Ty.Handle == HandleKind::Memory
                                            ? MaxWeightForBuffer
                                            : MaxWeightForNumber);
  };
  bool IsWorthIt = Ty.Handle == HandleKind::Kernel ||
                   Ty.Handle == HandleKind::Program ||
                   llvm::all_of(Roots, IsCheap);
  return IsWorthIt && Roots.size() <= MaxSetUps ? Roots : FunctionSet();
}

} // namespace ocltidy::explore
