#include "checks/binding/KernelSummary.h"
#include "checks/ir/Spelling.h"

using llvm::StringRef;
using ocltidy::ir::Op;
using ocltidy::program::FunctionInfo;

namespace ocltidy::binding {

static constexpr ParameterUse Neither, Reading{true, false},
    Writing{false, true}, Both{true, true};

namespace {

/// Finds what is done through each variable, whatever the order of things. A
/// variable that is given another's pointer passes its own uses on to that.
class UseFinder {
public:
  explicit UseFinder(const program::Program &Code) : Code(Code) {}

  llvm::ArrayRef<ParameterUse> usesIn(const FunctionInfo &Function);

private:
  using Variables = llvm::MutableArrayRef<ParameterUse>;
  /// \p How is what happens to the memory that \p E designates or points to.
  void visit(const ir::Node &E, ParameterUse How, Variables Uses);
  void add(const ir::Node &Variable, ParameterUse How, Variables Uses);
  ParameterUse useBy(const ir::Node &Call, size_t Index);

  const program::Program &Code;
  std::map<const FunctionInfo *, std::vector<ParameterUse>> Known;
  bool Changed = false;
};

} // namespace

ParameterUse UseFinder::useBy(const ir::Node &Call, size_t Index) {
  if (const FunctionInfo *Body = Code.target(*Call.Target).Body)
    return Index < Body->Code->ParamCount ? usesIn(*Body)[Index] : Both;
  StringRef Name = Call.Target->Name;
  if (Name.starts_with("get_image_") || Name == "prefetch")
    return Neither;
  if (Name.starts_with("vload") || Name.starts_with("read_image"))
    return Reading;
  if (Name.starts_with("async_work_group"))
    return Index == 0 ? Writing : Reading;
  return Name.starts_with("vstore") || Name.starts_with("write_image") ? Writing
                                                                       : Both;
}

void UseFinder::add(const ir::Node &Variable, ParameterUse How,
                    Variables Uses) {
  ParameterUse &Old = Uses[Variable.Value];
  Changed |= How.Reads > Old.Reads || How.Writes > Old.Writes;
  Old = {Old.Reads || How.Reads, Old.Writes || How.Writes};
}

void UseFinder::visit(const ir::Node &E, ParameterUse How, Variables Uses) {
  switch (E.Kind) {
  case Op::Load:
    return E[0].is(Op::Local) ? add(E[0], How, Uses)
                              : visit(E[0], Reading, Uses);
  case Op::Local:
    // Its own address is taken, unless it is only stored to.
    if (How.Reads)
      add(E, Both, Uses);
    return;
  case Op::Declare:
    return visit(E[0], Uses[E.Value], Uses);
  case Op::Assign:
  case Op::Update:
    if (E[0].is(Op::Local))
      add(E[0], How, Uses);
    else
      visit(E[0], E.is(Op::Update) ? Both : Writing, Uses);
    return visit(E[1], E[0].is(Op::Local) ? Uses[E[0].Value] : Both, Uses);
  case Op::Call:
    for (auto [Index, Arg] : llvm::enumerate(E.Operands))
      visit(*Arg, useBy(E, Index), Uses);
    return;
  default:
    bool PassesOn = E.has(ir::LValue) || E.Ty->isPointer();
    bool Loses = E.is(Op::Unknown) || E.is(Op::Return) || E.is(Op::InitList) ||
                 (E.is(Op::Cast) && !PassesOn);
    for (const ir::Node *Part : E.Operands)
      visit(*Part, Loses ? Both : PassesOn ? How : Neither, Uses);
  }
}

llvm::ArrayRef<ParameterUse> UseFinder::usesIn(const FunctionInfo &Function) {
  auto [Slot, New] = Known.try_emplace(&Function, Function.Code->Locals.size());
  if (!New)
    return Slot->second;
  bool Outer = Changed;
  do {
    Changed = false;
    visit(*Function.Code->Body, Neither, Slot->second);
  } while (Changed);
  Changed = Outer;
  return Slot->second;
}

KernelSummary summariseKernel(const program::Program &Code,
                              const FunctionInfo &Kernel, bool IsUncertain) {
  KernelSummary Result{.IsUncertain = IsUncertain};
  Result.Parameters.assign(Kernel.Code->ParamCount, Both);
  llvm::SmallSetVector<const FunctionInfo *, 8> Reached;
  Reached.insert(&Kernel);
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    Result.IsUncertain |= Reached[Next]->Code->UncertainBody;
    ir::walk(*Reached[Next]->Code->Body, [&](const ir::Node &Part) {
      StringRef Name = Part.isCall() ? Part.Target->Name : "";
      Result.CountsItems |= Name.starts_with("atom") ||
                            Name.contains("_pipe") || Name == "printf" ||
                            Name.starts_with("work_group_") ||
                            Name.starts_with("sub_group_");
      if (!Name.starts_with("get_") || !Name.ends_with("_id"))
        return;
      Result.UsesGroups |= Name != "get_global_id";
      const ir::Node *Index =
          Part.Operands.empty() ? nullptr : &ir::withoutCasts(Part[0]);
      Result.IdsUsed |=
          Index && Index->is(Op::Integer) ? 1U << (Index->Value & 3) : ~0U;
    });
    Reached.insert(Reached[Next]->Callees.begin(),
                   Reached[Next]->Callees.end());
  }
  if (!Result.IsUncertain)
    llvm::copy(
        UseFinder(Code).usesIn(Kernel).take_front(Kernel.Code->ParamCount),
        Result.Parameters.begin());
  return Result;
}

} // namespace ocltidy::binding
