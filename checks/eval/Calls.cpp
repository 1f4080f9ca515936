// Follows calls into the functions that they reach.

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
static constexpr unsigned MaxSideSize = 700, SideTripSteps = 1500;
static constexpr unsigned MaxChoreWeight = 500;

Value Evaluator::evaluateCall(const ir::Node &E, Value Into) {
  if (!Into.is(Value::Pointer) && !Into.is(Value::Either) &&
      E.Ty->isAggregate() && !E.has(ir::LValue))
    Into = temporary(*E.Ty);
  Invocation Call{.Call = &E, .Callee = E.Target, .Into = Into};
  if (E.Target->Constructor) {
    Call.Args.push_back(Into);
    Call.Nodes.push_back(&E);
  }
  for (const ir::Node *Arg : E.arguments()) {
    Value Given = evaluate(*Arg);
    Given.From = site(*Arg, Given.From);
    Call.Args.push_back(Given);
    Call.Nodes.push_back(Arg);
  }
  if (E.is(Op::IndirectCall) && !Code.target(*E.Target).Api)
    if (Value Called = evaluate(*E.Operands.back()); Called.is(Value::Function))
      Call.Callee = Called.Callee;
  if (!isLive())
    return {};
  Value Result = dispatch(Call);
  if (Call.Callee->NoReturn)
    leave();
  return Into.is(Value::Unknown) ? Result : Into;
}

Value Evaluator::argument(const Invocation &Call, size_t I) {
  if (!Call.isAddress(I) || Call.type(I).isAggregate())
    return Call.Args[I];
  Value Held = peek(Call.Args[I], Call.type(I), Call.Nodes[I]);
  // A reference parameter passes on what its own argument referred to.
  const Site *Through = Call.Args[I].From ? Call.Args[I].From->From : nullptr;
  Held.From = site(*Call.Nodes[I], Through ? Through : Held.From);
  return Held;
}

Value Evaluator::dispatch(Invocation &Call) {
  auto [Api, Body] = Code.target(*Call.Callee);
  Call.Api = Api;
  if (!Body && Call.Callee->Virtual && !Call.Args.empty())
    if (const Value &Self = Call.Args.front();
        Self.is(Value::Pointer) && Self.Q.is(0) && Self.Target->Ty &&
        Mem.isOwn(*Self.Target))
      Body = Code.overrider(*Call.Callee, *Self.Target->Ty);
  if (Body && shouldEnter(*Body, Call.Args))
    return enter(*Body, Call.Args, Call.Into, Call.Call);
  if (std::optional<Value> Modelled = Outside.call(Call))
    return *Modelled;
  return unknownCall(Call, Body);
}

/// Whether a call only keeps books, as logging and profiling layers do: it is
/// long, creates and moves nothing, and is given nothing that is being
/// followed.
static bool isBookkeeping(const FunctionInfo &Function,
                          llvm::ArrayRef<Value> Args) {
  using enum api::Operation;
  constexpr uint32_t Chores = program::bit(Other) | program::bit(Query) |
                              program::bit(Wait) | program::bit(Finish) |
                              program::bit(Retain) | program::bit(Release);
  bool Yields = !Function.Code->Result->is(TypeKind::Void);
  if ((Function.Operations & ~Chores) || Function.Weight <= MaxChoreWeight ||
      (Yields && !Function.usesOpenCL()))
    return false;
  return llvm::none_of(Args, [](const Value &Arg) {
    bool IsText = Arg.Element && Arg.Element->Size == 1;
    return Arg.is(Value::Either) ||
           (Arg.object() && Arg.Target->Kind != Object::Foreign && !IsText);
  });
}

bool Evaluator::shouldEnter(const FunctionInfo &Function,
                            llvm::ArrayRef<Value> Args) {
  if (isBookkeeping(Function, Args))
    return false;
  unsigned Recursions = 0;
  for (const Frame *Call = Active->Call; Call; Call = Call->Caller)
    Recursions += Call->Function == &Function;
  if (Recursions > 1)
    return false;
  if (frame().Depth >= MaxCallDepth || Nesting > MaxNesting || isOverBudget()) {
    CutShort |= Function.usesOpenCL();
    return false;
  }
  return Function.usesOpenCL() || inKernel() || Function.Size <= MaxSideSize;
}

Value Evaluator::enter(const FunctionInfo &Function, llvm::ArrayRef<Value> Args,
                       Value Into, const ir::Node *Call) {
  const ir::Function &Body = *Function.Code;
  Entered.insert(&Function);
  bool IsSideTrip = Call && !Function.usesOpenCL() && !SideTripEnd;
  llvm::SaveAndRestore Trip(SideTripEnd,
                            IsSideTrip ? std::min(Steps + SideTripSteps, Budget)
                                       : SideTripEnd);
  unsigned FirstObject = World.objectCount();
  Activation Callee{
      .Call = World.make(Frame{.Function = &Function,
                               .Home = Function.Home,
                               .Caller = Call ? Active->Call : nullptr,
                               .Call = Call,
                               .Depth = frame().Depth + 1,
                               .Repeated = LoopDepth > 0}),
      .Outer = Active};
  Callee.Locals.resize(Body.Locals.size());
  Callee.VarArgs =
      Args.drop_front(std::min<size_t>(Body.ParamCount, Args.size()));
  bool ReturnsScalar =
      !Body.Result->is(TypeKind::Void) && !Body.Result->isAggregate();
  Callee.Result = Into.is(Value::Unknown) && !Body.Result->is(TypeKind::Void)
                      ? temporary(*Body.Result)
                      : Into;
  Value Result;
  {
    llvm::SaveAndRestore Inside(Active, &Callee);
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
        assign(World.pointerTo(Storage, Param.Ty), *Param.Ty, Arg, *Body.Body);
    }
    execute(*Body.Body);
    endScope(0, *Body.Body);
    joinAll(Callee.Returns);
  }
  if (ReturnsScalar && isLive()) {
    Result = peek(Callee.Result, *Body.Result);
    Result.From = nullptr;
    // What a function makes and returns goes by the name that its caller gives.
    forEachLeaf(Result, [&](const Value &One) {
      if (One.object() && One.Target->Id >= FirstObject && Call)
        One.Target->Name = {};
    });
    Mem.destroy(*Callee.Result.Target);
  }
  if (Function.usesOpenCL() && isLive())
    Outside.returned(*Callee.Call, Result, FirstObject);
  return Result;
}

} // namespace ocltidy::eval
