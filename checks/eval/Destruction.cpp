#include "checks/eval/Destruction.h"
#include "checks/eval/Evaluator.h"

using ocltidy::ir::TypeKind;

namespace ocltidy::eval {

/// The elements of a longer array are summarised, not destroyed one by one.
static constexpr uint64_t MaxElementsFollowed = 4;

void Destruction::summarise(const Value &Pointer, const ir::Type &Ty) {
  const ir::Module &Home = *Eval.Stack.frame().Home;
  if (!Eval.Code.teardown(Home, Ty).isEmpty())
    Eval.Unfollowed.apply(Eval.Summaries.ofDestruction(Home, Ty), Pointer);
}

void Destruction::destroyWrapper(const Value &Pointer, const ir::Type &Ty,
                                 const ir::Node &At) {
  Value Handle = Eval.Access.peek(Pointer, Ty);
  if (Pointer.is(Value::Pointer) && Handle.is(Value::Handle) &&
      Mem.isOwn(*Handle.Target)) {
    Mem.write(*Pointer.Target, Place::of(Pointer, Ty), Ty, {});
    // A library has made the other wrapper from this one.
    if (Mem.isHeld(*Handle.Target, TypeKind::Wrapper))
      Eval.Env.wrapperCopied(Handle);
  }
  Eval.Env.wrapperDied(Handle, At);
}

void Destruction::destroy(const Value &Pointer, const ir::Type &Ty,
                          const ir::Node &At) {
  if (!Ty.Destructor.empty()) {
    if (const FunctionInfo *Destructor =
            Eval.Code.function(*Eval.Stack.frame().Home, Ty.Destructor)) {
      Eval.Calls.run(*Destructor, Pointer, At);
    } else {
      Mem.escape(Pointer);
      Eval.Unfollowed.clobber(Audience::OtherFiles);
    }
  }
  if (Ty.Owns != ir::Ownership::None)
    return disown(Eval.Access.peek(Pointer, Ty), Ty, At);
  if (Ty.is(TypeKind::Wrapper))
    return destroyWrapper(Pointer, Ty, At);
  if (Ty.is(TypeKind::Array) && Ty.Count && Ty.Count <= MaxElementsFollowed) {
    for (uint64_t Index = Ty.Count;
         Index-- > 0 && isLive() && Ty.Element->Kind >= TypeKind::Record;)
      destroy(World.advance(Pointer, Math.number(static_cast<int64_t>(
                                         Index * Ty.Element->Size))),
              *Ty.Element, At);
  } else if (Ty.is(TypeKind::Array) || Ty.Library) {
    if (!Ty.EndsTrivially && Eval.Env.destroys(Pointer, Ty, At))
      return;
    Value Elements = Ty.is(TypeKind::Sequence) || Ty.is(TypeKind::Text)
                         ? Eval.Access.peek(Pointer, Ty)
                         : Value();
    summarise(Pointer, Ty);
    Eval.Access.release(Elements, At);
  } else {
    for (const ir::Field *Field : llvm::reverse(Ty.Fields))
      if (isLive() && Field->Ty->Kind >= TypeKind::Array &&
          !Field->Ty->is(TypeKind::Handle) && !Field->Overlaid)
        destroy(World.member(Pointer, *Field), *Field->Ty, At);
  }
}

void Destruction::deleteObject(const Value &Pointer, const ir::Type *Declared,
                               bool IsArray, const ir::Node &At) {
  Eval.Branches.forEach(Pointer, [&](const Value &One) {
    if (!One.is(Value::Pointer) || !Declared)
      return Value();
    const Object &Target = *One.Target;
    bool IsKnown = Target.Kind == Object::Heap && One.Q.is(0);
    if (IsKnown && Target.Ty) {
      destroy(World.pointerTo(*One.Target, Target.Ty), *Target.Ty, At);
    } else if (Declared->Polymorphic) {
      Mem.escape(One);
      Eval.Unfollowed.clobber(Audience::OtherFiles);
    } else if (IsArray || IsKnown || !Mem.isOwn(Target)) {
      summarise(One, *Declared);
    }
    Eval.Access.release(One, At);
    return Value();
  });
}

void Destruction::endScope(size_t Begin, const ir::Node &At, size_t End) {
  Activation &Call = *Eval.Stack.Active;
  for (size_t Index = std::min(End, Call.Scope.size());
       Index-- > Begin && isLive();) {
    Object &Variable = *Call.Scope[Index];
    if (&Variable == Call.Result.object())
      continue;
    assert(Variable.Ty && "a variable has a type");
    destroy(World.pointerTo(Variable, Variable.Ty), *Variable.Ty, At);
    if (Variable.Watched && isLive())
      Eval.Env.died(Variable, At);
    Mem.destroy(Variable);
  }
}

void Destruction::addTemporary(Object &Made, const ir::Node &E) {
  // A compound literal of C lives as long as its block, and needs no end.
  Activation &Call = *Eval.Stack.Active;
  if (E.has(ir::EndsWithScope) && Call.Conditionals == 0)
    Call.Scope.push_back(&Made);
  else if (E.has(ir::EndsWithStatement) && E.Ty->Kind >= TypeKind::Array)
    Temporaries.push_back({&Made, &E, Call.Conditionals > 0});
}

void Destruction::endTemporaries(size_t Count) {
  for (size_t Index = Temporaries.size(); Index-- > Count && isLive();) {
    auto [Made, At, IsConditional] = Temporaries[Index];
    Value Pointer = World.pointerTo(*Made, Made->Ty);
    if (IsConditional)
      summarise(Pointer, *Made->Ty);
    else
      destroy(Pointer, *Made->Ty, *At);
    // It would weigh on every join.
    Mem.destroy(*Made);
  }
}

Object &Destruction::controlBlock(const Value &Managed, int64_t Owners) {
  Object &Block =
      Mem.create({.Kind = Object::Temporary, .Default = {Filler::Zero}});
  Mem.set(Block, Slot::Owners, World.number(Owners));
  Mem.set(Block, Slot::Managed, Managed);
  return Block;
}

Value Destruction::own(const ir::Node &E) {
  bool Aliases = E.Operands.size() == 2 && E[0].Ty->Owns != ir::Ownership::None;
  Value First = Eval.Expressions.evaluate(E[0]);
  Value Second =
      E.Operands.size() == 2 ? Eval.Expressions.evaluate(E[1]) : Value();
  Value Pointer = Aliases ? Second : First;
  if (Pointer.Kind <= Value::Uninitialized)
    Pointer = World.unknown(*E.Ty, /*IsInput=*/false, &E);
  if (Aliases) {
    if (!First.Owner)
      Mem.escape(First);
    return World.withOwner(Pointer, First.Owner);
  }
  Pointer = World.withOwner(Pointer, nullptr);
  if (E.Operands.size() == 1 && E.Ty->Owns == ir::Ownership::Unique)
    return Pointer;
  Object &Block = controlBlock(Pointer, 1);
  if (E.Operands.size() == 2 && E[1].Ty->isAggregate()) {
    Value Copy = Eval.Access.temporary(*E[1].Ty);
    Eval.Access.assign(Copy, *E[1].Ty, Second, E, E[1].has(ir::Moves));
    Second = Copy;
  }
  if (E.Operands.size() == 2)
    Mem.set(Block, Slot::Deleter, Second);
  return World.withOwner(Pointer, &Block);
}

Value Destruction::share(const Value &Held) {
  return Eval.Branches.forEach(Held, [&](Value One) {
    // The original outlasts this copy, for all that is known of either.
    if (!One.Owner && One.object())
      One.Owner = &controlBlock(One, 1);
    if (Quantity Owners = One.Owner
                              ? Mem.get(*One.Owner, Slot::Owners).quantity()
                              : Quantity())
      Mem.set(*One.Owner, Slot::Owners, Value::integer(Owners + 1));
    return One;
  });
}

/// Runs the deleter of a smart pointer whose last owner has given up \p Held.
void Destruction::dispose(const Value &Held, const ir::Type &Ty,
                          const ir::Node &At) {
  bool IsShared = Ty.Owns == ir::Ownership::Shared;
  Value Managed = IsShared ? Mem.get(*Held.Owner, Slot::Managed)
                           : World.withOwner(Held, nullptr);
  Value Deleter =
      Held.Owner ? Mem.get(*Held.Owner, Slot::Deleter) : World.number(0);
  if (Deleter.isNull() && !Ty.hasDeleter())
    return deleteObject(Managed, Ty.Element, /*IsArray=*/false, At);
  if (Deleter.isNull()) {
    Deleter = Eval.Access.temporary(*Ty.Arguments[1]);
    Eval.Access.overwrite(Deleter, Filler::Forgotten);
  }
  Eval.Calls.invoke(Deleter, Forwarded{Managed, &Ty}, At);
}

void Destruction::disown(const Value &Held, const ir::Type &Ty,
                         const ir::Node &At) {
  Eval.Branches.forEach(Held, [&](const Value &One) {
    if (Ty.Owns == ir::Ownership::Unique) {
      if (One.object())
        dispose(One, Ty, At);
      return Value();
    }
    std::optional<int64_t> Owners =
        One.Owner && !Mem.Escaped.contains(*One.Owner)
            ? Mem.get(*One.Owner, Slot::Owners).quantity().constant()
            : std::nullopt;
    if (Owners) {
      Mem.set(*One.Owner, Slot::Owners, World.number(*Owners - 1));
      if (Owners == 1)
        dispose(One, Ty, At);
    } else if (One.object() || One.Owner) {
      // It may be the last owner, or it may not.
      Value Copy = Eval.Access.temporary(Ty);
      Mem.write(*Copy.Target, Place::of(Copy, Ty), Ty, One);
      summarise(Copy, Ty);
    }
    return Value();
  });
}

void Destruction::copiedByLibrary(const Value &Pointer) {
  forEachLeaf(Pointer, [](const Value &One) {
    if (One.is(Value::Pointer))
      One.Target->Duplicated = true;
  });
  summary::Effects Copying;
  for (uint8_t Depth = 2; Depth <= summary::AccessPath::Deepest; ++Depth)
    Copying.add(summary::AccessPath::argument(0, Depth), summary::Counts);
  Eval.Unfollowed.apply(Copying, Pointer);
}

} // namespace ocltidy::eval
