// Executes statements other than loops.

#include "checks/eval/Evaluator.h"
#include "llvm/Support/SaveAndRestore.h"

using ocltidy::ir::Op;
using ocltidy::ir::TypeKind;

namespace ocltidy::eval {

void Evaluator::destroy(const Value &Pointer, const ir::Type &Ty,
                        const ir::Node &At) {
  if (Ty.is(TypeKind::Sequence) || Ty.is(TypeKind::Text))
    return release(peek(Pointer, Ty), At);
  if (Ty.is(TypeKind::Wrapper))
    return Outside.wrapperDied(peek(Pointer, Ty), At);
  llvm::DenseSet<const Object *> Seen;
  if (Ty.is(TypeKind::Array) && Ty.Element->isAggregate())
    return handOver(Pointer, Reach::Reads, Seen);
  if (!Ty.Destructor.empty()) {
    const FunctionInfo *Destructor =
        Code.function(*frame().Home, Ty.Destructor);
    if (Destructor && shouldEnter(*Destructor, Pointer)) {
      enter(*Destructor, Pointer, {}, &At);
    } else if (!Destructor || Destructor->usesOpenCL()) {
      handOver(Pointer, Reach::UsesOpenCL, Seen);
      Outside.unseenCode(Destructor ? Destructor->Operations : ~0U);
    }
  }
  for (const ir::Field *Field : llvm::reverse(Ty.Fields))
    if (isLive() && Field->Ty->Kind >= TypeKind::Array &&
        !Field->Ty->is(TypeKind::Handle))
      destroy(member(Pointer, *Field), *Field->Ty, At);
}

/// Ends the variables beyond the first \p Size, on the current path only.
void Evaluator::endScope(size_t Size, const ir::Node &At) {
  for (size_t Index = Active->Scope.size(); Index-- > Size && isLive();) {
    Object &Variable = *Active->Scope[Index];
    if (&Variable == Active->Result.object())
      continue;
    destroy(World.pointerTo(Variable, Variable.Ty), *Variable.Ty, At);
    if (Variable.Watched && isLive())
      Outside.died(Variable, At);
    Mem.destroy(Variable);
  }
}

Value Evaluator::executeBlock(const ir::Node &S) {
  size_t Size = Active->Scope.size();
  Value Last;
  for (const ir::Node *Step : S.Operands) {
    if (Step == S.Operands.back() && Step->Kind < Op::Nothing &&
        !S.Ty->is(TypeKind::Void))
      Last = evaluate(*Step);
    else
      execute(*Step);
  }
  if (!S.has(ir::Unscoped)) {
    // An aggregate that a statement expression yields is read after its end.
    if (!S.Ty->isAggregate())
      endScope(Size, S);
    Active->Scope.truncate(Size);
  }
  return Last;
}

void Evaluator::declare(const ir::Node &S) {
  const ir::Variable &Declared = frame().Function->Code->Locals[S.Value];
  Quantity Bytes;
  if (S.Operands.size() > 1 && Declared.Ty->Element &&
      Declared.Ty->Element->Size)
    Bytes = integer(evaluate(S[1]), &S[1]) * Math.sizeOf(*Declared.Ty->Element);
  Value Pointer = Active->Result;
  Object *Storage = Pointer.object();
  if (!S.has(ir::IsResult) || !Pointer.is(Value::Pointer) || !Pointer.Q.is(0)) {
    Storage = &allocate(Object::Variable, Declared.Ty, Bytes,
                        Filler::Uninitialized, S);
    Storage->Name = Declared.Name;
    Pointer = World.pointerTo(*Storage, Declared.Ty);
  }
  Active->Locals[S.Value] = Storage;
  Active->Scope.push_back(Storage);
  initialise(Pointer, *Declared.Ty, S[0], Declared.Name, S);
}

void Evaluator::jump(JumpTarget *To, const ir::Node &At) {
  if (To)
    endScope(To->ScopeSize, At);
  State Leaving = leave();
  if (To && Leaving.Live)
    To->Arrived.push_back(std::move(Leaving));
}

static void collectCases(const ir::Node &S,
                         llvm::SmallVectorImpl<const ir::Node *> &Cases) {
  if (S.is(Op::Case))
    Cases.push_back(&S);
  else if (S.has(ir::HasLabel) && !S.is(Op::Switch))
    for (const ir::Node *Part : S.Operands)
      collectCases(*Part, Cases);
}

void Evaluator::executeSwitch(const ir::Node &S) {
  Quantity Tested = integer(evaluate(S[0]), &S[0]);
  if (!Tested.constant() && isLive() && isDetour(S))
    return skip(S);
  llvm::SmallVector<const ir::Node *> Cases;
  collectCases(S[1], Cases);
  const ir::Node *Default = nullptr;
  for (const ir::Node *Case : Cases) {
    if (Case->Operands.empty()) {
      Default = Case;
      continue;
    }
    if (!isLive())
      break;
    Quantity Low = integer(evaluate((*Case)[0]));
    Quantity High = integer(evaluate((*Case)[1]));
    State Rest = split(
        Low == High ? Math.compare(Op::Equal, Tested, Low)
                    : Math.both(Math.compare(Op::GreaterEqual, Tested, Low),
                                Math.compare(Op::LessEqual, Tested, High)));
    if (isLive())
      Active->Cases.insert_or_assign(Case, leave());
    Mem.Now = std::move(Rest);
  }
  JumpTarget Exits{Active->Scope.size()};
  State Unmatched = leave();
  if (Default) {
    Active->Cases.insert_or_assign(Default, std::move(Unmatched));
    Unmatched = leave();
  }
  llvm::SaveAndRestore Inside(Active->Break, &Exits);
  execute(S[1]);
  Mem.join(std::move(Unmatched));
  joinAll(Exits.Arrived);
}

void Evaluator::arriveAt(const ir::Node &Label) {
  if (Label.is(Op::Case)) {
    if (auto Arriving = Active->Cases.extract(&Label))
      Mem.join(std::move(Arriving.mapped()));
    return;
  }
  llvm::SmallVector<State> Arriving;
  for (auto &Jump : llvm::make_range(Active->Jumps.equal_range(Label.Value)))
    Arriving.push_back(std::move(Jump.second));
  Active->Jumps.erase(Label.Value);
  joinAll(Arriving);
  // Any part of the function may have run before a jump back.
  if (Label.has(ir::LoopHead) && isLive())
    forgetWrites(*frame().Function->Code->Body);
}

void Evaluator::executeReturn(const ir::Node &S) {
  const ir::Type &Ty = *frame().Function->Code->Result;
  if (Ty.is(TypeKind::Void))
    evaluate(S[0]);
  else if (!llvm::is_contained(Active->Scope, Active->Result.object()))
    initialise(Active->Result, Ty, S[0], "", S);
  endScope(0, S);
  if (isLive())
    Active->Returns.push_back(leave());
}

void Evaluator::execute(const ir::Node &S) {
  // A jump can lead into code that is not reached from above.
  if (isLive() ? !step() : !S.has(ir::HasLabel) || Steps > 2 * Budget)
    return;
  llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  switch (S.Kind) {
  case Op::Block:
    executeBlock(S);
    return;
  case Op::Declare:
    return isLive() ? declare(S) : void();
  case Op::Initialize:
    return initialise(evaluate(S[0]), *S[0].Ty, S[1],
                      S[0].Member ? S[0].Member->Name : "", S);
  case Op::If: {
    State Other = branch(S[0]);
    bool IsOpen = isLive() && Other.Live;
    auto Take = [&](const ir::Node &Branch) {
      IsOpen &&isDetour(Branch) ? skip(Branch) : execute(Branch);
    };
    Take(S[1]);
    std::swap(Mem.Now, Other);
    Take(S[2]);
    Mem.join(std::move(Other));
    return;
  }
  case Op::Loop:
    return isLive() ? executeLoop(S) : void();
  case Op::Switch:
    return executeSwitch(S);
  case Op::Case:
  case Op::Label:
    return arriveAt(S);
  case Op::Goto:
    Active->Jumps.emplace(S.Value, leave());
    return;
  case Op::Break:
    return jump(Active->Break, S);
  case Op::Continue:
    return jump(Active->Continue, S);
  case Op::Return:
    return executeReturn(S);
  case Op::Try:
    // A handler is an error exit.
    return execute(S[0]);
  default: {
    // Temporaries end with their statement, and would weigh on every join.
    size_t Before = Temporaries.size();
    evaluate(S);
    for (const Object *Ended : llvm::drop_begin(Temporaries, Before))
      Mem.destroy(*Ended);
    Temporaries.resize(Before);
  }
  }
}

} // namespace ocltidy::eval
