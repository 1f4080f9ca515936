#include "checks/program/UseScanner.h"
#include "checks/ir/Spelling.h"
#include "llvm/ADT/SmallPtrSet.h"

using llvm::StringRef;
using ocltidy::ir::Op;

namespace ocltidy::program {

bool onlyInspects(StringRef Name) {
  static constexpr llvm::StringLiteral Names[] = {
      "at",   "back",  "begin",    "c_str",     "data",       "end",
      "find", "front", "rbegin",   "rend",      "reserve",    "operator[]",
      "size", "count", "contains", "operator*", "operator->", "value"};
  return llvm::is_contained(Names, ir::unqualified(Name));
}

llvm::ArrayRef<StringRef> bodiesOf(const ir::Node &Callable) {
  const ir::Node &Given = ir::withoutCasts(Callable);
  return Given.is(Op::Function) ? Given.Target->Key : Given.Ty->CallOperators;
}

static void addTeardown(const ir::Type &Ty, BasicTeardown<StringRef> &Result,
                        llvm::SmallPtrSetImpl<const ir::Type *> &Seen) {
  if (Ty.EndsTrivially || !Seen.insert(&Ty).second)
    return;
  if (!Ty.Destructor.empty())
    Result.Destructors.insert(Ty.Destructor);
  if (Ty.Owns != ir::Ownership::None) {
    Result.IsOpen |= Ty.Element->Polymorphic;
    Result.Dispatches |= Ty.Owns == ir::Ownership::Shared || Ty.hasDeleter();
  }
  if (Ty.is(ir::TypeKind::Array) || Ty.Owns != ir::Ownership::None) {
    addTeardown(*Ty.Element, Result, Seen);
  } else if (!Ty.Library) {
    for (const ir::Field *Member : Ty.Fields)
      addTeardown(*Member->Ty, Result, Seen);
  } else if (!Ty.is(ir::TypeKind::PointerLike)) {
    Result.Dispatches |= Ty.Dispatches;
    for (const ir::Type *Held : Ty.Arguments)
      addTeardown(*Held, Result, Seen);
  }
}

BasicTeardown<StringRef> teardownOf(const ir::Type &Ty) {
  BasicTeardown<StringRef> Result;
  llvm::SmallPtrSet<const ir::Type *, 16> Seen;
  addTeardown(Ty, Result, Seen);
  return Result;
}

static bool isZero(const ir::Node &E) {
  const ir::Node &Value = ir::withoutCasts(E);
  return Value.is(Op::Nothing) || (Value.is(Op::Integer) && Value.Value == 0);
}

void UseScanner::scan(const ir::Function &Definition) {
  Locals = Definition.Locals;
  scan(*Definition.Body, Use::Read);
}

void UseScanner::scan(const ir::Global &Definition) {
  Locals = {};
  if (Definition.Init)
    scan(*Definition.Init, Use::Exposed);
}

/// The field or global whose element \p Place is, if any. \p IsInside tells
/// whether it is an array, and so holds the element itself.
static const ir::Node *collectionOf(const ir::Node &Place, bool &IsInside) {
  IsInside = true;
  const ir::Node *Part = &Place;
  while (!Part->is(Op::Member) && !Part->is(Op::Global)) {
    bool Looks =
        Part->is(Op::Load) || (Part->is(Op::Call) && Part->Target->Library &&
                               onlyInspects(Part->Target->Name));
    if (Part->Operands.empty() ||
        (!Looks && !Part->is(Op::Index) && !Part->is(Op::Decay) &&
         !Part->is(Op::Cast) && !Part->is(Op::Deref)))
      return nullptr;
    IsInside &= !Looks;
    Part = Part->Operands.front();
  }
  return Part == &Place ? nullptr : Part;
}

void UseScanner::scanElementStore(const ir::Node &Store) {
  bool IsInside = false;
  ir::HandleKind Kind = Store[0].Ty->Handle;
  const ir::Node *Collection =
      Kind == ir::HandleKind::None ? nullptr : collectionOf(Store[0], IsInside);
  if (Collection && IsInside)
    stored(keyOf(*Collection), Store);
  else if (Collection && Kind == ir::HandleKind::Kernel)
    scanPlace(*Collection, Use::Exposed, nullptr);
}

void UseScanner::scanLoan(const ir::Node &Call, unsigned Operand) {
  const ir::Node &Given = ir::withoutCasts(Call[Operand]);
  const ir::Node &Place = Given.is(Op::AddressOf) ? Given[0] : Given;
  if (Place.is(Op::Member) || Place.is(Op::Global))
    lent(keyOf(Place), Call, Operand);
  bool IsInside = false;
  if (const ir::Node *Collection = collectionOf(Place, IsInside);
      Collection && Collection->Ty->Element) {
    ir::HandleKind Kind = Collection->Ty->Element->Handle;
    if (IsInside ? Kind != ir::HandleKind::None
                 : Kind == ir::HandleKind::Kernel)
      lent(keyOf(*Collection), Call, Operand);
  }
  // Bytes that are not known to come from such a record set all its fields.
  StringRef Name = Call.Target->Name;
  const ir::Type *Record = Given.Ty->Element;
  if (Operand != 0 || !Record || Call.Operands.size() < 2 ||
      (Name != "memcpy" && Name != "memmove" && Name != "fread"))
    return;
  const ir::Type *Source = ir::withoutCasts(Call[1]).Ty->Element;
  if (!Source || Source->Fields != Record->Fields)
    for (const ir::Field *Member : Record->Fields)
      lent(Member->Key, Call, Operand);
}

void UseScanner::scanCall(const ir::Node &Call) {
  const api::Function *Api = called(Call);
  const ir::Callee &Callee = *Call.Target;
  for (auto [Position, Arg] : llvm::enumerate(Call.Operands)) {
    size_t Index = Position + Callee.Constructor;
    const ir::Type *Param =
        Index < Callee.Params.size() ? Callee.Params[Index].Ty : nullptr;
    bool Writes = Param ? Param->isPointer() && !Param->ConstTarget
                        : !Callee.Library || Callee.Name.contains("scanf");
    if (Api)
      Writes = Api->mayWrite(Index);
    else if (Callee.Library && onlyInspects(Callee.Name))
      Writes = false;
    if (Writes && !Api)
      scanLoan(Call, Position);
    // Kernels may be replaced through an iterator.
    Writes |= Index == 0 && Callee.Standard &&
              Call.Ty->is(ir::TypeKind::PointerLike) && !Call.Ty->ConstTarget &&
              Arg->Ty->Element &&
              Arg->Ty->Element->Handle == ir::HandleKind::Kernel;
    if (Callee.Standard && !bodiesOf(*Arg).empty())
      calledBack(*Arg);
    scan(*Arg, Writes ? Use::Exposed : Use::Read);
  }
}

void UseScanner::scanPlace(const ir::Node &Place, Use How,
                           const ir::Node *Store) {
  mentioned(Place, How != Use::Read);
  if (How == Use::Exposed)
    exposed(keyOf(Place));
  else if (How == Use::Written && Store)
    stored(keyOf(Place), *Store);
}

void UseScanner::scan(const ir::Node &Code, Use How, const ir::Node *Store) {
  switch (Code.Kind) {
  case Op::Global:
    return scanPlace(Code, How, Store);
  case Op::Member:
    scanPlace(Code, How, Store);
    [[fallthrough]];
  case Op::Index:
  case Op::Decay:
    for (const ir::Node *Index : Code.Operands.drop_front())
      scan(*Index, Use::Read);
    return scan(Code[0], How == Use::Written ? Use::Exposed : How);
  case Op::Cast:
  case Op::AddressOf:
  case Op::Deref:
    return scan(Code[0], How, Store);
  case Op::Load:
    return scan(Code[0], Use::Read);
  case Op::Assign:
  case Op::Initialize:
  case Op::Update: {
    bool Clears = !Code.is(Op::Update) && isZero(Code[1]);
    if (Code[0].Ty->Owns != ir::Ownership::None)
      destroyed(*Code[0].Ty);
    scan(Code[0], Use::Written, Clears ? nullptr : &Code);
    if (!Clears)
      scanElementStore(Code);
    return scan(Code[1], Use::Exposed);
  }
  case Op::InitList:
    for (auto [Field, Element] : llvm::zip(Code.Ty->Fields, Code.Operands))
      if (!isZero(*Element))
        stored(Field->Key, *Element);
    break;
  case Op::Unknown:
    // Anything may be stored through a pointer to a member.
    if (Code.Member) {
      stored(Code.Member->Key, Code);
      exposed(Code.Member->Key);
    }
    break;
  case Op::Function:
    return addressTaken(Code);
  case Op::Call:
  case Op::IndirectCall:
    return scanCall(Code);
  case Op::Declare:
    destroyed(*Locals[Code.Value].Ty);
    break;
  case Op::Temporary:
    destroyed(*Code.Ty);
    break;
  case Op::Delete:
    if (Code[0].Ty->Element)
      destroyed(*Code[0].Ty->Element);
    break;
  default:
    break;
  }
  for (const ir::Node *Operand : Code.Operands)
    scan(*Operand, Code.is(Op::Block) ? Use::Read : Use::Exposed);
}

} // namespace ocltidy::program
