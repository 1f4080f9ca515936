#include "checks/models/HostMemory.h"
#include "checks/ir/Spelling.h"

using llvm::StringRef;
using ocltidy::eval::Slot;
using ocltidy::ir::TypeKind;

namespace ocltidy::models {

const ir::Type *innermost(const ir::Type *Ty) {
  while (Ty && Ty->is(TypeKind::Array))
    Ty = Ty->Element;
  return Ty && !Ty->is(TypeKind::Void) && Ty->Size ? Ty : nullptr;
}

/// The size of \p Ty, written as a count of its elements where it has any.
/// Whether the last fill of \p In, and each store since, wrote zeros.
static bool holdsZeros(const eval::Memory &Mem, const Object &In) {
  for (const eval::Cell &Stored : llvm::reverse(Mem.cells(In))) {
    if (!Stored.Ty)
      return Stored.Fill.Kind == eval::Filler::Zero;
    if (!Stored.Holds.isNull() &&
        !(Stored.Holds.is(Value::Real) && Stored.Holds.Number == 0))
      return false;
  }
  return In.Default.Kind == eval::Filler::Zero || !Mem.cells(In).empty();
}

static Quantity sizeAsWritten(const ir::Type &Ty, symbolic::Algebra &Math) {
  const ir::Type *Element = innermost(&Ty);
  if (!Element || Ty.Size == 0)
    return {};
  return Math.sizeOf(*Element) * static_cast<int64_t>(Ty.Size / Element->Size);
}

/// The member that \p Pointer points into, with its object, as it was written.
static std::string nameOfMember(const Operand &Pointer) {
  for (const Site *Step = Pointer.At; Step; Step = Step->From)
    for (const ir::Node *Part = Step->At; !Part->Operands.empty();
         Part = Part->Operands.front())
      if (Part->Member && Part->Member->Key == Pointer.V.Member->Key)
        return ir::spell(*Part);
  StringRef Record = Pointer.V.Target->Name;
  return (Record.empty() ? "" : Record.str() + ".") +
         Pointer.V.Member->Name.str();
}

HostData describeHost(eval::Evaluator &Eval, const Operand &Pointer) {
  const Value &V = Pointer.V;
  const ir::Node &Written = ir::withoutCasts(*Pointer.At->At);
  HostData Data;
  Data.Name = ir::spell(Written.is(ir::Op::AddressOf) ? Written[0] : Written);
  if (!V.is(Value::Pointer)) {
    Data.Element = Written.Ty->isPointer() && !V.is(Value::Handle)
                       ? innermost(Written.Ty->Element)
                       : nullptr;
    return Data;
  }
  const Object &In = *V.Target;
  symbolic::Algebra &Math = Eval.Math;
  Data.In = &In;
  Data.Offset = V.Q;
  Data.Element = innermost(V.Element);
  Data.Declared = In.Declared;
  Data.IsZeros = holdsZeros(Eval.Mem, In);
  if (!In.Name.empty() && !V.Member)
    Data.Name = In.Name;
  const ir::Type *Whole = V.Member ? V.Member->Ty : In.Ty;
  bool IsStorage =
      !V.Member && (In.Kind == Object::Storage || In.Kind == Object::Foreign);
  if (Whole && !IsStorage &&
      V.Q.sameValue(V.Member ? V.MemberOffset : Math.number(0)))
    Data.VariableBytes = Whole->Size;
  if (V.Element && V.Element->is(TypeKind::Array) && Data.Element)
    Data.Row = V.Element;
  if (V.Member) {
    Data.Name = nameOfMember(Pointer);
    Data.Declared = V.Member->Loc;
    if (std::optional<int64_t> Into = (V.Q - V.MemberOffset).constant())
      Data.RunBytes = static_cast<int64_t>(V.Member->Run) - *Into;
  }
  // A pointer to one member may be meant to reach the members after it.
  if (V.Member && Whole->is(TypeKind::Array) && Whole->Count > 1) {
    if (Quantity Size = sizeAsWritten(*Whole, Math))
      Data.Bytes = Size - (V.Q - V.MemberOffset);
    return Data;
  }
  Quantity Total = In.Bytes;
  if (IsStorage && In.Ty && In.Ty->Size)
    Total = Eval.Operators.integer(Eval.Mem.get(In, Slot::Length)) *
            Math.sizeOf(*In.Ty);
  else if (!Total && In.Ty && In.Kind <= Object::Global)
    Total = sizeAsWritten(*In.Ty, Math);
  if (Total && !V.Member)
    Data.Bytes = Total - V.Q;
  else if (V.Member && Whole->is(TypeKind::Array))
    Data.VariableBytes = 0;
  return Data;
}

int64_t countEntries(eval::Evaluator &Eval, const Operand &List,
                     int64_t EntrySize) {
  if (!List.V.is(Value::Pointer))
    return 0;
  HostData Data = describeHost(Eval, List);
  int64_t Bytes = Data.Bytes.constant().value_or(Data.RunBytes);
  // An array that ends a record may have been given more room.
  if (List.V.Member && !Data.Bytes && List.V.Member->Ty->is(TypeKind::Array))
    return 0;
  return std::max<int64_t>(Bytes / EntrySize, 0);
}

} // namespace ocltidy::models
