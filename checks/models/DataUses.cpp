#include "checks/models/DataUses.h"

using ocltidy::ir::TypeKind;

namespace ocltidy::models {

/// Enough for a witness to show small tables, and for a note to cite a use.
static constexpr size_t MaxDataWrites = 64, MaxUsesOfQuantity = 8;

void DataUses::stored(const Value &Pointer, const ir::Type &Ty,
                      const Value &New, const ir::Node &Store) {
  // The pointer that receives mapped memory tells what the memory holds.
  if (Event *Source = Yielding.lookup(New.object());
      Source && New.Element && New.Element->Size && !Source->Yielded.Element)
    Source->Yielded = {.In = New.Target,
                       .Offset = New.Q,
                       .Element = New.Element,
                       .Name = New.Target->Name.str(),
                       .Declared = Store.Loc};
  const Object &Target = *Pointer.Target;
  if (Target.Kind == Object::Heap && !Pointer.Member &&
      (Ty.isPointer() || Ty.is(TypeKind::Handle)))
    Out.HoldsAddresses.insert(&Target);
  bool IsArray =
      !Target.Ty || Target.Ty->isAggregate() || Target.Kind == Object::Storage;
  if (!Known.WantData || !IsArray || Target.Kind == Object::Foreign)
    return;
  std::vector<DataWrite> &Writes = Out.Data[&Target];
  if (Writes.size() == MaxDataWrites ||
      (!New.is(Value::Integer) && !New.is(Value::Real)))
    Out.PartlyRecorded.insert(&Target);
  else
    Writes.push_back({Pointer.Q, &Ty, New, Eval.path(),
                      static_cast<unsigned>(Known.Events.size())});
}

void DataUses::subscripted(const Value &Pointer, const ir::Type &Element,
                           Quantity Index, Quantity Bound, const ir::Node &At) {
  for (auto [Counted, IsSubscript] : {std::pair(Index, true), {Bound, false}}) {
    if (!Counted || Counted.isLiteral())
      continue;
    auto &Uses = Out.Uses[Counted.get()];
    bool IsNew = llvm::none_of(
        Uses, [&, IsSubscript = IsSubscript](const ElementUse &Use) {
          return Use.Of == Pointer.Target && Use.IsSubscript == IsSubscript &&
                 Use.Element->Size == Element.Size;
        });
    if (IsNew && Uses.size() < MaxUsesOfQuantity)
      Uses.push_back(
          {IsSubscript, &Element, Pointer.Target, Eval.Stack.site(At)});
  }
}

} // namespace ocltidy::models
