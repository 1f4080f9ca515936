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
  return Eval.Unfollowed.summariseCall(Call, Body);
}

Value CallEvaluator::run(const FunctionInfo &Function,
                         llvm::ArrayRef<Value> Args, const ir::Node &At) {
  if (shouldEnter(Function, Args, At))
    return enter(Function, Args, {}, &At);
  Eval.Unfollowed.apply(Eval.Summaries.ofFunction(Function), Args);
  return {};
}

Value CallEvaluator::invoke(const Value &Callable, llvm::ArrayRef<Value> Args,
                            const ir::Node &At) {
  // A parameter that is a reference needs something to refer to.
  auto Pass = [&](const Value &Arg, const ir::Type &Param) {
    if (!Param.is(TypeKind::Reference))
      return Arg;
    Value Place = Eval.Access.temporary(*Param.Element);
    Eval.Access.assign(Place, *Param.Element, Arg, At);
    return Place;
  };
  if (Callable.is(Value::Function) &&
      Callable.Callee->Params.size() == Args.size()) {
    const ir::Callee &Callee = *Callable.Callee;
    Invocation Call{.Call = &At, .Callee = &Callee};
    for (auto [Arg, Param] : llvm::zip(Args, Callee.Params)) {
      Call.Nodes.push_back(&Eval.Code.standIn(At, *Param.Ty));
      Call.Args.push_back(Pass(Arg, *Param.Ty));
      Call.Args.back().From = Eval.Stack.site(*Call.Nodes.back());
    }
    return dispatch(Call);
  }
  const ir::Type *Class =
      Callable.is(Value::Pointer) ? Callable.Element : nullptr;
  const Frame *Origin = Class && Callable.Target->MadeIn
                            ? Callable.Target->MadeIn
                            : &Eval.Stack.frame();
  const FunctionInfo *Operator =
      Class && Class->CallOperators.size() == 1
          ? Eval.Code.function(*Origin->Home, Class->CallOperators.front())
          : nullptr;
  if (Operator && Operator->Code->ParamCount == Args.size() + 1) {
    llvm::SmallVector<Value> Given{Callable};
    for (auto [Arg, Param] :
         llvm::zip(Args, Operator->Code->params().drop_front()))
      Given.push_back(Pass(Arg, *Param.Ty));
    return run(*Operator, Given, At);
  }
  Mem.escape(Callable);
  for (const Value &Arg : Args)
    Mem.escape(Arg);
  Eval.Unfollowed.clobber(Class && !Class->CallOperators.empty()
                              ? Audience::OwnCode
                              : Audience::OtherFiles);
  return {};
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
  bool IsHelper = Call && !Eval.Env.matters(Function) && !Eval.Steps.HelperEnd;
  llvm::SaveAndRestore Limited(Eval.Steps.HelperEnd,
                               IsHelper ? Eval.Steps.endAfter(MaxHelperSteps)
                                        : Eval.Steps.HelperEnd);
  unsigned FirstObject = World.objectCount();
  Activation Callee{.Call = World.make(Frame{
                        .Function = &Function,
                        .Home = Function.Home,
                        .Caller = Call ? Eval.Stack.Active->Call : nullptr,
                        .Call = Call,
                        .Depth = Eval.Stack.frame().Depth + 1,
                        .Repeated = Eval.Stack.LoopDepth > 0}),
                    .Outer = Eval.Stack.Active};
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
