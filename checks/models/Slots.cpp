#include "checks/models/Slots.h"
#include "checks/ir/Spelling.h"

using ocltidy::ir::Op;

namespace ocltidy::models {

/// The number passes the table's range checks, whose limit is no lower.
static constexpr int64_t LastSlot = 3;

/// The variable that \p E reads or counts up, if it does just that.
static std::string variableIn(const ir::Node &E) {
  const ir::Node &Bare = ir::withoutCasts(E);
  return Bare.is(Op::Load) || Bare.is(Op::Update) ? ir::spell(Bare[0]) : "";
}

bool Slots::fillsSlot(const program::FunctionInfo &Function) {
  if (!Function.Code->Result->is(ir::TypeKind::Integer) ||
      !(Function.Operations & program::bit(Operation::CreateKernel)))
    return false;
  auto [Slot, New] = Fillers.try_emplace(&Function);
  if (!New)
    return Slot->second;
  llvm::SmallVector<std::string> Indices, Results;
  ir::walk(*Function.Code->Body, [&](const ir::Node &Part) {
    if (Part.is(Op::Return) && !variableIn(Part[0]).empty())
      Results.push_back(variableIn(Part[0]));
    if (Part.is(Op::Assign) && Part[0].is(Op::Index) &&
        Part[0].Ty->Handle == ir::HandleKind::Kernel &&
        !ir::withoutCasts(Part[1]).is(Op::Integer))
      Indices.push_back(variableIn(Part[0][1]));
  });
  return Slot->second = Indices.size() == 1 && !Results.empty() &&
                        llvm::all_equal(Results) &&
                        Results.front() == Indices.front();
}

void Slots::returned(const Frame &Call, Value &Result, const Trace &Seen) {
  if (Result.quantity().constant() || !fillsSlot(*Call.Function))
    return;
  const Event *Made = nullptr;
  for (const Event *One : llvm::reverse(Seen.Events)) {
    if (!One->Call->In->isWithin(&Call))
      break;
    if (One->Does != Operation::CreateKernel)
      continue;
    if (Made && Made->Kernel != One->Kernel)
      return;
    Made = One;
  }
  if (!Made)
    return;
  Result =
      Value::integer(Eval.Math.fresh(symbolic::Symbol::Input, 0, LastSlot));
  Known.SlotKernels[Result.Q.asSymbol()] =
      Value::of(Value::Handle, Made->Result);
}

Value Slots::kernelAt(Quantity Index) {
  const symbolic::Symbol *Single = Index.asSymbol();
  if (!Single || Single->Kind != symbolic::Symbol::Choice)
    return Known.SlotKernels.lookup(Single);
  Value Then = kernelAt(Single->Left);
  return Eval.World.choose(Single->If, Then, kernelAt(Single->Right));
}

std::optional<Value> Slots::recall(const Value &Pointer, const ir::Type &Ty) {
  if (Ty.Handle != ir::HandleKind::Kernel || Known.SlotKernels.empty())
    return std::nullopt;
  Quantity Offset =
      Pointer.Member ? Pointer.Q - Pointer.MemberOffset : Pointer.Q;
  Quantity Index = divideExactly(
      Offset.folded(), Eval.Math.number(static_cast<int64_t>(Ty.Size)));
  Value Kernel = Index ? kernelAt(Eval.path().simplify(Index)) : Value();
  return Kernel.is(Value::Unknown) ? std::nullopt : std::optional(Kernel);
}

} // namespace ocltidy::models
