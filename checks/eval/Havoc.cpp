#include "checks/eval/Havoc.h"
#include "checks/eval/Evaluator.h"

using namespace ocltidy::summary;
using ocltidy::ir::TypeKind;

namespace ocltidy::eval {

void Havoc::add(Reached &To, const Value &V) {
  forEachLeaf(V, [&](const Value &One) {
    if (One.Owner)
      To.Regions.push_back({One.Owner, Place::bytesAndSlots()});
    if (!One.object()) {
      To.OrEscaped |= One.is(Value::Unknown);
    } else if (One.Target->Kind != Object::Literal &&
               One.Target->Kind != Object::Device) {
      To.Regions.push_back(Region::of(One));
      To.OrEscaped |= Mem.Escaped.isOpaque(*One.Target);
    }
  });
}

/// What the pointers in \p From point to.
Havoc::Reached Havoc::follow(const Reached &From) {
  Reached Next{.OrEscaped = From.OrEscaped};
  for (const Region &Part : From.Regions) {
    if (Part.Element && !Part.Element->is(TypeKind::Void) &&
        !Part.Element->holdsAddresses())
      continue;
    Mem.forEachHeld(
        Part, [&](const Value &Held, const ir::Type &) { add(Next, Held); });
    // A pointer that was forgotten has escaped.
    Next.OrEscaped |=
        Mem.Escaped.contains(*Part.In) ||
        Part.In->Default.Kind == Filler::Forgotten ||
        llvm::any_of(Mem.cells(*Part.In), [&](const Cell &C) {
          return (C.Ty ? C.Holds.is(Value::Unknown) && C.Ty->holdsAddresses()
                       : C.Fill.Kind == Filler::Forgotten) &&
                 C.Where.mayOverlap(Part.Where);
        });
  }
  return Next;
}

Havoc::Reached Havoc::closure(Reached From) {
  Reached All;
  llvm::DenseSet<std::tuple<const Object *, int64_t, const ir::Field *>> Seen;
  for (;; From = follow(From)) {
    All.OrEscaped |= From.OrEscaped;
    llvm::erase_if(From.Regions, [&](const Region &Part) {
      return !Seen.insert({Part.In, Part.Where.At, Part.Where.Member}).second;
    });
    if (From.Regions.empty())
      return All;
    llvm::append_range(All.Regions, From.Regions);
  }
}

Havoc::Reached Havoc::root(const AccessPath &Path, llvm::ArrayRef<Value> Args) {
  Reached Start{.OrEscaped = Path.Root == AccessPath::Unknown};
  Object *Variable = nullptr;
  if (Path.Root == AccessPath::Argument && Path.Index < Args.size())
    add(Start, Args[Path.Index]);
  else if (Path.Root == AccessPath::Local)
    Variable = Eval.Stack.Active->Locals[Path.Index];
  else if (Path.Root == AccessPath::Global)
    Variable = &Eval.Statics.global(*Path.Variable);
  if (Variable)
    Start.Regions.push_back({Variable, Place::bytes(), Variable->Ty});
  return Start;
}

bool Havoc::mayHold(const Region &Record, const ir::Field &Member) const {
  if (Record.Where.Low == FirstSlot)
    return false;
  const ir::Type *Ty = Record.In->Ty ? Record.In->Ty : Record.Element;
  if (!Ty || Ty->is(TypeKind::Void) ||
      (Ty->is(TypeKind::Record) && Ty->Fields.empty()))
    return true;
  // A cast may have shown more than the type does.
  return Ty->contains(Member.Key) ||
         llvm::any_of(Mem.cells(*Record.In), [&](const Cell &C) {
           return C.Where.Member && C.Where.Member->Key == Member.Key;
         });
}

Havoc::Reached Havoc::resolve(const AccessPath &Path,
                              llvm::ArrayRef<Value> Args, Closures &Known) {
  Reached Found;
  if (Path.Member) {
    auto [Slot, New] =
        Known.try_emplace({Path.Root, Path.Index, Path.Variable});
    if (New)
      Slot->second = closure(root(Path, Args));
    Found.OrEscaped = Slot->second.OrEscaped;
    Mem.Work += Slot->second.Regions.size() / 4;
    for (const Region &Record : Slot->second.Regions)
      if (mayHold(Record, *Path.Member))
        Found.Regions.push_back(
            {Record.In, Place::anywhere(*Path.Member), Path.Member->Ty});
  } else {
    Found = root(Path, Args);
  }
  for (unsigned Depth = 1; Depth < Path.Depth; ++Depth)
    Found = follow(Found);
  return Path.Depth == AccessPath::Deepest ? closure(std::move(Found)) : Found;
}

void Havoc::clobber(Audience Reach) {
  Mem.clobber(Reach);
  Eval.Env.clobbered(Reach);
}

void Havoc::apply(const Effects &Does, llvm::ArrayRef<Value> Args) {
  // Every path means what it did before any effect.
  Closures Known;
  llvm::SmallVector<Reached, 8> Targets;
  for (const auto &[Path, Kinds] : Does.Paths)
    Targets.push_back(resolve(Path, Args, Known));
  Eval.Steps.charge(Targets.size());

  std::optional<Audience> Clobbers = Does.Clobbers;
  bool AnyEscapes = false;
  for (auto [Entry, Target] : llvm::zip(Does.Paths, Targets))
    if (Entry.second & (Escapes | Shares))
      for (const Region &Part : Target.Regions) {
        Mem.escape(Part, Audience::Anyone, Entry.second & Escapes);
        AnyEscapes = true;
      }
  for (auto [Entry, Target] : llvm::zip(Does.Paths, Targets)) {
    auto [Path, Kinds] = Entry;
    // The code may have stored an address on the way, which has then escaped.
    bool OrEscaped =
        Target.OrEscaped || (AnyEscapes && (Path.Member || Path.Depth > 1));
    llvm::SmallVector<Object *, 4> Handles;
    for (const Region &Part : Target.Regions) {
      if (Part.Where.Low == FirstSlot)
        Handles.push_back(Part.In);
      else if ((Kinds & (Writes | Fills)) && !Eval.Statics.isConstant(*Part.In))
        Mem.fill(*Part.In, Part.Where, Filler::Forgotten);
    }
    if (OrEscaped && (Kinds & Writes) && Path.Member && Path.Depth == 1)
      forgetAliases({nullptr, Place::anywhere(*Path.Member)},
                    /*IsIndexed=*/false);
    else if (OrEscaped && (Kinds & Writes))
      Clobbers = Clobbers.value_or(Audience::Anyone);
    if (OrEscaped && (Kinds & HandleEffects & ~Waits))
      llvm::append_range(Handles, Mem.Escaped.handles());
    if (Kinds & HandleEffects)
      Eval.Env.affected(Handles, Kinds & HandleEffects);
  }
  if (Does.Clobbers)
    clobber(*Clobbers);
  else if (Clobbers)
    Mem.clobber(*Clobbers);
}

void Havoc::forgetAliases(const Region &Written, bool IsIndexed) {
  bool IsOpaque = !Written.In || Mem.Escaped.isOpaque(*Written.In);
  if (!IsOpaque && !Mem.Escaped.contains(*Written.In))
    return;
  const ir::Field *Member = Written.Where.Member;
  auto Forget = [&](Object &Alias, const Place &Where) {
    if (&Alias != Written.In)
      Mem.fill(Alias, Where, Filler::Forgotten, Provenance::UnknownCode);
  };
  // A store names its member, or else has the type of what it can reach.
  llvm::SmallSetVector<Object *, 2> &Earlier =
      OpaqueStores[Member ? Member->Key : Written.Element->Name];
  Place Same = Member ? Place::anywhere(*Member) : Place::bytes();
  Mem.Work += Earlier.size();
  for (Object *Alias : Earlier)
    if (llvm::any_of(Mem.cells(*Alias), [&](const Cell &C) {
          return C.Ty && C.Where.mayOverlap(Same);
        }))
      Forget(*Alias, Same);
  if (!IsOpaque)
    return;
  if (Written.In)
    Earlier.insert(Written.In);
  Mem.Work += Mem.Escaped.knownMemory().size() / 4;
  for (Object *Alias : llvm::to_vector(Mem.Escaped.knownMemory())) {
    if (Mem.isOwn(*Alias) && !Mem.Now.Objects.find(Alias->Id))
      continue;
    for (const Escape &Part : llvm::to_vector(Mem.Escaped.of(*Alias))) {
      if (!Part.Writable)
        continue;
      if (Member) {
        if (Part.Where.mayOverlap(Same) &&
            mayHold({Alias, Part.Where, Part.Element}, *Member))
          Forget(*Alias, Same);
        continue;
      }
      bool IsScalar = Part.Where.Member
                          ? !Part.Where.Member->Ty->isAggregate()
                          : Alias->Kind <= Object::Global && Alias->Ty &&
                                !Alias->Ty->isAggregate();
      const ir::Type *Held = Part.Element && Part.Element->is(TypeKind::Array)
                                 ? Part.Element->Element
                                 : Part.Element;
      if (Part.To == Audience::Anyone && Held &&
          Held->Kind == Written.Element->Kind &&
          Held->Size == Written.Element->Size && !(IsIndexed && IsScalar))
        Forget(*Alias, Part.Where);
    }
  }
}

void Havoc::summariseStatement(const ir::Node &S) {
  if (const FunctionInfo *In = Eval.Stack.frame().Function)
    apply(Eval.Summaries.ofStatement(*In, S));
}

Value Havoc::result(const Invocation &Call, const Effects &Does, bool HasBody) {
  const ir::Callee &Callee = *Call.Callee;
  const ir::Type &Ty =
      Call.Call->has(ir::LValue) ? *Callee.Result : *Call.Call->Ty;
  // What the C++ library computes from numbers, the program has decided.
  bool IsInput =
      !HasBody && (!Callee.Standard || !Does.isPure() || Callee.Pure ||
                   llvm::any_of(Call.Nodes, [](const ir::Node *Arg) {
                     return Arg->Ty->is(TypeKind::Text);
                   }));
  Provenance From =
      HasBody || Callee.Standard ? Provenance::World : Provenance::UnknownCode;
  if (!Call.Into.is(Value::Unknown)) {
    Eval.Access.overwrite(
        Call.Into,
        IsInput && !Callee.Standard ? Filler::Input : Filler::Forgotten, From);
    return Call.Into;
  }
  Value New = World.unknown(Ty, IsInput, Call.Call, From);
  if (!Does.Returns.empty())
    Mem.escape(New, Audience::Anyone, !Ty.ConstTarget);
  if (!New.is(Value::Integer) || Callee.Key.empty())
    return New;

  std::vector<uint64_t> Inputs;
  Reached Given;
  for (const Value &Arg : Call.Args) {
    if (!Arg.is(Value::Integer) && !Arg.object())
      return New;
    Inputs.push_back(reinterpret_cast<uintptr_t>(Arg.object()));
    Inputs.push_back(Arg.Q ? reinterpret_cast<uintptr_t>(Arg.Q.folded().get())
                           : 0);
    add(Given, Arg);
  }
  // Memory is the same as long as nothing has been stored in it.
  if (Does.isPure())
    for (const Region &Part : closure(std::move(Given)).Regions) {
      for (const Cell &C : Mem.cells(*Part.In))
        if (C.Where.mayOverlap(Part.Where) || C.Where.Low < FirstByte)
          Inputs.push_back(C.Id);
      for (const Escape &Way : Mem.Escaped.of(*Part.In))
        if (unsigned When = Mem.Now.Clobbered[static_cast<size_t>(Way.To)];
            Way.Writable && When > Way.Since)
          Inputs.push_back(When);
    }
  const Value &First =
      Results.try_emplace({Callee.Key, std::move(Inputs)}, New).first->second;
  if (Does.isPure())
    return First;
  if (From == Provenance::UnknownCode && First.Q != New.Q)
    New.Q.asSymbol()->Twin = First.Q.asSymbol();
  return New;
}

Value Havoc::summariseCall(Invocation &Call, const FunctionInfo *Body) {
  const Effects &Does = Eval.Summaries.ofCall(
      {*Eval.Stack.frame().Home, *Call.Call, *Call.Callee, Call.Nodes}, Body);
  // The result is a pointer that the analysis does not tie to its target.
  Closures Known;
  for (const AccessPath &Path : Does.Returns)
    for (const Region &Part : resolve(Path, Call.Args, Known).Regions)
      Mem.escape(Part, Audience::Anyone, !Call.Callee->Result->ConstTarget);
  if (Body)
    for (const Value &Variadic :
         llvm::drop_begin(Call.Args, std::min<size_t>(Body->Code->ParamCount,
                                                      Call.Args.size())))
      Mem.escape(Variadic);
  apply(Does, Call.Args);
  // A number that a function without a body stores is news from outside.
  bool Reads = !Call.Callee->Name.starts_with("std::") ||
               Call.Callee->Name.ends_with(">>");
  for (auto [Index, Arg] : llvm::enumerate(Call.Args))
    if (!Body && Arg.Element && Arg.Element->is(TypeKind::Integer) && Reads &&
        (Does.Paths.lookup(AccessPath::argument(Index)) &
         (Writes | Fills | Escapes)))
      Eval.Access.overwrite(Arg, Filler::Input,
                            Call.Callee->Standard ? Provenance::World
                                                  : Provenance::UnknownCode);
  return result(Call, Does, Body != nullptr);
}

} // namespace ocltidy::eval
