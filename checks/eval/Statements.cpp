#include "checks/eval/Statements.h"
#include "checks/eval/Evaluator.h"
#include "checks/ir/Spelling.h"
#include "llvm/Support/SaveAndRestore.h"

using ocltidy::ir::Op;
using ocltidy::ir::TypeKind;

namespace ocltidy::eval {

unsigned StatementExecutor::sizeOf(const ir::Node &S) {
  unsigned &Size = Sizes[&S];
  if (Size == 0)
    ir::walk(S, [&](const ir::Node &) { ++Size; });
  return Size;
}

bool StatementExecutor::canSkip(const ir::Node &S) const {
  return !S.has(ir::HasLabel) && !Eval.Env.followsEverything() &&
         !Eval.Env.matters(S);
}

static bool leaves(const ir::Node &S) {
  return S.is(Op::Return) || S.is(Op::Goto) || S.is(Op::Throw) ||
         (S.isCall() && S.Target->NoReturn);
}

/// Whether the end of \p S can be reached, as far as its last statement tells.
static bool mayComplete(const ir::Node &S) {
  if (S.is(Op::Block))
    return S.Operands.empty() || mayComplete(*S.Operands.back());
  if (S.is(Op::If))
    return mayComplete(S[1]) || mayComplete(S[2]);
  return !leaves(S) && !S.is(Op::Break) && !S.is(Op::Continue);
}

/// Whether \p S has a \p Kind, a break or a continue, that leads out of it.
static bool jumpsOut(const ir::Node &S, Op Kind) {
  if (S.is(Op::Loop) || (S.is(Op::Switch) && Kind == Op::Break))
    return false;
  return S.is(Kind) || llvm::any_of(S.Operands, [&](const ir::Node *Part) {
           return jumpsOut(*Part, Kind);
         });
}

void StatementExecutor::skip(const ir::Node &S) {
  if (Eval.Env.matters(S))
    Eval.Steps.cutShort(&S);
  Eval.Steps.charge(sizeOf(S) / 16);
  Eval.Unfollowed.summariseStatement(S);
  // Each way out is taken under a condition that is not known.
  Activation &Call = *Eval.Stack.Active;
  auto MayLeave = [&](llvm::function_ref<void()> Leave) {
    State Stays = Eval.Branches.split(Math.unknownCondition());
    Leave();
    Mem.Now = std::move(Stays);
  };
  bool Returns = false;
  llvm::SmallSetVector<int64_t, 2> Labels, Earlier;
  ir::walk(S, [&](const ir::Node &Part) {
    Returns |= Part.is(Op::Return);
    if (Part.is(Op::Goto))
      (Part.has(ir::LoopHead) ? Earlier : Labels).insert(Part.Value);
  });
  if (Returns)
    MayLeave([&] {
      Eval.Access.overwrite(Call.Result, Filler::Forgotten);
      Eval.Destructors.endScope(0, S);
      Call.Returns.push_back(Eval.Branches.leave());
    });
  for (int64_t Label : Labels)
    MayLeave([&] {
      Call.Jumps.emplace(Label, Jump{Eval.Branches.leave(), Call.Scope.size()});
    });
  for (int64_t Label : Earlier)
    MayLeave([&] { jumpBack(Label); });
  if (jumpsOut(S, Op::Break))
    MayLeave([&] { jump(Call.Break, S); });
  if (jumpsOut(S, Op::Continue))
    MayLeave([&] { jump(Call.Continue, S); });
  if (!mayComplete(S))
    Eval.Branches.leave();
}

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
    // So do those that a goto leaves behind.
    for (auto &[Label, Leaving] : Eval.Stack.Active->Jumps)
      if (Leaving.ScopeSize > Size) {
        std::swap(Mem.Now, Leaving.From);
        Eval.Destructors.endScope(Size, S,
                                  std::exchange(Leaving.ScopeSize, Size));
        std::swap(Mem.Now, Leaving.From);
      }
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
  if (!Tested.constant() && isLive() && isWorthSkipping(S))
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
  for (auto &[Number, Leaving] :
       llvm::make_range(Eval.Stack.Active->Jumps.equal_range(Label.Value)))
    Arriving.push_back(std::move(Leaving.From));
  Eval.Stack.Active->Jumps.erase(Label.Value);
  Eval.Branches.joinAll(Arriving);
  if (Label.has(ir::LoopHead) && isLive() && !jumpsBackTo(Label.Value).IsExit)
    for (const ir::Node *Repeated : jumpsBackTo(Label.Value).Statements)
      Eval.Unfollowed.summariseStatement(*Repeated);
}

