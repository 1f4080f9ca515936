#include "checks/eval/Expressions.h"
#include "checks/eval/Evaluator.h"
#include "checks/ir/Spelling.h"
#include "llvm/Support/SaveAndRestore.h"

using llvm::StringRef;
using ocltidy::ir::Op;
using ocltidy::ir::TypeKind;
using ocltidy::symbolic::Symbol;

namespace ocltidy::eval {

Value ExpressionEvaluator::evaluate(const ir::Node &E) {
  if (!Eval.step())
    return {};
  llvm::SaveAndRestore Deeper(Eval.Stack.Nesting, Eval.Stack.Nesting + 1);
  Value Result = evaluateNode(E);
  if (Result.is(Value::Integer))
    symbolic::attribute(Result.Q, E);
  return Result;
}

StringRef ExpressionEvaluator::nameOf(const ir::Node &Place) {
  bool IsCaptured = Place.is(Op::Deref) && Place.has(ir::Implicit) &&
                    Place[0].is(Op::Load) && Place[0][0].is(Op::Member);
  if (!Place.is(Op::Member) && !IsCaptured)
    return ir::nameOf(Place);
  StringRef &Name = MemberNames[&Place];
  return Name.empty() ? Name = World.Strings.save(ir::spell(Place)) : Name;
}

/// \p V as a variable called \p Name receives it from \p At.
Value ExpressionEvaluator::passed(Value V, const ir::Node &At, StringRef Name) {
  V.From = Eval.Stack.site(At, V.From);
  if (Name.empty())
    return V;
  forEachLeaf(V, [&](const Value &One) {
    if (One.object() && One.Target->Name.empty() && (!One.Q || One.Q.is(0)))
      One.Target->Name = Name;
  });
  if (!V.is(Value::Integer))
    return V;
  // A constant gets an identity, so that its other uses can give it a unit.
  if (V.Q.isLiteral() && !V.Q.is(0))
    V.Q = Math.named(Name, V.Q->Constant);
  else if (const Symbol *Single = V.Q.asSymbol();
           Single && Single->Name.empty() && Single->Kind != Symbol::SizeOf &&
           !(Single->Source && Single->Source->is(Op::Load)))
    Single->Name = Name;
  return V;
}

void ExpressionEvaluator::initialiseList(const Value &Pointer,
                                         const ir::Type &Ty,
                                         const ir::Node &List, StringRef Name) {
  size_t Parts = Ty.is(TypeKind::Record) ? Ty.Fields.size() : Ty.Count;
  if (Pointer.is(Value::Pointer) &&
      List.Operands.size() < std::max<size_t>(Parts, 1))
    Mem.fill(*Pointer.Target, Place::of(Pointer, Ty.Size), Filler::Zero);
  for (auto [Index, Init] : llvm::enumerate(List.Operands.take_front(Parts))) {
    if (Ty.is(TypeKind::Record)) {
      const ir::Field &Field = *Ty.Fields[Index];
      initialise(World.member(Pointer, Field), *Field.Ty, *Init,
                 Name.empty() || !Ty.CallOperators.empty() ? Field.Name
                 : Field.Name.empty()
                     ? Name
                     : World.Strings.save(Name + "." + Field.Name),
                 *Init);
      continue;
    }
    auto Offset = static_cast<int64_t>(Index * Ty.Element->Size);
    initialise(World.advance(Pointer, Math.number(Offset)), *Ty.Element, *Init,
               "", *Init);
  }
}

void ExpressionEvaluator::initialise(const Value &Pointer, const ir::Type &Ty,
                                     const ir::Node &Init, StringRef Name,
                                     const ir::Node &Store) {
  if (Init.is(Op::Nothing))
    return;
  if (!Ty.isAggregate()) {
    Value New = evaluate(Init);
    return Eval.Access.store(Pointer, Ty, passed(New, Init, Name), Store);
  }
  if (Init.is(Op::InitList))
    return initialiseList(Pointer, Ty, Init, Name);
  if (Init.isCall() && !Init.has(ir::LValue)) {
    Eval.Calls.evaluateCall(Init, Pointer);
    return;
  }
  Value Source = evaluate(Init);
  if (Init.is(Op::String) && Source.is(Value::Pointer))
    return Eval.Access.store(Pointer, Memory::Character,
                             Eval.Access.peek(Source, Memory::Character),
                             Store);
  Eval.Access.assign(Pointer, Ty, Source, Store, Init.has(ir::Moves));
}

Value ExpressionEvaluator::evaluateDecay(const ir::Node &E) {
  Value Pointer = evaluate(E[0]);
  // A reference to an array tells its length, as a member's type would.
  if (Pointer.is(Value::Pointer) && Pointer.Target->Kind == Object::Foreign &&
      !Pointer.Member && E[0].is(Op::Deref) && E[0].has(ir::Implicit))
    Pointer = World.member(Pointer, Eval.Code.standIn(E[0]));
  return Eval.Operators.convert(Pointer, *E[0].Ty, *E.Ty);
}

Value ExpressionEvaluator::evaluateLoad(const ir::Node &E) {
  Value Pointer = evaluate(E[0]);
  Value Loaded = Eval.Access.load(Pointer, *E.Ty, E);
  if (E.Ty->isPointer() && Loaded.is(Value::Pointer) && !Loaded.Element)
    Loaded.Element = E.Ty->Element;
  if (E.Ty->isAggregate() && E.Ty->Library &&
      (E.Flags & (ir::Moves | ir::Shares)) &&
      !Eval.Code.teardown(*Eval.Stack.frame().Home, *E.Ty).isEmpty())
    Eval.Destructors.copiedByLibrary(Pointer);
  if (E.Ty->Owns != ir::Ownership::None && E.has(ir::Moves)) {
    // A unique_ptr that is emptied keeps its deleter.
    Value Empty = World.number(0);
    Empty.Owner = E.Ty->hasDeleter() ? Loaded.Owner : nullptr;
    Eval.Access.store(Pointer, *E.Ty, Empty, E);
    return Loaded;
  }
  if (E.Ty->Owns != ir::Ownership::None)
    return E.has(ir::Shares) ? Eval.Access.copied(Loaded, *E.Ty)
                             : World.withOwner(Loaded, nullptr);
  if (!E.Ty->ownsStorage() && !E.Ty->is(TypeKind::Wrapper))
    return Loaded;
  if (!E.has(ir::Moves))
    return Eval.Access.copied(Loaded, *E.Ty);
  if (Pointer.is(Value::Pointer))
    Mem.write(*Pointer.Target, Place::of(Pointer, *E.Ty), *E.Ty, {});
  return Loaded;
}

Value ExpressionEvaluator::evaluateAssign(const ir::Node &E) {
  Value New = evaluate(E[1]);
  Value Pointer = evaluate(E[0]);
  const ir::Type &Ty = *E[0].Ty;
  if (!Ty.isAggregate())
    New = passed(New, E[1], nameOf(E[0]));
  bool Owns = Ty.Owns != ir::Ownership::None;
  Value Old = Owns || Ty.is(TypeKind::Wrapper) ? Eval.Access.peek(Pointer, Ty)
                                               : Value();
  if (Owns && Ty.hasDeleter() && !New.Owner)
    New = World.withOwner(New, Old.Owner);
  // A library's class destroys what it held.
  if (Ty.Library && !Owns &&
      !Eval.Code.teardown(*Eval.Stack.frame().Home, Ty).isEmpty())
    Eval.Destructors.destroy(Pointer, Ty, E);
  Eval.Access.assign(Pointer, Ty, New, E, E[1].has(ir::Moves));
  if (Owns)
    Eval.Destructors.disown(Old, Ty, E);
  else if (Ty.is(TypeKind::Wrapper) && !Old.sameAs(New))
    Eval.Env.wrapperDied(Old, E);
  return E.has(ir::LValue) || Ty.isAggregate() ? Pointer : New;
}

Value ExpressionEvaluator::evaluateUpdate(const ir::Node &E) {
  Value Operand = evaluate(E[1]);
  Value Pointer = evaluate(E[0]);
  const ir::Type &Ty = *E[0].Ty;
  Value Old = Eval.Access.load(Pointer, Ty, E[0]);
  Value New = Ty.isAggregate() ? Value()
                               : Eval.Operators.arithmetic(
                                     static_cast<Op>(E.Value), Old, Operand, E);
  // The next value of a counter is a constant of its own, not `i + 1`.
  if (std::optional<int64_t> Number = New.quantity().constant();
      Number && Operand.is(Value::Integer) && Operand.Q.isLiteral() &&
      !New.Q.has(symbolic::HasSizeOf))
    New = World.number(*Number);
  // C computes in `int`, and a narrower variable wraps around.
  if (Ty.is(TypeKind::Integer) && Ty.Size < 4)
    New = Eval.Operators.convert(New, Memory::Word, Ty);
  New = passed(New, E, nameOf(E[0]));
  Eval.Access.assign(Pointer, Ty, New, E);
  return E.has(ir::LValue) ? Pointer : E.has(ir::Postfix) ? Old : New;
}

Value ExpressionEvaluator::evaluateNew(const ir::Node &E) {
  const ir::Type *Ty = E.Ty->Element;
  if (!Ty || Ty->Size == 0)
    return World.unknown(*E.Ty, /*IsInput=*/false, &E);
  bool IsArray = !E[0].is(Op::Nothing);
  Quantity Count =
      IsArray ? Eval.Operators.integer(evaluate(E[0]), &E[0]) : Math.number(1);
  Filler::FillerKind Holds = !IsArray || E[1].is(Op::Nothing)
                                 ? Filler::Uninitialized
                             : E[1].is(Op::InitList) ? Filler::Zero
                                                     : Filler::Forgotten;
  Value Pointer =
      World.pointerTo(Eval.Access.allocate(Object::Heap, IsArray ? nullptr : Ty,
                                           Count * Math.sizeOf(*Ty), Holds, E),
                      Ty);
  if (!IsArray)
    initialise(Pointer, *Ty, E[1], "", E[1]);
  else if (E[1].is(Op::Unknown))
    evaluate(E[1]);
  return Pointer;
}

Value ExpressionEvaluator::varArgs() {
  Value List = Eval.Access.temporary(Memory::Address);
  for (auto [Index, Arg] : llvm::enumerate(Eval.Stack.Active->VarArgs)) {
    auto At = static_cast<int64_t>(8 * Index);
    markStored(Arg);
    Mem.write(*List.Target, Place::span(At, At + 8), Memory::Address, Arg);
  }
  return List;
}

Value ExpressionEvaluator::evaluateVaArg(const ir::Node &E) {
  Value List = evaluate(E[0]);
  Value Next = Eval.Access.peek(List, Eval.Stack.pointerType());
  Eval.Access.store(List, Eval.Stack.pointerType(),
                    World.advance(Next, Math.number(8)), E);
  Value Arg = Eval.Access.peek(Next, Memory::Address);
  return Arg.Kind <= Value::Uninitialized ? World.unknown(*E.Ty, false, &E)
                                          : Arg;
}

State ExpressionEvaluator::branch(const ir::Node &E) {
  if (!Eval.step())
    return Eval.Branches.leave();
  llvm::SaveAndRestore Deeper(Eval.Stack.Nesting, Eval.Stack.Nesting + 1);
  if (E.Ty->isAggregate() ||
      (!E.is(Op::Not) && !E.is(Op::And) && !E.is(Op::Or)))
    return Eval.Branches.split(Eval.Operators.truth(evaluate(E)));
  State Other = branch(E[0]);
  if (!E.is(Op::And))
    std::swap(Mem.Now, Other);
  if (E.is(Op::Not))
    return Other;
  // Other is where the left side has settled the matter.
  llvm::SaveAndRestore Conditional(Eval.Stack.Active->Conditionals,
                                   Eval.Stack.Active->Conditionals + 1);
  State Fails = branch(E[1]);
  if (E.is(Op::Or)) {
    Mem.join(std::move(Other));
    return Fails;
  }
  std::swap(Mem.Now, Fails);
  Mem.join(std::move(Other));
  std::swap(Mem.Now, Fails);
  return Fails;
}

State ExpressionEvaluator::branchAndEnd(const ir::Node &E) {
  size_t Before = Eval.Destructors.temporaryCount();
  State Other = branch(E);
  for (int Side = 0; Side < 2 && Eval.Destructors.temporaryCount() > Before;
       ++Side) {
    Eval.Destructors.endTemporaries(Before);
    std::swap(Mem.Now, Other);
  }
  Eval.Destructors.dropTemporaries(Before);
  return Other;
}

/// What is not modelled may keep its operands, and write those that it can.
Value ExpressionEvaluator::evaluateUnknown(const ir::Node &E) {
  for (const ir::Node *Operand : E.Operands) {
    Value Used = evaluate(*Operand);
    if (!Operand->Ty->holdsAddresses() && !Operand->has(ir::LValue))
      continue;
    Mem.escape(Used, Audience::Anyone,
               !Operand->Ty->isAggregate() || Operand->has(ir::LValue));
    if (Operand->has(ir::LValue) && !E.has(ir::LValue))
      Eval.Access.overwrite(Used, Filler::Forgotten);
  }
  if (E.has(ir::Truncated))
    Eval.Unfollowed.clobber(Audience::OwnCode);
  if (E.has(ir::LValue))
    return World.unknown({.Kind = TypeKind::Pointer, .Element = E.Ty},
                         /*IsInput=*/false, &E);
  return E.Ty->isPointer() ? World.unknown(*E.Ty, /*IsInput=*/false, &E)
                           : Value();
}

Value ExpressionEvaluator::evaluateNode(const ir::Node &E) {
  switch (E.Kind) {
  case Op::Integer:
    return Value::integer(E.Text.empty() || E.Value == 0
                              ? Math.number(E.Value)
                              : Math.sharedConstant(E.Text, E.Value));
  case Op::Real:
    return Value::real(llvm::bit_cast<double>(E.Value));
  case Op::String:
    return Eval.Statics.evaluateString(E);
  case Op::SizeOf: {
    if (E.Subject && E.Subject->Uncertain)
      return {};
    Value Size = Value::integer(Math.sizeOf(E.Subject, E.Value));
    Size.SizeOf = Eval.Stack.site(E);
    return Size;
  }
  case Op::Local:
    return World.pointerTo(Eval.Stack.local(E.Value), E.Ty);
  case Op::Global:
    return World.pointerTo(
        Eval.Statics.global(Eval.Code.global(*Eval.Stack.frame().Home, E.Text)),
        E.Ty);
  case Op::Function:
    return Value::of(Value::Function, E.Target);
  case Op::Load:
    return evaluateLoad(E);
  case Op::Member:
    return World.member(evaluate(E[0]), *E.Member);
  case Op::Index: {
    Value Pointer = evaluate(E[0]);
    return Eval.Access.element(Pointer, *E.Ty, evaluate(E[1]), E);
  }
  case Op::Decay:
    return evaluateDecay(E);
  case Op::AddressOf:
  case Op::Deref:
    return evaluate(E[0]);
  case Op::Cast:
    return Eval.Operators.convert(evaluate(E[0]), *E[0].Ty, *E.Ty);
  case Op::Not:
  case Op::And:
  case Op::Or:
  case Op::Conditional: {
    if (!E.is(Op::Conditional) && E.Ty->isAggregate())
      break;
    bool Selects = E.is(Op::Conditional);
    State Other = branch(Selects ? E[0] : E);
    llvm::SaveAndRestore Conditional(Eval.Stack.Active->Conditionals,
                                     Eval.Stack.Active->Conditionals + 1);
    Value Then = Selects ? evaluate(E[1]) : World.number(1);
    std::swap(Mem.Now, Other);
    Value Else = Selects ? evaluate(E[2]) : World.number(0);
    return World.choose(Mem.join(std::move(Other)), Else, Then);
  }
  case Op::Comma:
    evaluate(E[0]);
    return evaluate(E[1]);
  case Op::Assign:
    return evaluateAssign(E);
  case Op::Update:
    return evaluateUpdate(E);
  case Op::Call:
  case Op::IndirectCall:
    return Eval.Calls.evaluateCall(E, {});
  case Op::InitList:
  case Op::Temporary: {
    Value Pointer = Eval.Access.temporary(*E.Ty);
    Pointer.Target->Declared = E.Loc;
    if (E.is(Op::InitList))
      initialiseList(Pointer, *E.Ty, E);
    else
      initialise(Pointer, *E.Ty, E[0], "", E);
    Eval.Destructors.addTemporary(*Pointer.Target, E);
    return Pointer;
  }
  case Op::New:
    return evaluateNew(E);
  case Op::Own:
    return Eval.Destructors.own(E);
  case Op::Delete:
    Eval.Destructors.deleteObject(evaluate(E[0]), E[0].Ty->Element,
                                  E.has(ir::OfArray), E);
    return {};
  case Op::VaArg:
    return evaluateVaArg(E);
  case Op::Throw:
    ++Eval.Stack.Throws;
    Eval.Branches.leave();
    return {};
  case Op::Block:
    return Eval.Statements.executeBlock(E);
  case Op::Nothing:
    return {};
  default:
    if (E.Kind < Op::Add || E.Kind > Op::NotEqual)
      break;
    Value Left = evaluate(E[0]);
    Value Right = evaluate(E[1]);
    if (E.Ty->isAggregate())
      return {};
    if (!E.isComparison())
      return Eval.Operators.arithmetic(E.Kind, Left, Right, E);
    return Value::integer(
        Math.truth(Eval.Operators.compare(E.Kind, Left, Right, *E[0].Ty)));
  }
  return evaluateUnknown(E);
}

} // namespace ocltidy::eval
