#include "checks/eval/Statements.h"
#include "checks/eval/Evaluator.h"
#include "llvm/Support/SaveAndRestore.h"

using ocltidy::ir::Op;
using ocltidy::ir::TypeKind;

namespace ocltidy::eval {

Value StatementExecutor::executeBlock(const ir::Node &S) {
  size_t Size = Eval.Stack.Active->Scope.size();
  Value Last;
  for (const ir::Node *Step : S.Operands) {
    if (Step == S.Operands.back() && Step->Kind < Op::Nothing &&
        !S.Ty->is(TypeKind::Void))
      Last = Eval.Expressions.evaluate(*Step);
    else
      execute(*Step);
  }
  if (!S.has(ir::Unscoped)) {
    // An aggregate that a statement expression yields is read after its end.
    if (!S.Ty->isAggregate())
      Eval.Destructors.endScope(Size, S);
    Eval.Stack.Active->Scope.truncate(Size);
  }
  return Last;
}

void StatementExecutor::declare(const ir::Node &S) {
  const ir::Variable &Declared =
      Eval.Stack.frame().Function->Code->Locals[S.Value];
  Quantity Bytes;
  if (S.Operands.size() > 1 && Declared.Ty->Element &&
      Declared.Ty->Element->Size)
    Bytes = Eval.Operators.integer(Eval.Expressions.evaluate(S[1]), &S[1]) *
            Math.sizeOf(*Declared.Ty->Element);
  Value Pointer = Eval.Stack.Active->Result;
  Object *Storage = Pointer.object();
  if (!S.has(ir::IsResult) || !Pointer.is(Value::Pointer) || !Pointer.Q.is(0)) {
    Storage = &Eval.Access.allocate(Object::Variable, Declared.Ty, Bytes,
                                    Filler::Uninitialized, S);
    Storage->Name = Declared.Name;
    Pointer = World.pointerTo(*Storage, Declared.Ty);
  }
  Eval.Stack.Active->Locals[S.Value] = Storage;
  Eval.Stack.Active->Scope.push_back(Storage);
  Eval.Expressions.initialise(Pointer, *Declared.Ty, S[0], Declared.Name, S);
}

void StatementExecutor::jump(JumpTarget *To, const ir::Node &At) {
  if (To)
    Eval.Destructors.endScope(To->ScopeSize, At);
  State Leaving = Eval.Branches.leave();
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

void StatementExecutor::executeSwitch(const ir::Node &S) {
  Quantity Tested =
      Eval.Operators.integer(Eval.Expressions.evaluate(S[0]), &S[0]);
  if (!Tested.constant() && isLive() && Eval.Unfollowed.isWorthSkipping(S))
    return Eval.Unfollowed.skip(S);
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
    Quantity Low =
        Eval.Operators.integer(Eval.Expressions.evaluate((*Case)[0]));
    Quantity High =
        Eval.Operators.integer(Eval.Expressions.evaluate((*Case)[1]));
    State Rest = Eval.Branches.split(
        Low == High ? Math.compare(Op::Equal, Tested, Low)
                    : Math.both(Math.compare(Op::GreaterEqual, Tested, Low),
                                Math.compare(Op::LessEqual, Tested, High)));
    if (isLive())
      Eval.Stack.Active->Cases.insert_or_assign(Case, Eval.Branches.leave());
    Mem.Now = std::move(Rest);
  }
  JumpTarget Exits{Eval.Stack.Active->Scope.size()};
  State Unmatched = Eval.Branches.leave();
  if (Default) {
    Eval.Stack.Active->Cases.insert_or_assign(Default, std::move(Unmatched));
    Unmatched = Eval.Branches.leave();
  }
  llvm::SaveAndRestore Inside(Eval.Stack.Active->Break, &Exits);
  execute(S[1]);
  Mem.join(std::move(Unmatched));
  Eval.Branches.joinAll(Exits.Arrived);
}

void StatementExecutor::arriveAt(const ir::Node &Label) {
  if (Label.is(Op::Case)) {
    if (auto Arriving = Eval.Stack.Active->Cases.extract(&Label))
      Mem.join(std::move(Arriving.mapped()));
    return;
  }
  llvm::SmallVector<State> Arriving;
  for (auto &Jump :
       llvm::make_range(Eval.Stack.Active->Jumps.equal_range(Label.Value)))
    Arriving.push_back(std::move(Jump.second));
  Eval.Stack.Active->Jumps.erase(Label.Value);
  Eval.Branches.joinAll(Arriving);
  // Any part of the function may have run before a jump back.
  if (Label.has(ir::LoopHead) && isLive())
    Eval.Unfollowed.forgetWrites(*Eval.Stack.frame().Function->Code->Body);
}

void StatementExecutor::executeReturn(const ir::Node &S) {
  const ir::Type &Ty = *Eval.Stack.frame().Function->Code->Result;
  if (Ty.is(TypeKind::Void))
    Eval.Expressions.evaluate(S[0]);
  else if (!llvm::is_contained(Eval.Stack.Active->Scope,
                               Eval.Stack.Active->Result.object()))
    Eval.Expressions.initialise(Eval.Stack.Active->Result, Ty, S[0], "", S);
  Eval.Destructors.endScope(0, S);
  if (isLive())
    Eval.Stack.Active->Returns.push_back(Eval.Branches.leave());
}

void StatementExecutor::execute(const ir::Node &S) {
  // A jump can lead into code that is not reached from above.
  if (isLive() ? !Eval.step() : !S.has(ir::HasLabel) || Eval.Steps.mustStop())
    return;
  llvm::SaveAndRestore Deeper(Eval.Stack.Nesting, Eval.Stack.Nesting + 1);
  switch (S.Kind) {
  case Op::Block:
    executeBlock(S);
    return;
  case Op::Declare:
    return isLive() ? declare(S) : void();
  case Op::Initialize:
    return Eval.Expressions.initialise(Eval.Expressions.evaluate(S[0]),
                                       *S[0].Ty, S[1],
                                       S[0].Member ? S[0].Member->Name : "", S);
  case Op::If: {
    State Other = Eval.Expressions.branch(S[0]);
    bool IsOpen = isLive() && Other.Live;
    auto Take = [&](const ir::Node &Branch) {
      IsOpen &&Eval.Unfollowed.isWorthSkipping(Branch)
          ? Eval.Unfollowed.skip(Branch)
          : execute(Branch);
    };
    Take(S[1]);
    std::swap(Mem.Now, Other);
    Take(S[2]);
    Mem.join(std::move(Other));
    return;
  }
  case Op::Loop:
    return isLive() ? Eval.Loops.executeLoop(S) : void();
  case Op::Switch:
    return executeSwitch(S);
  case Op::Case:
  case Op::Label:
    return arriveAt(S);
  case Op::Goto:
    Eval.Stack.Active->Jumps.emplace(S.Value, Eval.Branches.leave());
    return;
  case Op::Break:
    return jump(Eval.Stack.Active->Break, S);
  case Op::Continue:
    return jump(Eval.Stack.Active->Continue, S);
  case Op::Return:
    return executeReturn(S);
  case Op::Try:
    // A handler is an error exit.
    return execute(S[0]);
  default: {
    // Temporaries end with their statement, and would weigh on every join.
    size_t Before = Eval.Expressions.Temporaries.size();
    Eval.Expressions.evaluate(S);
    for (const Object *Ended :
         llvm::drop_begin(Eval.Expressions.Temporaries, Before))
      Mem.destroy(*Ended);
    Eval.Expressions.Temporaries.resize(Before);
  }
  }
}

} // namespace ocltidy::eval
