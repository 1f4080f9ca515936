// The evaluator's access to memory, and how it forks and joins states.

#include "checks/eval/Evaluator.h"
#include "checks/ir/Spelling.h"
#include "llvm/Support/SaveAndRestore.h"

using ocltidy::ir::TypeKind;
using ocltidy::symbolic::Fact;
using ocltidy::symbolic::Symbol;

namespace ocltidy::eval {

void Evaluator::run(const FunctionInfo &Function, llvm::ArrayRef<Value> Args) {
  StartsAtMain = Function.isMain();
  Activation Start{.Call = World.make(Frame{.Home = Function.Home})};
  llvm::SaveAndRestore Started(Active, &Start);
  llvm::SmallVector<Value> Given(Args);
  if (StartsAtMain && Function.Code->ParamCount > 0 && Args.empty())
    Given.push_back(Value::integer(Math.fresh(Symbol::ArgumentCount, 1)));
  enter(Function, Given, {}, nullptr);
}

bool Evaluator::step() {
  Steps += 1 + std::exchange(Mem.Work, 0) / 2;
  if (Steps > 2 * Budget) {
    CutShort = true;
    Mem.Now.Live = false;
  }
  return isLive();
}

bool Evaluator::isOverBudget() const {
  return Steps > SideTripEnd.value_or(Budget);
}

Object &Evaluator::allocate(Object::ObjectKind Kind, const ir::Type *Ty,
                            Quantity Bytes, Filler::FillerKind Holds,
                            const ir::Node &At) {
  return Mem.create({.Kind = Kind,
                     .Ty = Ty,
                     .Bytes = Bytes,
                     .Declared = At.Loc,
                     .MadeIn = Active->Call,
                     .Default = {Holds}});
}

Value Evaluator::temporary(const ir::Type &Ty) {
  return World.pointerTo(
      Mem.create(
          {.Kind = Object::Temporary, .Ty = &Ty, .MadeIn = Active->Call}),
      &Ty);
}

void Evaluator::release(const Value &Pointer, const ir::Node &At) {
  forEach(Pointer, [&](const Value &One) {
    if (One.is(Value::Pointer) && One.Target->Watched)
      Outside.died(*One.Target, At);
    return Value();
  });
}

Object &Evaluator::local(int64_t Index) {
  Object *&Storage = Active->Locals[Index];
  // A goto can skip the declaration.
  if (!Storage) {
    const ir::Variable &Declared = frame().Function->Code->Locals[Index];
    Storage = &World.object({.Name = Declared.Name,
                             .Ty = Declared.Ty,
                             .Declared = Declared.Loc,
                             .MadeIn = Active->Call,
                             .Default = {Filler::Forgotten}});
  }
  return *Storage;
}

Object &Evaluator::global(const GlobalInfo &Global) {
  if (Object *Known = Globals.lookup(&Global))
    return *Known;
  const ir::Global *Definition = Global.Definition;
  Object &Storage =
      *(Globals[&Global] = &World.object(
            {.Kind = Object::Global,
             .Name = ir::unqualified(Global.Key),
             .Ty = Definition ? Definition->Declared.Ty : nullptr,
             .Declared = Definition ? Definition->Declared.Loc : ir::Location(),
             .Default = {Filler::Input},
             .AsGlobal = &Global}));
  if (!Definition)
    return Storage;
  const program::StoreSites &Sites = Code.stores(Global.Key);
  // The API wants the address of a pointer to source text, and leaves it be.
  bool PointsToConstant = Storage.Ty->ConstTarget && Definition->Init;
  bool Untouched = Sites.Stores.empty() && (!Sites.Exposed || PointsToConstant);
  // Files that are not in view may set what they can name.
  bool IsText = Storage.Ty->isPointer() || Storage.Ty->is(TypeKind::Text) ||
                Storage.Ty->is(TypeKind::Array);
  bool Starts = StartsAtMain ? Definition->Internal || Definition->Init
                             : Untouched && (Definition->Internal ||
                                             (IsText && Definition->Init));
  if (Definition->Constant || Starts)
    initialiseGlobal(Storage, Global);
  return Storage;
}

/// A global gets its value when it is first used, yet has it in all states.
void Evaluator::initialiseGlobal(Object &Storage, const GlobalInfo &Global) {
  const ir::Global &Definition = *Global.Definition;
  if (!Definition.Init || Definition.Init->is(ir::Op::Nothing)) {
    if (!Definition.Constant)
      Storage.Default.Kind = Filler::Zero;
    return;
  }
  Activation Initialiser{.Call = World.make(Frame{.Home = Global.Home})};
  llvm::SaveAndRestore Initialising(Active, &Initialiser);
  llvm::SaveAndRestore Apart(Mem.Now, World.emptyState());
  initialise(World.pointerTo(Storage, Storage.Ty), *Storage.Ty,
             *Definition.Init, Storage.Name, *Definition.Init);
  SharedMap<Contents>::compare(Mem.Now.Objects, {},
                               [&](const Contents *Made, const Contents *) {
                                 Made->Of->Initial = World.keep(*Made);
                               });
}

void Evaluator::forEachVariable(
    llvm::function_ref<void(const Object &)> Visit) const {
  for (const Activation *Call = Active; Call; Call = Call->Outer) {
    for (const Object *Variable : Call->Scope)
      Visit(*Variable);
    if (const Object *Result = Call->Result.object())
      Visit(*Result);
  }
}

Value Evaluator::advance(Value Pointer, Quantity Bytes) {
  if (Pointer.is(Value::Either))
    return map(Pointer, [&](const Value &One) { return advance(One, Bytes); });
  if (!Pointer.is(Value::Pointer))
    return {};
  Pointer.Q = Pointer.Q + Bytes;
  Pointer.From = nullptr;
  return Pointer;
}

void Evaluator::touch(const Value &Pointer, const ir::Type &Ty, bool Writes,
                      const ir::Node &At) {
  if (Pointer.is(Value::Pointer)) {
    if (Pointer.Target->Watched)
      Outside.accessed(Pointer, Ty, Writes, At);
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

Value Evaluator::peek(const Value &Pointer, const ir::Type &Ty,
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
  Place Where = Place::of(Pointer, Ty);
  std::variant<Value, Filler> Found = Mem.find(*Pointer.Target, Where);
  Value Result;
  if (const auto *Fill = std::get_if<Filler>(&Found)) {
    std::optional<Value> Recalled = Fill->Kind >= Filler::Input
                                        ? Outside.recall(Pointer, Ty)
                                        : std::nullopt;
    Result = Recalled ? *Recalled : World.filled(*Fill, Where, Ty, Source);
  } else {
    Result = std::get<Value>(Found);
  }
  if (Ty.is(TypeKind::Integer) && Ty.Size == 1 && !Result.is(Value::Integer))
    return World.unknown(Ty, /*IsInput=*/false, Source);
  return Mem.resolve(Result);
}

Value Evaluator::load(const Value &Pointer, const ir::Type &Ty,
                      const ir::Node &At) {
  touch(Pointer, Ty, /*Writes=*/false, At);
  return Ty.isAggregate() ? Pointer : peek(Pointer, Ty, &At);
}

/// A buffer's text is kept in its first cell. Returns whether storing \p New
/// further on has been dealt with.
bool Evaluator::storeCharacter(const Value &Pointer, const Value &New) {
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

void Evaluator::store(const Value &Pointer, const ir::Type &Ty, Value New,
                      const ir::Node &At) {
  if (Pointer.is(Value::Either)) {
    forEach(Pointer, [&](const Value &One) {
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
    loseHandles(New);
  if (!Target || !isLive())
    return;
  touch(Pointer, Ty, /*Writes=*/true, At);
  if (Target->Kind == Object::Device)
    return;
  Outside.stored(Pointer, Ty, New, At);
  if (Ty.Size == 1 && Ty.is(TypeKind::Integer) && storeCharacter(Pointer, New))
    return;
  Mem.write(*Target, Place::of(Pointer, Ty), Ty, New,
            Pointer.Indexed ? std::optional(Place::around(Pointer))
                            : std::nullopt);
}

Value Evaluator::copied(const Value &Original, const ir::Type &Ty) {
  if (Ty.is(TypeKind::Wrapper))
    Outside.wrapperCopied(Original);
  if (!Ty.ownsStorage())
    return Original;
  return map(Original, [&](const Value &One) {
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
void Evaluator::ownParts(const Value &Pointer, const Value &Source,
                         const ir::Type &Ty, bool Moves) {
  for (const ir::Field *Field : Ty.Fields) {
    const ir::Type &Part = *Field->Ty;
    if (Part.is(TypeKind::Record)) {
      ownParts(member(Pointer, *Field), member(Source, *Field), Part, Moves);
    } else if (Part.ownsStorage() || Part.is(TypeKind::Wrapper)) {
      Value Owner = member(Moves ? Source : Pointer, *Field);
      Mem.write(*Owner.Target, Place::of(Owner, Part), Part,
                Moves ? Value() : copied(peek(Owner, Part), Part));
    }
  }
}

void Evaluator::assign(const Value &Pointer, const ir::Type &Ty,
                       const Value &Source, const ir::Node &At, bool Moves) {
  if (!Ty.isAggregate())
    return store(Pointer, Ty, Source, At);
  forEach(Pointer, [&](const Value &To) {
    return forEach(Source, [&](const Value &From) {
      touch(To, Ty, /*Writes=*/true, At);
      if (!To.is(Value::Pointer) || To.Target->Kind == Object::Device ||
          To.sameAs(From))
        return Value();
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

State Evaluator::leave() {
  State Left = std::move(Mem.Now);
  Mem.Now = {{}, Left.Reached, /*Live=*/false};
  return Left;
}

State Evaluator::split(Condition If, Reasons Why) {
  std::optional<bool> Known = isLive() ? path().decide(If) : true;
  if (Known)
    return *Known ? State{{}, path(), /*Live=*/false} : leave();
  State Other = Mem.Now;
  Other.Reached = path().with(!If, Why.second);
  Mem.Now.Reached = path().with(If, Why.first);
  return Other;
}

void Evaluator::joinAll(llvm::SmallVectorImpl<State> &States) {
  // The latest left the others last, so this order undoes each split in turn.
  while (!States.empty())
    Mem.join(States.pop_back_val());
}

Value Evaluator::fork(Condition If, llvm::function_ref<Value()> Then,
                      llvm::function_ref<Value()> Else, Reasons Why) {
  State Other = split(If, Why);
  Value First = isLive() ? Then() : Value();
  std::swap(Mem.Now, Other);
  Value Second = isLive() ? Else() : Value();
  return World.choose(Mem.join(std::move(Other)), Second, First);
}

Value Evaluator::forEach(const Value &V,
                         llvm::function_ref<Value(const Value &)> Use) {
  if (!V.is(Value::Either))
    return Use(V);
  // That a pointer in use is not null is no guess.
  auto Against = [](const Value &Other) {
    return Other.isNull() ? Fact::Tested : Fact::Guessed;
  };
  return fork(
      V.Arms->If, [&] { return forEach(V.Arms->Then, Use); },
      [&] { return forEach(V.Arms->Else, Use); },
      {Against(V.Arms->Else), Against(V.Arms->Then)});
}

Value Evaluator::map(const Value &V,
                     llvm::function_ref<Value(const Value &)> Change) {
  if (!V.is(Value::Either))
    return Change(V);
  Value Then = map(V.Arms->Then, Change);
  return World.choose(V.Arms->If, Then, map(V.Arms->Else, Change));
}

} // namespace ocltidy::eval
