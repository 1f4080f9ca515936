#include "checks/eval/Havoc.h"
#include "checks/eval/Evaluator.h"
#include "checks/ir/Spelling.h"

using ocltidy::ir::Op;
using ocltidy::ir::TypeKind;

namespace ocltidy::eval {

static constexpr unsigned MaxFollowedSize = 500;

/// Lets unseen code have \p V and all that it leads to.
void Havoc::escape(const Value &V, Reach How,
                   llvm::DenseSet<const Object *> &Seen) {
  forEachLeaf(V, [&](const Value &One) {
    Object *Target = One.object();
    if (!Target)
      return;
    if (One.is(Value::Handle)) {
      Target->Escaped = true;
      if (How == Reach::UsesOpenCL && Seen.insert(Target).second)
        Mem.forgetAll(*Target);
      return;
    }
    if (Seen.size() > 256 || (!One.Member && !Seen.insert(Target).second))
      return;
    Place Reached = Place::around(One);
    llvm::SmallVector<std::pair<Value, const ir::Type *>> Held;
    for (const Cell &C : Mem.cells(*Target))
      if (C.Ty && C.Holds.Kind >= Value::Pointer && C.Where.mayOverlap(Reached))
        Held.emplace_back(C.Holds, C.Ty);
    if (How != Reach::Reads)
      Eval.Access.overwrite(One, Filler::Forgotten);
    for (auto [Inner, Ty] : Held) {
      Inner.Member = nullptr;
      escape(Inner, Ty->ConstTarget ? Reach::Reads : How, Seen);
    }
  });
}

void Havoc::forgetGlobalsOf(const FunctionInfo &Function) {
  llvm::SmallSetVector<const FunctionInfo *, 16> Reached;
  Reached.insert(&Function);
  llvm::SmallSetVector<const GlobalInfo *, 8> Written;
  for (size_t Next = 0; Next < Reached.size() && Next < 200; ++Next) {
    Written.insert(Reached[Next]->Writes.begin(), Reached[Next]->Writes.end());
    Reached.insert(Reached[Next]->Callees.begin(),
                   Reached[Next]->Callees.end());
  }
  Eval.Steps.charge(Reached.size() / 4);
  for (const GlobalInfo *Global : Written)
    if (Object &Storage = Eval.Statics.global(*Global);
        Storage.Default.Kind != Filler::Input || !Mem.cells(Storage).empty())
      if (!Global->Definition || !Global->Definition->Constant)
        Eval.Access.overwrite(World.pointerTo(Storage, Storage.Ty),
                              Filler::Forgotten);
}

/// A key for \p Args, if the call can see nothing that changes.
static std::optional<std::vector<uint64_t>>
fingerprint(llvm::ArrayRef<Value> Args) {
  std::vector<uint64_t> Key;
  for (const Value &Arg : Args) {
    if (!Arg.is(Value::Integer) && !Arg.object())
      return std::nullopt;
    Key.push_back(reinterpret_cast<uintptr_t>(Arg.object()));
    Key.push_back(Arg.Q ? reinterpret_cast<uintptr_t>(Arg.Q.folded().get())
                        : 0);
  }
  return Key;
}

Value Havoc::unknownCall(Invocation &Call, const FunctionInfo *Body) {
  const ir::Callee &Callee = *Call.Callee;
  bool CallsBack = llvm::any_of(Call.Nodes, [](const ir::Node *Arg) {
    return Arg->is(Op::Function) || Arg->Ty->Name.contains("lambda");
  });
  bool MayUseOpenCL = Body ? Body->usesOpenCL() : !Callee.Library || CallsBack;
  bool MayWrite = !Body || Body->WritesThroughPointers;
  bool Wrote = false;
  llvm::DenseSet<const Object *> Seen;
  for (auto [Index, Arg] : llvm::enumerate(Call.Args)) {
    const ir::Type *Param =
        Index < Callee.Params.size() ? Callee.Params[Index].Ty : nullptr;
    const ir::Type &Given = *Call.Nodes[Index]->Ty;
    bool IsConstant =
        Param ? Param->ConstTarget || (Param->isAggregate() && !CallsBack)
              : !Callee.Name.contains("scanf") &&
                    (Callee.Library || Given.ConstTarget);
    if (Callee.Library && program::onlyInspects(Callee.Name))
      IsConstant = true;
    bool Writes = MayWrite && !IsConstant;
    Wrote |= Writes && Arg.is(Value::Pointer);
    if (MayUseOpenCL && !Writes) {
      // A constant wrapper still lets its handle be used.
      Value Handle = Arg.is(Value::Pointer) && Arg.Element &&
                             Arg.Element->Handle != ir::HandleKind::None
                         ? Eval.Access.peek(Arg, *Arg.Element)
                         : Arg;
      if (!Handle.is(Value::Pointer))
        escape(Handle, Reach::UsesOpenCL, Seen);
    }
    escape(Arg,
           !Writes        ? Reach::Reads
           : MayUseOpenCL ? Reach::UsesOpenCL
                          : Reach::Writes,
           Seen);
    // What a library function stores through a pointer is news from outside.
    if (Writes && !Body && Arg.is(Value::Pointer) && !Given.isAggregate() &&
        Arg.Element && Arg.Element->is(TypeKind::Integer))
      Eval.Access.overwrite(Arg, Filler::Input);
  }
  if (Body) {
    forgetGlobalsOf(*Body);
  } else if (MayUseOpenCL) {
    for (auto [Global, Storage] : Eval.Statics.Globals)
      if (const ir::Global *Known = Global->Definition;
          !Mem.cells(*Storage).empty() &&
          (!Known || (!Known->Constant && (!Known->Internal || CallsBack) &&
                      Storage->Ty->is(TypeKind::Integer))))
        Eval.Access.overwrite(World.pointerTo(*Storage, Storage->Ty),
                              Filler::Forgotten);
  }
  if (MayUseOpenCL)
    Eval.Env.unseenCode(Body ? Body->Operations : ~0U);
  if (!Call.Into.is(Value::Unknown)) {
    Eval.Access.overwrite(Call.Into, Body ? Filler::Forgotten : Filler::Input);
    return Call.Into;
  }
  const ir::Type &Ty =
      Call.Call->has(ir::LValue) ? *Callee.Result : *Call.Call->Ty;
  // Asking the same question twice gives the same answer, or two tests of it
  // would seem unrelated.
  std::optional<std::vector<uint64_t>> Key = fingerprint(Call.Args);
  bool Repeats = Key && !Wrote && Ty.is(TypeKind::Integer) &&
                 !Callee.Key.empty() && (!Callee.Library || !Key->empty());
  if (!Repeats)
    return World.unknown(Ty, /*IsInput=*/!Body, Call.Call);
  auto [Known, New] = Results.try_emplace({Callee.Key, *Key});
  return New ? Known->second = World.unknown(Ty, !Body, Call.Call)
             : Known->second;
}

/// The variable that an lvalue or pointer expression starts from.
static const ir::Node *rootOf(const ir::Node &E, bool &Dereferences) {
  if (E.is(Op::Local) || E.is(Op::Global))
    return &E;
  Dereferences |= E.is(Op::Load) || E.isCall();
  return E.Operands.empty() ? nullptr : rootOf(E[0], Dereferences);
}

const Havoc::WriteSet &Havoc::writesOf(const ir::Node &S) {
  auto [Slot, New] = WriteSets.try_emplace(&S);
  WriteSet &Writes = Slot->second;
  if (!New)
    return Writes;
  auto Note = [&](const ir::Node &Place) {
    bool Dereferences = false;
    const ir::Node *Root = rootOf(Place, Dereferences);
    if (Root && Root->is(Op::Global))
      Writes.Globals.insert(
          &Eval.Code.global(*Eval.Stack.frame().Home, Root->Text));
    else if (Root)
      (Dereferences ? Writes.PassedOn : Writes.Assigned).insert(Root->Value);
  };
  ir::walk(S, [&](const ir::Node &Part) {
    Eval.Steps.charge(1);
    Writes.Returns |= Part.is(Op::Return);
    if (Part.is(Op::Assign) || Part.is(Op::Update))
      Note(Part[0]);
    if (!Part.isCall())
      return;
    const FunctionInfo *Body = Eval.Code.target(*Part.Target).Body;
    if (Body)
      Writes.Globals.insert(Body->Writes.begin(), Body->Writes.end());
    for (auto [Position, Arg] : llvm::enumerate(Part.arguments())) {
      size_t Index = Position + Part.Target->Constructor;
      bool IsConstant = Index < Part.Target->Params.size() &&
                        Part.Target->Params[Index].Ty->ConstTarget;
      if (!IsConstant && (!Body || Body->WritesThroughPointers) &&
          (Arg->Ty->isPointer() || Arg->has(ir::LValue)) &&
          !program::onlyInspects(Part.Target->Name))
        Note(*Arg);
    }
  });
  return Writes;
}

void Havoc::forgetWrites(const ir::Node &S) {
  const WriteSet &Writes = writesOf(S);
  Eval.Steps.charge(Writes.PassedOn.size() + Writes.Assigned.size());
  llvm::DenseSet<const Object *> Seen;
  auto Whole = [&](Object &Variable) {
    return World.pointerTo(Variable, Variable.Ty);
  };
  // Its OpenCL calls may release, or set the arguments of, any handle at hand.
  if (Eval.Code.operations(S))
    for (const Object *Variable : Eval.Stack.Active->Scope)
      for (const Cell &Held : llvm::to_vector(Mem.cells(*Variable)))
        escape(Held.Holds,
               Held.Holds.is(Value::Pointer) ? Reach::Reads : Reach::UsesOpenCL,
               Seen);
  for (int64_t Index : Writes.PassedOn)
    if (Object *Variable = Eval.Stack.Active->Locals[Index])
      escape(Variable->Ty->isAggregate()
                 ? Whole(*Variable)
                 : Eval.Access.peek(Whole(*Variable), *Variable->Ty),
             Reach::Writes, Seen);
  for (int64_t Index : Writes.Assigned)
    if (Object *Variable = Eval.Stack.Active->Locals[Index])
      Eval.Access.overwrite(Whole(*Variable), Filler::Forgotten);
  for (const GlobalInfo *Global : Writes.Globals)
    if (!Global->Definition || !Global->Definition->Constant)
      escape(Whole(Eval.Statics.global(*Global)), Reach::Writes, Seen);
  if (uint32_t Operations = Eval.Code.operations(S))
    Eval.Env.unseenCode(Operations);
}

unsigned Havoc::sizeOf(const ir::Node &S) {
  unsigned &Size = Sizes[&S];
  if (Size == 0)
    ir::walk(S, [&](const ir::Node &) { ++Size; });
  return Size;
}

bool Havoc::isWorthSkipping(const ir::Node &S) {
  return sizeOf(S) > MaxFollowedSize && !S.has(ir::HasLabel) &&
         !Eval.Stack.inKernel() && Eval.Code.operations(S) == 0;
}

void Havoc::skip(const ir::Node &S) {
  Eval.Steps.CutShort |= Eval.Code.operations(S) != 0;
  forgetWrites(S);
  const WriteSet &Writes = writesOf(S);
  if (!Writes.Returns)
    return;
  State Stays = Eval.Branches.split(Math.unknownCondition());
  Eval.Access.overwrite(Eval.Stack.Active->Result, Filler::Forgotten);
  Eval.Stack.Active->Returns.push_back(Eval.Branches.leave());
  Mem.Now = std::move(Stays);
}

} // namespace ocltidy::eval
