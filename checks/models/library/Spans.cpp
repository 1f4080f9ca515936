// Models std::span: a pointer, then a length unless its type has one.

#include "checks/models/library/Model.h"

using namespace ocltidy::eval;
using llvm::StringRef;
using ocltidy::ir::TypeKind;

namespace ocltidy::models {

namespace {

class SpanModel : public Model {
public:
  using Model::Model;

  Result call(Invocation &Call, StringRef Name) override;

private:
  Result construct(Invocation &Call);
  Value make(const Invocation &Call, const Value &Data, Quantity Length);
  std::pair<Value, Quantity> read(const Value &Self, const ir::Type &Ty,
                                  const ir::Node &At);
  Value lengthOf(const Value &Self) {
    return offset(Self, Eval.Stack.sizeType().Size);
  }
  /// The type of the pointer that a span of type \p Ty keeps.
  static const ir::Type *pointerType(const ir::Type &Ty);
};

} // namespace

const ir::Type *SpanModel::pointerType(const ir::Type &Ty) {
  for (const ir::Field *Member : Ty.Fields)
    if (Member->Ty->is(TypeKind::Pointer) && Member->Offset == 0 &&
        Member->Ty->Element->Size)
      return Member->Ty;
  return nullptr;
}

Value SpanModel::make(const Invocation &Call, const Value &Data,
                      Quantity Length) {
  const ir::Node &At = *Call.Call;
  Eval.Access.store(Call.Into, *pointerType(*At.Ty), Data, At);
  if (At.Ty->Count == 0)
    Eval.Access.store(lengthOf(Call.Into), Eval.Stack.sizeType(),
                      Value::integer(Length), At);
  return Call.Into;
}

std::pair<Value, Quantity>
SpanModel::read(const Value &Self, const ir::Type &Ty, const ir::Node &At) {
  const ir::Type &Element = *pointerType(Ty)->Element;
  Quantity Length = Ty.Count ? Math.number(static_cast<int64_t>(Ty.Count))
                             : Eval.Operators.integer(Eval.Access.peek(
                                   lengthOf(Self), Eval.Stack.sizeType()));
  Value Data =
      World.map(Eval.Access.peek(Self, *pointerType(Ty), &At), [&](Value One) {
        // Of memory from elsewhere, the span tells the size.
        if (One.is(Value::Pointer) && One.Target->Kind == Object::Foreign &&
            !One.Target->Bytes && !One.Target->Ty && One.Q.is(0))
          One.Target->Bytes = Length * Math.sizeOf(Element);
        One.Element = Element.Size > 1 || !One.Element ? &Element : One.Element;
        One.From = nullptr;
        return One;
      });
  return {Data, Length};
}

Model::Result SpanModel::construct(Invocation &Call) {
  size_t Count = Call.Args.size() - 1;
  if (Count == 0)
    return make(Call, World.number(0), Math.number(0));
  const ir::Type &Given = Call.type(1);
  Value Data = Eval.Access.argument(Call, 1);
  if (Count == 2)
    return make(Call, Data,
                Call.type(2).is(TypeKind::Integer)
                    ? Eval.Operators.integer(Eval.Access.argument(Call, 2))
                    : distance(Call, 1));
  if (Given.is(TypeKind::Array))
    return make(Call, Data, Math.number(static_cast<int64_t>(Given.Count)));
  if (Given.is(TypeKind::Sequence) && Data.is(Value::Pointer))
    return make(Call, Data,
                Eval.Operators.integer(Mem.get(*Data.Target, Slot::Length)));
  if (Given.Class != "span" || !pointerType(Given))
    return std::nullopt;
  auto [Start, Length] = read(Data, Given, *Call.Call);
  return make(Call, Start, Length);
}

Model::Result SpanModel::call(Invocation &Call, StringRef Name) {
  const ir::Node &At = *Call.Call;
  const ir::Type &Ty = Name == "new" ? *At.Ty : Call.type(0);
  if (!pointerType(Ty) || (At.Ty->Class == "span" && !pointerType(*At.Ty)))
    return std::nullopt;
  if (Name == "new")
    return Call.Callee->Constructor ? construct(Call) : std::nullopt;
  const ir::Type &Element = *pointerType(Ty)->Element;
  auto [Data, Length] = read(Call.Args[0], Ty, At);
  auto Nth = [&](Quantity Index) {
    return World.advance(Data, Index * static_cast<int64_t>(Element.Size));
  };
  auto Number = [&](size_t I) { return Eval.Operators.integer(Call.Args[I]); };
  if (Call.Args.size() == 1) {
    if (isOneOf(Name, {"data", "begin", "front"}))
      return Data;
    if (isOneOf(Name, {"end", "back"}))
      return Nth(Length - (Name == "back"));
    if (Name == "size" || Name == "size_bytes")
      return Value::integer(Name == "size" ? Length
                                           : Length * Math.sizeOf(Element));
    if (Name == "empty")
      return Value::integer(
          Math.truth(Math.condition(Length, Condition::Zero)));
    if (isOneOf(Name, {"as_bytes", "as_writable_bytes"}))
      return make(Call, Data, Length * Math.sizeOf(Element));
    return std::nullopt;
  }
  if (Name == "operator[]")
    return Eval.Access.element(Data, Element, Call.Args[1], At);
  if (Name == "first" || Name == "last")
    return make(Call, Name == "first" ? Data : Nth(Length - Number(1)),
                Number(1));
  if (Name == "subspan" && Call.Args.size() == 3)
    return make(Call, Nth(Number(1)),
                Number(2).is(-1) ? Length - Number(1) : Number(2));
  return std::nullopt;
}

std::unique_ptr<Model> makeSpanModel(eval::Evaluator &Eval, Texts &Strings) {
  return std::make_unique<SpanModel>(Eval, Strings);
}

} // namespace ocltidy::models
