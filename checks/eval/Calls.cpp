#include "checks/eval/Calls.h"
#include "checks/eval/Evaluator.h"
#include "llvm/Support/SaveAndRestore.h"

using ocltidy::ir::Op;
using ocltidy::ir::TypeKind;

namespace ocltidy::eval {

static constexpr unsigned MaxCallDepth = 24;
/// Bounds the evaluator's own stack.
static constexpr unsigned MaxNesting = 1200;
/// For functions that make no OpenCL call: their size in nodes, and the steps
/// that one call of one may take.
static constexpr unsigned MaxHelperSize = 700, MaxHelperSteps = 1500;
static constexpr unsigned MaxBookkeepingWeight = 500;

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

Value CallEvaluator::dispatch(Invocation &Call) {
  auto [Api, Body] = Eval.Code.target(*Call.Callee);
  Call.Api = Api;
  if (!Body && Call.Callee->Virtual && !Call.Args.empty())
    if (const Value &Self = Call.Args.front();
        Self.is(Value::Pointer) && Self.Q.is(0) && Self.Target->Ty &&
        Mem.isOwn(*Self.Target))
      Body = Eval.Code.overrider(*Call.Callee, *Self.Target->Ty);
  if (Body && shouldEnter(*Body, Call.Args))
    return enter(*Body, Call.Args, Call.Into, Call.Call);
  if (std::optional<Value> Modelled = Eval.Env.call(Call))
    return *Modelled;
  return Eval.Unfollowed.unknownCall(Call, Body);
}

/// Whether a call only keeps books, as logging and profiling layers do: it is
/// long, creates and moves nothing, and is given nothing that is being
/// followed.
static bool isBookkeeping(const FunctionInfo &Function,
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

bool CallEvaluator::shouldEnter(const FunctionInfo &Function,
                                llvm::ArrayRef<Value> Args) {
  if (isBookkeeping(Function, Args))
    return false;
  unsigned Recursions = 0;
  for (const Frame *Call = Eval.Stack.Active->Call; Call; Call = Call->Caller)
    Recursions += Call->Function == &Function;
  if (Recursions > 1)
    return false;
  if (Eval.Stack.frame().Depth >= MaxCallDepth ||
      Eval.Stack.Nesting > MaxNesting || Eval.Steps.isSpent()) {
    Eval.Steps.CutShort |= Function.usesOpenCL();
    return false;
  }
  return Function.usesOpenCL() || Eval.Stack.inKernel() ||
         Function.Size <= MaxHelperSize;
}

Value CallEvaluator::enter(const FunctionInfo &Function,
                           llvm::ArrayRef<Value> Args, Value Into,
                           const ir::Node *Call) {
  const ir::Function &Body = *Function.Code;
  Entered.insert(&Function);
  bool IsHelper = Call && !Function.usesOpenCL() && !Eval.Steps.HelperEnd;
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
      Object &Storage = Mem.create({.Name = Param.Name,
                                    .Ty = Param.Ty,
                                    .Declared = Param.Loc,
                                    .MadeIn = Callee.Call,
                                    .Default = {Filler::Input}});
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
  if (ReturnsScalar && isLive()) {
    Result = Eval.Access.peek(Callee.Result, *Body.Result);
    Result.From = nullptr;
    // What a function makes and returns goes by the name that its caller gives.
    forEachLeaf(Result, [&](const Value &One) {
      if (One.object() && One.Target->Id >= FirstObject && Call)
        One.Target->Name = {};
    });
    Mem.destroy(*Callee.Result.Target);
  }
  if (Function.usesOpenCL() && isLive())
    Eval.Env.returned(*Callee.Call, Result, FirstObject);
  return Result;
}

} // namespace ocltidy::eval
