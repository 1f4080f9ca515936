#include "checks/models/Invariants.h"
#include "llvm/Support/FormatVariadic.h"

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

/// Whether a caller that is not in view could have supplied \p Given instead.
static bool comesFromCallers(const Operand &Given) {
  for (const Site *Step = Given.At; Step && Step->From; Step = Step->From)
    if (Step->From->In == Step->In->Caller && Step->In->Function &&
        !Step->In->Function->Code->Internal)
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
  if (!Made || (!Closed && (comesFromCallers((*Made)[Role::Name]) ||
                            comesFromCallers((*Made)[Role::Size]))))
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

void FieldTracker::stored(const Value &Pointer, const Value &New,
                          const ir::Node &Store) {
  StringRef Key = keyOf(Pointer);
  if (Key.empty() || New.isNull())
    return;
  bool IsHandle = false;
  eval::forEachLeaf(
      New, [&](const Value &One) { IsHandle |= One.is(Value::Handle); });
  // Only a handle can be assumed although several places store it.
  const program::StoreSites &Sites = Eval.Code.stores(Key);
  if (!IsHandle && (Sites.Stores.size() != 1 || Sites.Exposed) &&
      !llvm::is_contained(Sites.Stores, &Store))
    return;
  const ir::Global *Global =
      Pointer.Member ? nullptr : Pointer.Target->AsGlobal->Definition;
  bool Closed =
      Pointer.Member ? Pointer.Member->Closed : Global && Global->Internal;
  bool Usable =
      IsHandle || (Sites.Stores.size() == 1 && !Sites.Exposed &&
                   !Store.is(ir::Op::Update) && !(Global && Global->Init));
  std::string Identity = Usable ? identify(New, Closed) : "";
  if (New.is(Value::Integer) && !Identity.empty())
    Identity += "=" + std::to_string(New.Q.constant().value_or(0));
  if (Definitions.empty() || Definitions.back().Store != &Store ||
      Definitions.back().Key != Key || Definitions.back().Identity != Identity)
    Definitions.push_back({Key, &Store, New, Identity});
}

/// Two objects of one class need not agree on their sizes and buffers.
bool FieldTracker::isFirstInstance(const Value &Pointer) {
  if (!Pointer.Member)
    return true;
  std::pair<const Object *, Quantity> Instance{
      Pointer.Target,
      (Pointer.MemberOffset - static_cast<int64_t>(Pointer.Member->Offset))
          .folded()};
  return FirstInstances
             .try_emplace(Pointer.Member->Key.rsplit('.').first, Instance)
             .first->second == Instance;
}

static bool canBeNamedElsewhere(const program::Program &Code,
                                const Value &Pointer, const ir::Type &Ty) {
  if (!Pointer.Member) {
    const ir::Global *Definition = Pointer.Target->AsGlobal->Definition;
    return !Definition || !Definition->Internal;
  }
  // Buffers are replaced as data grows. A kernel stays what its owner made it.
  return Code.openness(*Pointer.Member) >=
         (Ty.Handle == HandleKind::Memory || Ty.Handle == HandleKind::None
              ? program::Openness::Reachable
              : program::Openness::Open);
}

std::optional<Value> FieldTracker::recall(const Value &Pointer,
                                          const ir::Type &Ty,
                                          const eval::Filler &Fill) {
  StringRef Key = keyOf(Pointer);
  if (Key.empty() || Ty.is(TypeKind::Real) || Ty.is(TypeKind::Other))
    return std::nullopt;
  // The stores in view are not all, if code that is out of view can name it and
  // has just had the chance.
  if (Fill.From == eval::Provenance::UnknownCode &&
      canBeNamedElsewhere(Eval.Code, Pointer, Ty))
    return std::nullopt;
  const program::StoreSites &Sites = Eval.Code.stores(Key);
  bool IsFixed = Sites.Stores.size() <= 1 && !Sites.Exposed &&
                 llvm::none_of(Sites.Stores,
                               [](auto *S) { return S->is(ir::Op::Update); });
  const Definition *Agreed = Lasting.find(Key, Ty);
  bool IsKernel = false;
  if (Agreed)
    eval::forEachLeaf(Agreed->Holds, [&](const Value &One) {
      IsKernel |=
          (One.object() && One.Target->HandleKind == HandleKind::Kernel) ||
          Lasting.Arena.kernelInSlot(One).object();
    });
  // A record that this evaluation made has only what it stored there.
  if (!IsKernel && Eval.Mem.isOwn(*Pointer.Target) && !Agreed)
    return std::nullopt;
  if (!IsKernel && !isFirstInstance(Pointer))
    return std::nullopt;
  if (Agreed) {
    auto [Slot, New] = Recalls.try_emplace(Agreed);
    Value &Recalled =
        New ? Slot->second = Import.copy(Agreed->Holds) : Slot->second;
    Recalled.From = nullptr;
    return Recalled;
  }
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
  // Of a key's definitions, only the first can be the one that is assumed.
  llvm::DenseSet<StringRef> Seen;
  for (Definition &One : Definitions)
    One.Holds = Seen.insert(One.Key).second && !One.Identity.empty()
                    ? Export.copy(simplified(One.Holds, Known))
                    : Value();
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
