#include "checks/models/Invariants.h"
#include "checks/models/Elements.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using llvm::StringRef;
using ocltidy::eval::Slot;
using ocltidy::ir::HandleKind;
using ocltidy::ir::TypeKind;

namespace ocltidy::models {

/// The field or global that \p Pointer points to the start of, if any.
static StringRef keyOf(const Value &Pointer) {
  if (Pointer.Member)
    return Pointer.Q.sameValue(Pointer.MemberOffset) &&
                   !Pointer.Member->Ty->isAggregate()
               ? Pointer.Member->Key
               : "";
  const Object &Target = *Pointer.Target;
  return Target.AsGlobal && Pointer.Q.is(0) && Target.Ty &&
                 !Target.Ty->isAggregate()
             ? Target.AsGlobal->Key
             : "";
}

static bool isTableOfKernels(const ir::Type &Ty) {
  return (Ty.is(TypeKind::Pointer) || Ty.ownsStorage()) && Ty.Element &&
         Ty.Element->Handle == HandleKind::Kernel;
}

static bool isEmptyTable(eval::Memory &Mem, const Value &Table) {
  if (!Table.is(Value::Pointer) || !Table.Q.is(0))
    return false;
  const Object &Elements = *Table.Target;
  if (Elements.Kind == Object::Storage &&
      Mem.get(Elements, Slot::Length).isNull())
    return true;
  return Mem.isOwn(Elements) && Elements.Default.Kind <= eval::Filler::Zero &&
         llvm::none_of(Mem.cells(Elements), [](const eval::Cell &Held) {
           return Held.Where.At >= 0 || !Held.Ty;
         });
}

std::pair<StringRef, Position> FieldTracker::locate(const Value &Pointer,
                                                    const ir::Type &Ty) const {
  const Object &Target = *Pointer.Target;
  if (StringRef Owner = Owners.lookup(&Target);
      !Owner.empty() && Ty.Handle == HandleKind::Kernel)
    return {Owner, {.IsElement = true, .Offset = Pointer.Q.constant()}};
  const ir::Type *Whole = Pointer.Member ? Pointer.Member->Ty : Target.Ty;
  if (Ty.Handle == HandleKind::None || !Whole || !Whole->is(TypeKind::Array))
    return {keyOf(Pointer),
            {.Outer = Pointer.Member ? Pointer.Outer : nullptr}};
  if (Pointer.Member)
    return {Pointer.Member->Key,
            {.IsElement = true,
             .Offset = (Pointer.Q - Pointer.MemberOffset).constant()}};
  return {Target.AsGlobal ? Target.AsGlobal->Key : "",
          {.IsElement = true, .Offset = Pointer.Q.constant()}};
}

/// What the kernels that \p V may be have in common, if it is one.
static const KernelInfo *commonKernel(const Value &V, Knowledge &Known) {
  const KernelInfo *Common = nullptr;
  bool Differ = false;
  eval::forEachLeaf(V, [&](const Value &One) {
    const Event *Made = Known.creation(One);
    if (!Made || !Made->Kernel || Differ) {
      Differ |= !One.isNull();
      return;
    }
    Common =
        Known.Binder.common(Common ? *Common : *Made->Kernel, *Made->Kernel);
    Differ = !Common;
  });
  return Differ ? nullptr : Common;
}

/// Whether a caller that is not in view could have supplied \p Given to the
/// store in \p Storing instead.
static bool comesFromCallers(const Operand &Given, const Frame &Storing) {
  for (const Site *Step = Given.At; Step && Step->From; Step = Step->From)
    if (Step->From->In == Step->In->Caller && Step->In->Function &&
        Storing.isWithin(Step->In) && !Step->In->Function->Code->Internal)
      return true;
  return false;
}

std::string FieldTracker::identify(const Value &V, bool Closed) {
  if (V.is(Value::Either)) {
    // Failure and the lack of a kernel's source say nothing either way.
    std::string Then = identify(V.Arms->Then, Closed);
    std::string Else = identify(V.Arms->Else, Closed);
    return Then == Else || Else.empty() ? Then
           : Then.empty()               ? Else
                                        : Then + "|" + Else;
  }
  if (Value Kernel = Known.kernelInSlot(V); Kernel.object())
    return identify(Kernel, Closed);
  if (V.is(Value::Integer))
    return V.Q.has(symbolic::HasRanged) || V.isNull() ||
                   (V.Q.constant() && !Closed)
               ? ""
               : symbolic::spell(V.Q);
  if (V.is(Value::Pointer)) {
    Object &Target = *V.Target;
    if (Target.Kind != Object::Heap && Target.Kind != Object::Storage &&
        Target.Kind != Object::Literal)
      return "";
    // Of what it holds, only its length and its text outlast the evaluation.
    eval::Contents Lasting{&Target};
    for (const eval::Cell &Held : Eval.Mem.cells(Target))
      if (Held.Ty && (Held.Where.At < 0 || Held.Ty == &eval::Memory::Character))
        Lasting.Cells.push_back(Held);
    if (!Target.Initial && !Lasting.Cells.empty())
      Target.Snapshot = Eval.World.keep(Lasting);
    Quantity Size = Target.Bytes
                        ? Target.Bytes
                        : Eval.Mem.get(Target, Slot::Length).quantity();
    return llvm::formatv(
        "{0}:{1} {2}", Target.Declared.Line, Target.Declared.Column,
        Size && Target.Kind != Object::Literal ? symbolic::spell(Size) : "");
  }
  const Event *Made = Known.creation(V);
  if (!Made ||
      (!Closed && (comesFromCallers((*Made)[Role::Name], Eval.Stack.frame()) ||
                   comesFromCallers((*Made)[Role::Size], Eval.Stack.frame()))))
    return "";
  if (Made->Kernel)
    return llvm::formatv("{0}", static_cast<const void *>(Made->Kernel));
  if (V.Target->HandleKind != HandleKind::Memory && !Made->Source)
    return "";
  std::string Identity =
      llvm::formatv("{0}", static_cast<const void *>(Made->Call->At));
  for (Role Is : {Role::Size, Role::Flags, Role::Width, Role::Height})
    if (Quantity Q = (*Made)[Is].quantity())
      Identity += " " + symbolic::spell(Q) + "=" +
                  std::to_string(Q.constant().value_or(0));
  for (const eval::Piece &Part :
       Made->Source ? Made->Source->Pieces : llvm::ArrayRef<eval::Piece>())
    Identity += " " + std::to_string(llvm::hash_value(Part.Text));
  return Identity;
}

void FieldTracker::stored(const Value &Pointer, const ir::Type &Ty,
                          const Value &New, const ir::Node &Store) {
  auto [Key, At] = locate(Pointer, Ty);
  if (Key.empty() || New.isNull())
    return;
  if (isTableOfKernels(Ty) && isEmptyTable(Eval.Mem, New))
    Owners[New.Target] = Key;
  else if (isTableOfKernels(Ty))
    Definitions.push_back({Key, {.IsElement = true}, &Store});
  if (Pointer.Member && !At.IsElement)
    Sizes.stored(Pointer, New, Store);
  bool IsHandle = At.IsElement;
  eval::forEachLeaf(
      New, [&](const Value &One) { IsHandle |= One.is(Value::Handle); });
  // Only a handle can be assumed although several places store it.
  const program::StoreSites &Sites = Eval.Code.stores(Key);
  if (!IsHandle && (Sites.Stores.size() != 1 || Sites.Exposed) &&
      !llvm::is_contained(Sites.Stores, &Store))
    return;
  const ir::Global *Global = Pointer.Member || !Pointer.Target->AsGlobal
                                 ? nullptr
                                 : Pointer.Target->AsGlobal->Definition;
  bool Closed =
      Pointer.Member ? Pointer.Member->Closed : Global && Global->Internal;
  bool Usable =
      IsHandle || (Sites.Stores.size() == 1 && !Sites.Exposed &&
                   !Store.is(ir::Op::Update) && !(Global && Global->Init));
  std::string Identity = Usable ? identify(New, Closed) : "";
  if (New.is(Value::Integer) && !Identity.empty())
    Identity += "=" + std::to_string(New.Q.constant().value_or(0));
  // Each pass of a loop may give its element another size.
  if (const Event *Made = Known.creation(New);
      Made && At.IsElement &&
      llvm::any_of(Made->Operands, [](const auto &Given) {
        Quantity Q = Given.second.quantity();
        return Q && Q.has(symbolic::HasRanged);
      }))
    Identity.clear();
  const Definition *Last = Definitions.empty() ? nullptr : &Definitions.back();
  if (!Last || Last->Store != &Store || Last->Key != Key ||
      Last->At.tie() != At.tie() || Last->Identity != Identity)
    Definitions.push_back(
        {Key, At, &Store, New, Identity,
         Identity.empty() ? nullptr : commonKernel(New, Known)});
}

/// Two objects of one class need not agree on their sizes and buffers.
bool FieldTracker::isFirstInstance(const Value &Pointer,
                                   const Position &Within) {
  if (!Pointer.Member)
    return true;
  uint64_t Offset =
      Pointer.Member->Offset + (Within.Outer ? Within.Outer->Offset : 0);
  std::pair<const Object *, Quantity> Instance{
      Pointer.Target,
      (Pointer.MemberOffset - static_cast<int64_t>(Offset)).folded()};
  StringRef Record =
      (Within.Outer ? Within.Outer : Pointer.Member)->Key.rsplit('.').first;
  return FirstInstances.try_emplace(Record, Instance).first->second == Instance;
}

static bool canBeNamedElsewhere(const program::Program &Code,
                                const Value &Pointer, bool IsKernel) {
  if (!Pointer.Member || Pointer.Member->Key.empty()) {
    const program::GlobalInfo *Global = Pointer.Target->AsGlobal;
    return Global && (!Global->Definition || !Global->Definition->Internal);
  }
  // Buffers are replaced as data grows. A kernel stays what its owner made it.
  return Code.openness(*Pointer.Member) >=
         (IsKernel ? program::Openness::Open : program::Openness::Reachable);
}

Value FieldTracker::imported(const Definition &Agreed) {
  auto [Slot, New] = Recalls.try_emplace(&Agreed);
  if (!New)
    return Slot->second;
  Value Copy = Import.copy(Agreed.Holds);
  Copy.From = nullptr;
  eval::forEachLeaf(Copy, [&](const Value &One) {
    const Event *Made = Known.creation(One);
    if (!Made || !Agreed.Kernel || Made->Kernel == Agreed.Kernel)
      return;
    Known.Creations[One.Target] = &Known.Events.emplace_back(*Made);
    Known.Events.back().Kernel = Agreed.Kernel;
  });
  return Slot->second = Copy;
}

std::optional<Value> FieldTracker::recall(const Value &Pointer,
                                          const ir::Type &Ty,
                                          const eval::Filler &Fill) {
  auto [Key, At] = locate(Pointer, Ty);
  if (Key.empty() || Ty.is(TypeKind::Real) || Ty.is(TypeKind::Other))
    return std::nullopt;
  eval::Place Where = eval::Place::of(Pointer, Ty);
  if (isTableOfKernels(Ty)) {
    Value Table = Eval.World.filled(Fill, Where, Ty, nullptr);
    if (Table.object())
      Owners[Table.Target] = Key;
    return Table;
  }
  const program::StoreSites &Sites = Eval.Code.stores(Key);
  // The stores in view are not all, if code that is out of view can name it and
  // has just had the chance.
  auto MayHaveChanged = [&](bool IsKernel) {
    return Fill.From == eval::Provenance::UnknownCode &&
           canBeNamedElsewhere(Eval.Code, Pointer, IsKernel);
  };
  bool IsLasting =
      Ty.Handle != HandleKind::Memory && Ty.Handle != HandleKind::None;
  bool MayBeSlot =
      Ty.is(TypeKind::Integer) &&
      llvm::any_of(Sites.StoredBy, [](const program::FunctionInfo *Writer) {
        return Writer->Operations & program::bit(Operation::CreateKernel);
      });
  if (MayHaveChanged(IsLasting || MayBeSlot))
    return std::nullopt;
  bool IsFixed = Sites.Stores.size() <= 1 && !Sites.Exposed &&
                 llvm::none_of(Sites.Stores,
                               [](auto *S) { return S->is(ir::Op::Update); });
  const Definition *Agreed = Lasting.find(Key, At, Ty);
  bool IsKernel = false;
  if (Agreed)
    eval::forEachLeaf(Agreed->Holds, [&](const Value &One) {
      IsKernel |=
          (One.object() && One.Target->HandleKind == HandleKind::Kernel) ||
          Lasting.Arena.kernelInSlot(One).object();
    });
  if (MayHaveChanged(IsLasting || IsKernel))
    return std::nullopt;
  // A record that this evaluation made has only what it stored there.
  if (!IsKernel && Eval.Mem.isOwn(*Pointer.Target) && !Agreed)
    return std::nullopt;

  if (Agreed && Agreed->Identity.empty()) {
    const Proportion &Rule = Agreed->Proportions.front();
    const Event *Model = Known.creation(imported(*Agreed));
    return Model ? Sizes.recall(Pointer, Ty, Fill, Rule,
                                Import.copy(Rule.Unit).Q, *Model)
                 : std::nullopt;
  }
  if (!IsKernel && !isFirstInstance(Pointer, Agreed ? Agreed->At : Position()))
    return std::nullopt;
  if (Agreed && At.IsElement) {
    // Elements that are alike are not the same.
    const Event *Made = Known.creation(imported(*Agreed));
    Value Element = Eval.World.filled(Fill, Where, Ty, nullptr);
    return Made && Element.is(Value::Handle)
               ? std::optional(oneLike(*Made, Element, Known))
               : std::nullopt;
  }
  if (Agreed)
    return imported(*Agreed);
  if (!IsFixed || !Ty.is(TypeKind::Integer))
    return std::nullopt;
  Value &Number = Stable[Key];
  if (Number.is(Value::Unknown))
    Number = Lasting.Stable.contains(Key)
                 ? Import.copy(Lasting.Stable[Key])
                 : Eval.World.unknown(Ty, /*IsInput=*/true, nullptr,
                                      eval::Provenance::Caller);
  return Number;
}

/// Each further value would split every call that uses it. What is recalled may
/// be null anyway, and one build of a kernel stands for those with its
/// signature.
static Value simplified(const Value &V, Knowledge &Known) {
  if (!V.is(Value::Either))
    return V;
  Value Then = simplified(V.Arms->Then, Known),
        Else = simplified(V.Arms->Else, Known);
  auto StandsFor = [&](const Value &Kept, const Value &Other) {
    const Event *A = Known.creation(Kept), *B = Known.creation(Other);
    return Other.isNull() ||
           (A && B && A->Kernel && B->Kernel &&
            A->Kernel->Name == B->Kernel->Name &&
            (!B->Kernel->Function || A->Kernel->hasSignatureOf(*B->Kernel)));
  };
  return StandsFor(Then, Else)   ? Then
         : StandsFor(Else, Then) ? Else
                                 : Known.World.choose(V.Arms->If, Then, Else);
}

std::vector<Definition> FieldTracker::takeDefinitions() {
  Transplant Export = Import.reversed(Lasting.Arena);
  // Of a place's definitions, only the first can be the one that is assumed.
  std::set<std::pair<StringRef, decltype(Position().tie())>> Seen;
  for (Definition &One : Definitions) {
    if (!One.At.IsElement)
      One.Proportions = Sizes.find(One.Key);
    for (Proportion &Rule : One.Proportions)
      Rule.Unit = Export.copy(Rule.Unit);
    bool IsUseful = !One.Identity.empty() || !One.Proportions.empty();
    One.Holds = Seen.insert({One.Key, One.At.tie()}).second && IsUseful
                    ? Export.copy(simplified(One.Holds, Known))
                    : Value();
  }
  for (const auto &[Key, Number] : Stable)
    if (const symbolic::Symbol *Single =
            Number.quantity() ? Number.Q.asSymbol() : nullptr;
        Single && Export.hasCopied(*Single))
      Lasting.Stable.try_emplace(Key, Export.copy(Number));
  for (const auto &[Program, Options] : Known.BuiltWith)
    if (const Object *Lasts = Export.copyOf(*Program))
      Lasting.Arena.BuiltWith[Lasts] = Export.copy(Options);
  return std::move(Definitions);
}

} // namespace ocltidy::models