const BackwardJump &StatementExecutor::jumpsBackTo(int64_t Label) {
  const ir::Node *Body = Eval.Stack.frame().Function->Code->Body;
  auto [Slot, New] = BackwardJumps.try_emplace({Body, Label});
  if (New)
    Slot->second = describeJumpsBack(*Body, Label);
  return Slot->second;
}

void StatementExecutor::jumpBack(int64_t Label) {
  // The label of a loop has already allowed for the jump.
  size_t Size = Eval.Stack.Active->Scope.size();
  if (const BackwardJump &Back = jumpsBackTo(Label); Back.IsExit)
    for (const ir::Node *Step : Back.Statements)
      execute(*Step);
  Eval.Stack.Active->Scope.truncate(Size);
  Eval.Branches.leave();
}

void StatementExecutor::executeReturn(const ir::Node &S) {
  const ir::Type &Ty = *Eval.Stack.frame().Function->Code->Result;
  size_t Temporaries = Eval.Destructors.temporaryCount();
  if (Ty.is(TypeKind::Void))
    Eval.Expressions.evaluate(S[0]);
  else if (!llvm::is_contained(Eval.Stack.Active->Scope,
                               Eval.Stack.Active->Result.object()))
    Eval.Expressions.initialise(Eval.Stack.Active->Result, Ty, S[0], "", S);
  Eval.Destructors.endTemporaries(Temporaries);
  Eval.Destructors.endScope(0, S);
  if (isLive())
    Eval.Stack.Active->Returns.push_back(Eval.Branches.leave());
}

void StatementExecutor::executeIf(const ir::Node &S) {
  State Other = Eval.Expressions.branchAndEnd(S[0]);
  bool IsOpen = isLive() && Other.Live;
  for (const ir::Node *Branch : S.Operands.drop_front()) {
    if (IsOpen && isWorthSkipping(*Branch))
      skip(*Branch);
    else
      execute(*Branch);
    if (Branch == S.Operands[1])
      std::swap(Mem.Now, Other);
  }
  Mem.join(std::move(Other));
}

/// A handler that ends in a jump is an error exit. One that goes on may be how
/// the program means to get here.
void StatementExecutor::executeTry(const ir::Node &S) {
  State Entry = Mem.Now;
  unsigned ThrowsBefore = Eval.Stack.Throws;
  execute(S[0]);
  auto GoesOn = [](const ir::Node *Handler) { return mayComplete(*Handler); };
  auto Handlers = llvm::make_filter_range(S.Operands.drop_front(), GoesOn);
  // Where the block itself never ends, a handler is the only way on.
  if (!isLive() && Entry.Live && !Handlers.empty() &&
      Eval.Stack.Throws != ThrowsBefore) {
    Mem.Now = std::move(Entry);
    Mem.Now.Reached = path().with(Math.unknownCondition());
    Eval.Unfollowed.summariseStatement(S[0]);
  }
  for (const ir::Node *Handler : Handlers)
    if (isLive())
      Eval.Unfollowed.summariseStatement(*Handler);
}

void StatementExecutor::execute(const ir::Node &S) {
  // A jump can lead into code that is not reached from above.
  if (isLive() ? !Eval.step() : !S.has(ir::HasLabel) || Eval.Steps.mustStop())
    return;
  llvm::SaveAndRestore Deeper(Eval.Stack.Nesting, Eval.Stack.Nesting + 1);
  Activation &Call = *Eval.Stack.Active;
  size_t Temporaries = Eval.Destructors.temporaryCount();
  switch (S.Kind) {
  case Op::Block:
    executeBlock(S);
    break;
  case Op::Declare:
    if (isLive())
      declare(S);
    break;
  case Op::Initialize:
    Eval.Expressions.initialise(Eval.Expressions.evaluate(S[0]), *S[0].Ty, S[1],
                                S[0].Member ? S[0].Member->Name : "", S);
    break;
  case Op::If:
    executeIf(S);
    break;
  case Op::Loop:
    if (isLive())
      Eval.Loops.executeLoop(S);
    break;
  case Op::Switch:
    executeSwitch(S);
    break;
  case Op::Case:
  case Op::Label:
    arriveAt(S);
    break;
  case Op::Goto:
    if (S.has(ir::LoopHead))
      jumpBack(S.Value);
    else
      Call.Jumps.emplace(S.Value,
                         Jump{Eval.Branches.leave(), Call.Scope.size()});
    break;
  case Op::Break:
  case Op::Continue:
    jump(S.is(Op::Break) ? Call.Break : Call.Continue, S);
    break;
  case Op::Return:
    executeReturn(S);
    break;
  case Op::Try:
    executeTry(S);
    break;
  default:
    Eval.Expressions.evaluate(S);
  }
  Eval.Destructors.endTemporaries(Temporaries);
  Eval.Destructors.dropTemporaries(Temporaries);
}

} // namespace ocltidy::eval
