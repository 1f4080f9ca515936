#include "checks/models/library/Model.h"

using namespace ocltidy::eval;
using llvm::StringRef;
using ocltidy::ir::TypeKind;

namespace ocltidy::models {

Value Model::input(const Invocation &Call) {
  return World.unknown(*Call.Callee->Result, /*IsInput=*/true, Call.Call);
}

Value Model::newSequence(const ir::Type &Ty, Quantity Length,
                         Filler::FillerKind Holds, const ir::Node &At) {
  Object &Data = Eval.Access.allocate(
      Object::Storage, Ty.is(TypeKind::Sequence) ? Ty.Element : nullptr, {},
      Holds, At);
  Eval.Mem.set(Data, Slot::Length, Value::integer(Length));
  return Eval.World.pointerTo(Data, Ty.Element);
}

Quantity Model::distance(const Invocation &Call, size_t First) {
  Value Begin = Eval.Access.argument(Call, First);
  Value End = Eval.Access.argument(Call, First + 1);
  const ir::Type *Element = Call.type(First).Element;
  if (!Begin.is(Value::Pointer) || Begin.object() != End.object() || !Element ||
      Element->Size == 0)
    return Eval.Math.fresh(symbolic::Symbol::Forgotten, 0);
  return Eval.Math.quotient(
      End.Q - Begin.Q, Eval.Math.number(static_cast<int64_t>(Element->Size)));
}

void Model::transfer(const Value &To, const Value &From, const ir::Type &Ty,
                     bool Moves, const ir::Node &At) {
  if (Ty.isAggregate()) {
    Eval.Access.assign(To, Ty, From, At, Moves);
    if (hasTeardown(Ty))
      for (const Value &Side : {From, To})
        Eval.Destructors.copiedByLibrary(Side);
    return;
  }
  Value Held = Eval.Access.peek(From, Ty);
  bool Takes = Moves && (Ty.ownsStorage() || Ty.is(TypeKind::Wrapper) ||
                         Ty.Owns != ir::Ownership::None);
  if (Takes)
    Eval.Access.store(From, Ty, Ty.ownsStorage() ? Value() : World.number(0),
                      At);
  Eval.Access.store(To, Ty, Takes ? Held : Eval.Access.copied(Held, Ty), At);
}

Value Model::addressOf(const Invocation &Call, size_t I) {
  if (Call.isAddress(I) || Call.type(I).isAggregate())
    return Call.Args[I];
  Value Place = Eval.Access.temporary(Call.type(I));
  Eval.Access.store(Place, Call.type(I), Call.Args[I], *Call.Call);
  return Place;
}

} // namespace ocltidy::models
