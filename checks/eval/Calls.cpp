#include "checks/eval/Calls.h"
#include "checks/eval/Evaluator.h"
#include "llvm/Support/SaveAndRestore.h"

using ocltidy::ir::Op;
using ocltidy::ir::TypeKind;

namespace ocltidy::eval {

/// Room for an application's layers on top of those of a wrapper library.
static constexpr unsigned MaxCallDepth = 24;
/// Bounds the evaluator's own stack.
static constexpr unsigned MaxNesting = 1200;
/// Enough for a helper that calls itself to retry, or to step over a few items.
static constexpr unsigned MaxRecursions = 4;
/// A function that does not matter is followed for the sizes and texts that it
/// computes. Those that do so are short: this is their size in nodes, and the
/// steps that one call of one may take.
static constexpr unsigned MaxHelperSize = 700, MaxHelperSteps = 1500;
/// Once this share of the budget is gone, a call that has taken more steps than
/// a wrapper does is followed only this often.
static constexpr unsigned RepetitionShare = 4, CostlySteps = 2000,
                          MaxRepetitions = 4;

Value CallEvaluator::evaluateCall(const ir::Node &E, Value Into) {
  if (!Into.is(Value::Pointer) && !Into.is(Value::Either) &&
      E.Ty->isAggregate() && !E.has(ir::LValue))
    Into = Eval.Access.temporary(*E.Ty);
  Invocation Call{.Call = &E, .Callee = E.Target, .Into = Into};
  if (E.Target->Constructor) {
    Call.Args.push_back(Into);
    Call.Nodes.push_back(&E);
  }
  for (const ir::Node *Arg : E.arguments()) {
    Value Given = Eval.Expressions.evaluate(*Arg);
    Given.From = Eval.Stack.site(*Arg, Given.From);
    Call.Args.push_back(Given);
    Call.Nodes.push_back(Arg);
  }
  if (E.is(Op::IndirectCall) && !Eval.Code.target(*E.Target).Api)
    if (Value Called = Eval.Expressions.evaluate(*E.Operands.back());
        Called.is(Value::Function))
      Call.Callee = Called.Callee;
  if (!isLive())
    return {};
  Value Result = dispatch(Call);
  if (Call.Callee->NoReturn)
    Eval.Branches.leave();
  return Into.is(Value::Unknown) ? Result : Into;
}

const FunctionInfo *CallEvaluator::bodyOf(const Invocation &Call) const {
  const FunctionInfo *Body = Eval.Code.target(*Call.Callee).Body;
  if (!Call.Callee->Virtual || Call.Args.empty())
    return Body;
  const Value &Self = Call.Args.front();
  if (Self.is(Value::Pointer) && Self.Target->Ty && Mem.isOwn(*Self.Target))
    return Body || !Self.Q.is(0)
               ? Body
               : Eval.Code.overrider(*Call.Callee, *Self.Target->Ty);
  return Eval.Code.mayBeOverriddenElsewhere(*Call.Callee) ? nullptr : Body;
}

Value CallEvaluator::dispatch(Invocation &Call) {
  assert(Call.Args.size() == Call.Nodes.size() && "each argument has its node");
  Call.Api = Eval.Code.target(*Call.Callee).Api;
  const FunctionInfo *Body = bodyOf(Call);
  if (Body && shouldEnter(*Body, Call.Args, *Call.Call))
    return enter(*Body, Call.Args, Call.Into, Call.Call);
  if (std::optional<Value> Modelled = Eval.Env.call(Call))
    return *Modelled;
  if (!Body && Eval.Code.elsewhere(Call.Callee->Key).DidNotFit)
    Eval.Steps.leaveOut(Call.Call);
  return Eval.Unfollowed.summariseCall(Call, Body);
}

Value CallEvaluator::run(const FunctionInfo &Function,
                         llvm::ArrayRef<Value> Args, const ir::Node &At,
                         const Value &Into) {
  if (shouldEnter(Function, Args, At))
    return enter(Function, Args, Into, &At);
  Eval.Unfollowed.apply(Eval.Summaries.ofFunction(Function), Args);
  Eval.Access.overwrite(Into, Filler::Forgotten);
  return {};
}

/// Whether overload resolution could find no better \p Param for \p Arg.
static bool isMadeFor(const ir::Variable &Param, const Forwarded &Arg) {
  const ir::Type &To =
      Param.Ty->is(TypeKind::Reference) ? *Param.Ty->Element : *Param.Ty;
  return To.Kind == Arg.Ty->Kind && To.Size == Arg.Ty->Size &&
         To.Signed == Arg.Ty->Signed && To.Handle == Arg.Ty->Handle &&
         To.Fields == Arg.Ty->Fields;
}

const FunctionInfo *
CallEvaluator::callOperatorOf(const Value &Callable,
                              llvm::ArrayRef<Forwarded> Args) const {
  const ir::Type *Class =
      Callable.is(Value::Pointer) ? Callable.Element : nullptr;
  if (!Class)
    return nullptr;
  const Frame *Origin =
      Callable.Target->MadeIn ? Callable.Target->MadeIn : &Eval.Stack.frame();
  const FunctionInfo *Found = nullptr;
  for (llvm::StringRef Key : Class->CallOperators) {
    const FunctionInfo *One = Eval.Code.function(*Origin->Home, Key);
    bool Fits =
        One && (Class->CallOperators.size() == 1 ||
                llvm::equal(One->Code->params().drop_front(), Args, isMadeFor));
    if (Fits && std::exchange(Found, One))
      return nullptr;
  }
  return Found;
}

/// Whether \p Param takes \p Arg with no conversion that needs code.
static bool takes(const ir::Variable &Param, const Forwarded &Arg) {
  const ir::Type &To =
      Param.Ty->is(TypeKind::Reference) ? *Param.Ty->Element : *Param.Ty;
  if (To.isAggregate())
    return To.Kind == Arg.Ty->Kind &&
           (Param.Ty->is(TypeKind::Reference)
                ? To.Size <= Arg.Ty->Size &&
                      Arg.Ty->Class != "reference_wrapper"
                : To.Size == Arg.Ty->Size && !To.Dispatches);
  auto IsPlain = [](const ir::Type &Ty) {
    return Ty.Kind <= TypeKind::Pointer || Ty.is(TypeKind::Handle);
  };
  return Arg.IsAddress
             ? To.Kind == Arg.Ty->Kind || (IsPlain(To) && IsPlain(*Arg.Ty))
             : IsPlain(To) || To.Kind == Arg.Ty->Kind;
}

bool CallEvaluator::canInvoke(const Value &Callable,
                              llvm::ArrayRef<Forwarded> Args) const {
  const FunctionInfo *Operator = callOperatorOf(Callable, Args);
  if (!Operator && !Callable.is(Value::Function))
    return false;
  return llvm::equal(Operator ? Operator->Code->params().drop_front()
                              : Callable.Callee->Params,
                     Args, takes);
}

Value CallEvaluator::pass(const Forwarded &Arg, const ir::Type &Param,
                          const ir::Node &At) {
  bool ByReference = Param.is(TypeKind::Reference);
  const ir::Type &To = ByReference ? *Param.Element : Param;
  if (To.isAggregate() || (ByReference && Arg.IsAddress &&
                           To.Kind == Arg.Ty->Kind && To.Size == Arg.Ty->Size))
    return Arg.Given;
  Value Held =
      Arg.IsAddress
          ? Eval.Access.copied(Eval.Access.peek(Arg.Given, *Arg.Ty), *Arg.Ty)
          : Arg.Given;
  if (To.Kind <= TypeKind::Real)
    Held = Eval.Operators.convert(Held, *Arg.Ty, To);
  if (!ByReference)
    return Held;
  // A parameter that is a reference needs something to refer to.
  Value Place = Eval.Access.temporary(To);
  Eval.Access.store(Place, To, Held, At);
  return Place;
}

Value CallEvaluator::invoke(const Value &Callable,
                            llvm::ArrayRef<Forwarded> Args, const ir::Node &At,
                            const Value &Into) {
  if (!canInvoke(Callable, Args)) {
    Mem.escape(Callable);
    for (const Forwarded &Arg : Args)
      Mem.escape(Arg.Given);
    bool IsUsers = Callable.Element && !Callable.Element->CallOperators.empty();
    Eval.Unfollowed.clobber(IsUsers ? Audience::OwnCode : Audience::OtherFiles);
    return {};
  }
  if (const FunctionInfo *Operator = callOperatorOf(Callable, Args)) {
    llvm::SmallVector<Value> Given{Callable};
    for (auto [Arg, Param] :
         llvm::zip(Args, Operator->Code->params().drop_front()))
      Given.push_back(pass(Arg, *Param.Ty, At));
    return run(*Operator, Given, At, Into);
  }
  Invocation Call{.Call = &At, .Callee = Callable.Callee, .Into = Into};
  for (auto [Arg, Param] : llvm::zip(Args, Callable.Callee->Params)) {
    Call.Nodes.push_back(&Eval.Code.standIn(At, *Param.Ty));
    Call.Args.push_back(pass(Arg, *Param.Ty, At));
    Call.Args.back().From = Eval.Stack.site(*Call.Nodes.back());
  }
  return dispatch(Call);
}

/// Whether \p Call has shown often enough what its costly function does. Its
/// summary then stands for it, or the cost would double with each layer that
/// calls the next one twice.
bool CallEvaluator::isRepetition(const FunctionInfo &Function,
                                 const ir::Node &Call) const {
  return Eval.Steps.spent() > Eval.Steps.limit() / RepetitionShare &&
         Costs.lookup(&Function) > CostlySteps &&
         FollowedCalls.lookup(&Call) >= MaxRepetitions;
}

bool CallEvaluator::shouldEnter(const FunctionInfo &Function,
                                llvm::ArrayRef<Value> Args,
                                const ir::Node &Call) {
  if (Function.Code->Coroutine || Eval.Env.isBetterSummarised(Function, Args))
    return false;
  bool Matters = Eval.Env.matters(Function);
  unsigned Recursions = 0;
  for (const Frame *In = Eval.Stack.Active->Call; In; In = In->Caller)
    Recursions += In->Function == &Function;
  // Only a recursion that no open test has led to is sure to end soon.
  bool IsDecided = Recursions < MaxRecursions &&
                   LastEntry.lookup(&Function) == path().length();
  if (Recursions > 1 && !IsDecided)
    return false;
  if (Eval.Stack.frame().Depth >= MaxCallDepth ||
      Eval.Stack.Nesting > MaxNesting || Eval.Steps.isSpent() ||
      isRepetition(Function, Call)) {
    if (Matters)
      Eval.Steps.cutShort(&Call);
    return false;
  }
  return Matters || Eval.Env.followsEverything() ||
         Function.Size <= MaxHelperSize;
}

Value CallEvaluator::enter(const FunctionInfo &Function,
                           llvm::ArrayRef<Value> Args, Value Into,
                           const ir::Node *Call) {
  const ir::Function &Body = *Function.Code;
  ++FollowedCalls[Call];
  uint64_t StepsBefore = Eval.Steps.spent();
  unsigned CutsBefore = Eval.Steps.Cuts;
  LastEntry[&Function] = path().length();
  std::optional<uint64_t> HelperEnd;
  if (Call && !Eval.Env.matters(Function))
    HelperEnd =
        Eval.Steps.HelperEnd.value_or(Eval.Steps.endAfter(MaxHelperSteps));
  // A helper's helper shares its steps, and may earn it more.
  std::optional<llvm::SaveAndRestore<std::optional<uint64_t>>> Limited;
  if (!HelperEnd || !Eval.Steps.HelperEnd)
    Limited.emplace(Eval.Steps.HelperEnd, HelperEnd);
  unsigned FirstObject = World.objectCount();
  Activation Callee{.Call = World.make(Frame{
                        .Function = &Function,
                        .Home = Function.Home,
                        .Caller = Call ? Eval.Stack.Active->Call : nullptr,
                        .Call = Call,
                        .Depth = Eval.Stack.frame().Depth + 1,
                        .Repeated = Eval.Stack.LoopDepth > 0}),
                    .Outer = Eval.Stack.Active,
                    .Entered = path()};
  Callee.Locals.resize(Body.Locals.size());
  Callee.VarArgs =
      Args.drop_front(std::min<size_t>(Body.ParamCount, Args.size()));
  bool ReturnsScalar =
      !Body.Result->is(TypeKind::Void) && !Body.Result->isAggregate();
  Callee.Result = Into.is(Value::Unknown) && !Body.Result->is(TypeKind::Void)
                      ? Eval.Access.temporary(*Body.Result)
                      : Into;
  Value Result;
  {
    llvm::SaveAndRestore Inside(Eval.Stack.Active, &Callee);
    for (auto [Index, Param] : llvm::enumerate(Body.params())) {
      bool Given = Index < Args.size();
      Object &Storage = Mem.create(
          {.Name = Param.Name,
           .Ty = Param.Ty,
           .Declared = Param.Loc,
           .MadeIn = Callee.Call,
           .Default = {.Kind = Filler::Input, .From = Provenance::Caller}});
      Callee.Locals[Index] = &Storage;
      Callee.Scope.push_back(&Storage);
      if (!Given)
        continue;
      Value Arg = Args[Index];
      // It gets an identity, but messages keep to the caller's words.
      if (Arg.is(Value::Integer) && Arg.Q.isLiteral() && !Arg.isNull())
        Arg.Q = Math.named("", Arg.Q->Constant);
      if (!Arg.is(Value::Unknown) || Call)
        Eval.Access.assign(World.pointerTo(Storage, Param.Ty), *Param.Ty, Arg,
                           *Body.Body);
    }
    Eval.Statements.execute(*Body.Body);
    Eval.Destructors.endScope(0, *Body.Body);
    Eval.Branches.joinAll(Callee.Returns);
  }
  uint64_t Cost = Eval.Steps.spent() - StepsBefore;
  Costs[&Function] = std::max(Costs[&Function], Cost);
  if (!Call || Eval.Steps.Cuts == CutsBefore || Cost > Eval.Steps.limit() / 2)
    Covered.insert(&Function);
  if (ReturnsScalar && isLive()) {
    Result = Eval.Access.peek(Callee.Result, *Body.Result);
    Result.From = nullptr;
    // What a function makes and returns goes by the name that its caller gives.
    forEachLeaf(Result, [&](const Value &One) {
      if (One.object() && !One.Target->predates(FirstObject) && Call)
        One.Target->Name = {};
    });
    Mem.destroy(*Callee.Result.Target);
  }
  if (Eval.Env.matters(Function) && isLive())
    Eval.Env.returned(*Callee.Call, Result, FirstObject);
  return Result;
}

} // namespace ocltidy::eval
