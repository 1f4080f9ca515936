#include "checks/eval/Universe.h"

using ocltidy::ir::TypeKind;
using ocltidy::symbolic::Symbol;

namespace ocltidy::eval {

/// A variable with more possible values than this is unknown: each use of it
/// forks the state once for each.
static constexpr unsigned MaxLeaves = 6;

Object &Universe::object(Object Made) {
  Made.Id = Objects++;
  Made.Default.Id = nextId();
  return *make(Made);
}

Value Universe::pointerTo(Object &Target, const ir::Type *Element) {
  return {.Kind = Value::Pointer,
          .Q = Math.number(0),
          .Target = &Target,
          .Element = Element};
}

Value Universe::unknown(const ir::Type &Ty, bool IsInput,
                        const ir::Node *Source, Provenance From) {
  if (Ty.is(TypeKind::Integer)) {
    int64_t Min = Ty.Signed && !Ty.Count ? INT64_MIN : 0;
    int64_t Max = Ty.isBoolean() ? 1
                  : Ty.Count     ? static_cast<int64_t>(Ty.Count) - 1
                                 : INT64_MAX;
    Quantity Q =
        Math.fresh(IsInput ? Symbol::Input : Symbol::Forgotten, Min, Max);
    Q.asSymbol()->Source = Source;
    Q.asSymbol()->From = From;
    return Value::integer(Q);
  }
  bool IsHandle = Ty.is(TypeKind::Handle) || Ty.is(TypeKind::Wrapper);
  if (!IsHandle && !Ty.isPointer() && !Ty.ownsStorage())
    return {};
  Object &Target =
      object({.Kind = Object::Foreign,
              .HandleKind = Ty.Handle,
              .Ty = Ty.is(TypeKind::Sequence) ? Ty.Element : nullptr,
              .Default = {.Kind = IsInput ? Filler::Input : Filler::Forgotten,
                          .From = From}});
  return IsHandle ? Value::of(Value::Handle, &Target)
                  : pointerTo(Target, Ty.Element);
}

Value Universe::filled(Filler Fill, const Place &Where, const ir::Type &Ty,
                       const ir::Node *Source) {
  if (Fill.Kind == Filler::Zero && !Ty.ownsStorage())
    return Ty.is(TypeKind::Real) ? Value::real(0) : number(0);
  if (Fill.Kind == Filler::Uninitialized && !Ty.ownsStorage())
    return {.Kind = Value::Uninitialized};
  if (Ty.is(TypeKind::Real))
    return {};
  unsigned Shape = Ty.is(TypeKind::Integer) ? Where.Size : 0;
  FilledKey Key{Fill.Id, Where.Base, Where.At + Fill.Bias, Shape};
  auto Known = Filled.find(Key);
  if (Known != Filled.end())
    return Known->second;
  return Filled[Key] =
             unknown(Ty, Fill.Kind == Filler::Input, Source, Fill.From);
}

static unsigned leaves(const Value &V) {
  return V.is(Value::Either) ? V.Arms->Leaves : 1;
}

Value Universe::choose(Condition If, Value Then, Value Else) {
  if (std::optional<bool> Known = If.constant())
    return *Known ? Then : Else;
  if (Then.sameAs(Else))
    return Then;
  if (Then.is(Value::Integer) && Else.is(Value::Integer) && !Then.Owner &&
      !Else.Owner) {
    Value Result = Value::integer(Math.choice(If, Then.Q, Else.Q));
    Result.SizeOf = Then.SizeOf ? Then.SizeOf : Else.SizeOf;
    return Result;
  }
  for (int Side = 0; Side < 2; ++Side) {
    // Reading the unset side would be undefined, so the other one stands.
    if (Then.is(Value::Uninitialized) && Else.is(Value::Integer) &&
        !Else.isNull())
      return Else;
    // `c ? (d ? x : y) : y` is `c && d ? x : y`.
    if (Then.is(Value::Either)) {
      const Choice &Inner = *Then.Arms;
      if (Inner.Else.sameAs(Else))
        return choose(Math.both(If, Inner.If), Inner.Then, Else);
      if (Inner.Then.sameAs(Else))
        return choose(Math.both(If, !Inner.If), Inner.Else, Else);
    }
    std::swap(Then, Else);
    If = !If;
  }
  auto IsNumber = [](const Value &V) {
    return V.Kind <= Value::Real && !V.Owner;
  };
  bool Unset = Then.is(Value::Uninitialized) || Else.is(Value::Uninitialized);
  if ((IsNumber(Then) && IsNumber(Else) && !Unset) ||
      leaves(Then) + leaves(Else) > MaxLeaves) {
    for (const Value &Side : {Then, Else})
      if (!IsNumber(Side))
        Lost.push_back(Side);
    return {};
  }
  return Value::of(Value::Either,
                   make(Choice{If, Then, Else, leaves(Then) + leaves(Else)}));
}

Value Universe::withOwner(const Value &Pointer, Object *ControlBlock) {
  Value Result = map(Pointer, [&](Value One) {
    One.Owner = ControlBlock;
    return One;
  });
  Result.From = Pointer.From;
  return Result;
}

Value Universe::advance(Value Pointer, Quantity Bytes) {
  if (Pointer.is(Value::Either))
    return map(Pointer, [&](const Value &One) { return advance(One, Bytes); });
  if (!Pointer.is(Value::Pointer))
    return {};
  Pointer.Q = Pointer.Q + Bytes;
  Pointer.From = nullptr;
  return Pointer;
}

Value Universe::map(const Value &V,
                    llvm::function_ref<Value(const Value &)> Change) {
  if (!V.is(Value::Either))
    return Change(V);
  Value Then = map(V.Arms->Then, Change);
  return choose(V.Arms->If, Then, map(V.Arms->Else, Change));
}

Value Universe::member(const Value &Record, const ir::Field &Field) {
  return map(Record, [&](const Value &One) {
    Value Result =
        advance(One, Math.number(static_cast<int64_t>(Field.Offset)));
    if (!Result.is(Value::Pointer))
      return Result;
    Result.Element = Field.Ty;
    // A base class is no member of its own.
    if (!One.Member || !One.Q.sameValue(One.MemberOffset) ||
        !One.Member->Ty->is(TypeKind::Record))
      Result.Outer = nullptr;
    else if (!One.Member->Name.empty())
      Result.Outer = One.Member;
    Result.Member = &Field;
    Result.MemberOffset = Result.Q;
    return Result;
  });
}

} // namespace ocltidy::eval
