#include "checks/eval/Value.h"

namespace ocltidy::eval {

bool Value::sameAs(const Value &Other) const {
  if (Kind != Other.Kind || Owner != Other.Owner)
    return false;
  switch (Kind) {
  case Integer:
    return Q.sameValue(Other.Q);
  case Pointer:
    return Target == Other.Target && Q.sameValue(Other.Q);
  case String:
    return Characters->Pieces == Other.Characters->Pieces;
  case Either:
    return Arms->If == Other.Arms->If && Arms->Then.sameAs(Other.Arms->Then) &&
           Arms->Else.sameAs(Other.Arms->Else);
  case Real:
    return Number == Other.Number;
  default:
    return Payload == Other.Payload;
  }
}

void markStored(const Value &V) {
  forEachLeaf(V, [](const Value &Leaf) {
    if (Leaf.is(Value::Handle))
      Leaf.Target->Stored = true;
  });
}

std::optional<std::string> literalText(const Text *Characters) {
  if (!Characters)
    return std::nullopt;
  std::string Joined;
  for (const Piece &Part : Characters->Pieces) {
    if (Part.Kind != Piece::Literal)
      return std::nullopt;
    Joined += Part.Text;
  }
  return Joined;
}

std::optional<std::string> literalText(const Value &Characters) {
  return literalText(Characters.is(Value::String) ? Characters.Characters
                                                  : nullptr);
}

} // namespace ocltidy::eval
