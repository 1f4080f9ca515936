#include "checks/eval/MemoryAccess.h"
#include "checks/eval/Evaluator.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using ocltidy::ir::TypeKind;
using ocltidy::symbolic::Fact;
using ocltidy::symbolic::Symbol;

namespace ocltidy::eval {

Object &MemoryAccess::allocate(Object::ObjectKind Kind, const ir::Type *Ty,
                               Quantity Bytes, Filler::FillerKind Holds,
                               const ir::Node &At) {
  return Mem.create({.Kind = Kind,
                     .Ty = Ty,
                     .Bytes = Bytes,
                     .Declared = At.Loc,
                     .MadeIn = Eval.Stack.Active->Call,
                     .Default = {Holds}});
}

Value MemoryAccess::temporary(const ir::Type &Ty) {
  return World.pointerTo(Mem.create({.Kind = Object::Temporary,
                                     .Ty = &Ty,
                                     .MadeIn = Eval.Stack.Active->Call}),
                         &Ty);
}

void MemoryAccess::release(const Value &Pointer, const ir::Node &At) {
  Eval.Branches.forEach(Pointer, [&](const Value &One) {
    if (One.is(Value::Pointer) && One.Target->Watched)
      Eval.Env.died(*One.Target, At);
    return Value();
  });
}

void MemoryAccess::touch(const Value &Pointer, const ir::Type &Ty, bool Writes,
                         const ir::Node &At) {
  if (Pointer.is(Value::Pointer)) {
    if (Pointer.Target->Watched)
      Eval.Env.accessed(Pointer, Ty, Writes, At);
    return;
  }
  if (!Pointer.is(Value::Either))
    return;
  const Choice &Arms = *Pointer.Arms;
  for (bool Then : {true, false}) {
    llvm::SaveAndRestore Narrowed(
        Mem.Now.Reached, path().with(Then ? Arms.If : !Arms.If, Fact::Guessed));
    touch(Then ? Arms.Then : Arms.Else, Ty, Writes, At);
  }
}

/// The ASCII character of a string literal that \p Pointer points to, if any.
static std::optional<int64_t> literalCharacter(const Value &Pointer,
                                               const ir::Type &Ty) {
  std::optional<int64_t> Offset = Pointer.Q.constant();
  if (Pointer.Target->Kind != Object::Literal || !Ty.is(TypeKind::Integer) ||
      Ty.Size != 1 || !Offset)
    return std::nullopt;
  llvm::StringRef Text = Pointer.Target->Initial->Cells.front()
                             .Holds.Characters->Pieces.front()
                             .Text;
  auto Index = static_cast<size_t>(*Offset);
  if (Index > Text.size() ||
      (Index < Text.size() && !llvm::isASCII(Text[Index])))
    return std::nullopt;
  return Index == Text.size() ? 0 : Text[Index];
}

/// The element of a short array of handles that a computed index picks.
std::optional<Value> MemoryAccess::select(const Value &Pointer,
                                          const ir::Type &Ty) {
  // Double and triple buffers. Each further element splits each call again.
  constexpr uint64_t MaxElements = 3;
  const ir::Type *Array =
      Pointer.Member ? Pointer.Member->Ty : Pointer.Target->Ty;
  Quantity Start = Pointer.Member ? Pointer.MemberOffset : Math.number(0);
  if (!Array || !Array->is(TypeKind::Array) || Array->Count < 2 ||
      Array->Count > MaxElements || Array->Element->Size != Ty.Size ||
      !Start.constant())
    return std::nullopt;
  Value Picked;
  for (uint64_t Index = Array->Count; Index-- > 0;) {
    Value Element = Pointer;
    Element.Q = Start + static_cast<int64_t>(Index * Ty.Size);
    std::variant<Value, Filler> Found =
        Mem.find(*Pointer.Target, Place::of(Element, Ty));
    const auto *Held = std::get_if<Value>(&Found);
    if (!Held || !Held->is(Value::Handle))
      return std::nullopt;
    Picked =
        Index + 1 == Array->Count
            ? *Held
            : World.choose(Math.compare(ir::Op::Equal, Pointer.Q, Element.Q),
                           *Held, Picked);
  }
  return Picked;
}

Value MemoryAccess::peek(const Value &Pointer, const ir::Type &Ty,
                         const ir::Node *Source) {
  if (Pointer.is(Value::Either)) {
    // Nobody reads through a null pointer.
    const Choice &Arms = *Pointer.Arms;
    if (Arms.Then.isNull() || Arms.Else.isNull())
      return peek(Arms.Then.isNull() ? Arms.Else : Arms.Then, Ty, Source);
    return World.choose(Arms.If, peek(Arms.Then, Ty, Source),
                        peek(Arms.Else, Ty, Source));
  }
  if (!Pointer.is(Value::Pointer) || (Ty.Size == 0 && !Ty.ownsStorage()))
    return World.unknown(Ty, /*IsInput=*/false, Source);
  if (std::optional<int64_t> Code = literalCharacter(Pointer, Ty))
    return World.number(*Code);
  Place Where = Place::of(Pointer, Ty);
  if (Where.Base && Ty.Handle != ir::HandleKind::None &&
      !Pointer.Q.has(symbolic::HasRanged) &&
      !Pointer.Q.has(symbolic::Imprecise))
    if (std::optional<Value> Picked = select(Pointer, Ty))
      return Mem.resolve(*Picked);
  std::variant<Value, Filler> Found = Mem.find(*Pointer.Target, Where);
  Value Result;
  if (const auto *Fill = std::get_if<Filler>(&Found)) {
    std::optional<Value> Recalled = Fill->Kind >= Filler::Input
                                        ? Eval.Env.recall(Pointer, Ty, *Fill)
                                        : std::nullopt;
    Result = Mem.reveal(*Pointer.Target, Where, Ty, *Fill,
                        Recalled ? *Recalled
                                 : World.filled(*Fill, Where, Ty, Source));
  } else {
    Result = std::get<Value>(Found);
  }
  if (Ty.is(TypeKind::Integer) && Ty.Size == 1 && !Result.is(Value::Integer))
    return World.unknown(Ty, /*IsInput=*/false, Source);
  return Mem.resolve(Result);
}

Value MemoryAccess::load(const Value &Pointer, const ir::Type &Ty,
                         const ir::Node &At) {
  touch(Pointer, Ty, /*Writes=*/false, At);
  return Ty.isAggregate() ? Pointer : peek(Pointer, Ty, &At);
}

/// A buffer's text is kept in its first cell. Returns whether storing \p New
/// further on has been dealt with.
bool MemoryAccess::storeCharacter(const Value &Pointer, const Value &New) {
  Value Start = Pointer;
  Start.Q = Pointer.Member ? Pointer.MemberOffset : Math.number(0);
  if (Start.Q.sameValue(Pointer.Q))
    return false;
  Place First = Place::of(Start, 1);
  // The characters that fgetc yields stand for their whole file.
  if (New.is(Value::String)) {
    Mem.write(*Start.Target, First, Memory::Character, New);
    return true;
  }
  Value Held = Mem.read(*Start.Target, First, Memory::Character);
  if (!Held.is(Value::String) && !Held.is(Value::Either))
    return false;
  if (!New.isNull())
    Mem.write(*Start.Target, First, Memory::Character, {});
  return New.isNull();
}

void MemoryAccess::store(const Value &Pointer, const ir::Type &Ty, Value New,
                         const ir::Node &At) {
  if (Pointer.is(Value::Either)) {
    Eval.Branches.forEach(Pointer, [&](const Value &One) {
      store(One, Ty, New, At);
      return Value();
    });
    return;
  }
  Object *Target = Pointer.is(Value::Pointer) ? Pointer.Target : nullptr;
  // Only a plain variable is sure to lose a handle when its scope ends.
  bool IsPlain = Target && !Pointer.Indexed &&
                 (Target->Kind == Object::Variable ||
                  (Target->Kind == Object::Temporary && !Pointer.Member)) &&
                 (Ty.is(TypeKind::Handle) || Ty.is(TypeKind::Pointer));
  if (!IsPlain)
    markStored(New);
  if (!isLive() || Pointer.isNull())
    return;
  if (!Target) {
    Mem.escape(New);
    if (summary::storeOf(Ty) == summary::Writes)
      Eval.Unfollowed.forgetAliases({nullptr, Place::bytes(), &Ty},
                                    /*IsIndexed=*/true);
    return;
  }
  touch(Pointer, Ty, /*Writes=*/true, At);
  if (Target->Kind == Object::Device)
    return;
  Eval.Env.stored(Pointer, Ty, New, At);
  if (Ty.Size == 1 && Ty.is(TypeKind::Integer) && storeCharacter(Pointer, New))
    return;
  Place Where = Place::of(Pointer, Ty);
  if (summary::storeOf(Ty) == summary::Writes)
    Eval.Unfollowed.forgetAliases({Target, Where, &Ty},
                                  Pointer.Indexed || !Pointer.Q.is(0));
  std::variant<Value, Filler> Before =
      Ty.is(TypeKind::Handle) && !New.is(Value::Unknown)
          ? Mem.find(*Target, Where)
          : Value();
  Mem.write(*Target, Where, Ty, New,
            Pointer.Indexed ? std::optional(Place::around(Pointer))
                            : std::nullopt);
  // A library's function that stores a handle has taken the old one.
  if (const auto *Old = std::get_if<Value>(&Before);
      Old && Old->Kind >= Value::Handle &&
      !(At.isCall() && At.Target->Standard))
    Eval.Env.overwritten(Mem.resolve(*Old), At);
}

Value MemoryAccess::copied(const Value &Original, const ir::Type &Ty) {
  if (Ty.is(TypeKind::Wrapper))
    Eval.Env.wrapperCopied(Original);
  if (Ty.Owns == ir::Ownership::Shared)
    return Eval.Destructors.share(Original);
  if (!Ty.ownsStorage())
    return Original;
  // Copying the elements may run the user's code, or add to their owners.
  if (!Eval.Code.teardown(*Eval.Stack.frame().Home, Ty).isEmpty())
    Eval.Destructors.copiedByLibrary(Original);
  return World.map(Original, [&](const Value &One) {
    if (!One.is(Value::Pointer))
      return Value();
    Object Made = *One.Target;
    Made.Kind = Object::Storage;
    Made.Watched = false;
    Made.Initial = nullptr;
    Object &Copy = Mem.create(Made);
    Value Result = One;
    Result.Target = &Copy;
    Mem.copy(Result, One, uint64_t{1} << 40);
    Mem.set(Copy, Slot::Length, Mem.get(*One.Target, Slot::Length));
    return Result;
  });
}

/// After the bytes of a record were copied, lets each side own its members.
void MemoryAccess::ownParts(const Value &Pointer, const Value &Source,
                            const ir::Type &Ty, bool Moves) {
  for (const ir::Field *Field : Ty.Fields) {
    const ir::Type &Part = *Field->Ty;
    if (Part.is(TypeKind::Record)) {
      ownParts(World.member(Pointer, *Field), World.member(Source, *Field),
               Part, Moves);
    } else if (Part.ownsStorage() || Part.is(TypeKind::Wrapper)) {
      Value Owner = World.member(Moves ? Source : Pointer, *Field);
      Mem.write(*Owner.Target, Place::of(Owner, Part), Part,
                Moves ? Value() : copied(peek(Owner, Part), Part));
    }
  }
}

void MemoryAccess::assign(const Value &Pointer, const ir::Type &Ty,
                          const Value &Source, const ir::Node &At, bool Moves) {
  if (!Ty.isAggregate())
    return store(Pointer, Ty, Source, At);
  Eval.Branches.forEach(Pointer, [&](const Value &To) {
    return Eval.Branches.forEach(Source, [&](const Value &From) {
      touch(To, Ty, /*Writes=*/true, At);
      if (!To.is(Value::Pointer) && !To.isNull())
        Mem.escape(From, Audience::Anyone, /*Writable=*/false);
      if (!To.is(Value::Pointer) || To.Target->Kind == Object::Device ||
          To.sameAs(From))
        return Value();
      if (Mem.Escaped.isOpaque(*To.Target))
        for (const ir::Field *Member : Ty.Fields)
          Eval.Unfollowed.forgetAliases({To.Target, Place::anywhere(*Member)},
                                        /*IsIndexed=*/false);
      if (!From.is(Value::Pointer) || Ty.Size == 0) {
        Mem.fill(*To.Target, Place::of(To, Ty.Size), Filler::Forgotten);
        return Value();
      }
      Mem.copy(To, From, Ty.Size);
      ownParts(To, From, Ty, Moves);
      return Value();
    });
  });
}

Value MemoryAccess::element(const Value &Pointer, const ir::Type &Ty,
                            const Value &Index, const ir::Node &At) {
  Quantity Position = Eval.Operators.integer(Index);
  // Arithmetic on `void *` counts bytes.
  auto Stride = static_cast<int64_t>(Ty.is(TypeKind::Void) ? 1 : Ty.Size);
  Quantity Bytes = Stride ? Position * Stride : Math.fresh(Symbol::Forgotten);
  return World.map(Pointer, [&](const Value &One) {
    Value Result = World.advance(One, Bytes);
    if (!Result.is(Value::Pointer) || Position.isLiteral())
      return Result;
    Quantity Bound;
    for (auto [Counter, Limit] : Eval.Stack.Active->Bounds)
      if (Counter == Position)
        Bound = Limit;
    Eval.Env.subscripted(One, Ty, Position, Bound, At);
    Result.Indexed |= Eval.Stack.LoopDepth > 0 || !Position.constant();
    return Result;
  });
}

Value MemoryAccess::argument(const Invocation &Call, size_t I) {
  if (!Call.isAddress(I) || Call.type(I).isAggregate())
    return Call.Args[I];
  Value Held = peek(Call.Args[I], Call.type(I), Call.Nodes[I]);
  // A reference parameter passes on what its own argument referred to.
  const Site *Through = Call.Args[I].From ? Call.Args[I].From->From : nullptr;
  Held.From = Eval.Stack.site(*Call.Nodes[I], Through ? Through : Held.From);
  return Held;
}

void MemoryAccess::overwrite(const Value &Pointer, Filler::FillerKind With,
                             Provenance From) {
  forEachLeaf(Pointer, [&](const Value &One) {
    if (One.is(Value::Pointer) && One.Target->Kind != Object::Literal &&
        One.Target->Kind != Object::Device)
      Mem.fill(*One.Target, Place::around(One), With, From);
  });
}

} // namespace ocltidy::eval
