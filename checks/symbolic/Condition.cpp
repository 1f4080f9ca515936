// Conditions in a normal form, so that equal tests are recognised as equal.

#include "checks/symbolic/Quantity.h"
#include "llvm/Support/MathExtras.h"
#include <numeric>

using ocltidy::ir::Op;

namespace ocltidy::symbolic {

Condition Condition::operator!() const {
  if (Is == NonNegative)
    return {Q * -1 - 1, NonNegative};
  return {Q, Is == Zero ? NonZero : Zero};
}

std::optional<bool> Condition::constant() const {
  std::optional<int64_t> Number = Q.constant();
  if (!Number)
    return std::nullopt;
  return Is == NonNegative ? *Number >= 0 : (*Number == 0) == (Is == Zero);
}

Condition Algebra::unknownCondition() {
  return {fresh(Symbol::Forgotten, 0, 1), Condition::NonZero};
}

Quantity Algebra::truth(Condition C) {
  const Symbol *Tested = C.Q.asSymbol();
  if (C.Is == Condition::NonZero && Tested && Tested->Min == 0 &&
      Tested->Max == 1)
    return C.Q;
  return choice(C, number(1), number(0));
}

Condition Algebra::select(Condition If, Condition Then, Condition Else) {
  if (std::optional<bool> Known = If.constant())
    return *Known ? Then : Else;
  std::optional<bool> T = Then == If ? true : Then.constant();
  std::optional<bool> E = Else == If ? false : Else.constant();
  if (!E && Else == !If)
    E = true;
  if (T && E)
    return *T == *E ? always(*T) : *T ? If : !If;
  if (Then == Else)
    return Then;
  return {
      choice(If, T ? number(*T) : truth(Then), E ? number(*E) : truth(Else)),
      Condition::NonZero};
}

/// Turns a test of `c ? -1 : 0` back into `c`.
std::optional<Condition> Algebra::splitOnChoice(Quantity Q,
                                                Condition::Relation Is) {
  const Symbol *Only =
      Q->Variable->Terms.size() == 1 && Q.terms().back().Factors.size() == 1
          ? Q.terms().back().Factors.front()
          : nullptr;
  if (!Only || Only->Kind != Symbol::Choice)
    return std::nullopt;
  auto With = [&](Quantity Arm) {
    return condition(Arm * Q.terms().back().Coefficient + Q->Constant, Is);
  };
  // Both relations must give the same symbol, or they would not be opposites.
  if (Is == Condition::Zero) {
    std::optional<Condition> Opposite = splitOnChoice(Q, Condition::NonZero);
    return Opposite ? std::optional(!*Opposite) : std::nullopt;
  }
  if (Is == Condition::NonNegative && Q.terms().back().Coefficient < 0) {
    std::optional<Condition> Opposite = splitOnChoice(Q * -1 - 1, Is);
    return Opposite ? std::optional(!*Opposite) : std::nullopt;
  }
  Condition Then = With(Only->Left), Else = With(Only->Right);
  bool Simpler = Then.constant() || Else.constant() ||
                 Only->Left.has(HasChoice) || Only->Right.has(HasChoice);
  if (!Simpler)
    return std::nullopt;
  return select(Only->If, Then, Else);
}

Condition Algebra::condition(Quantity Q, Condition::Relation Is) {
  Q = Q.folded();
  if (Q.isLiteral())
    return always(*Condition{Q, Is}.constant());
  if (std::optional<Condition> Split = splitOnChoice(Q, Is))
    return *Split;
  int64_t Divisor = 0;
  for (const Term &T : Q->Variable->Terms) {
    if (T.Coefficient == INT64_MIN)
      return {Q, Is};
    Divisor = std::gcd(Divisor, T.Coefficient);
  }
  if (Is != Condition::NonNegative) {
    if (Q->Constant % Divisor != 0)
      return always(Is == Condition::NonZero);
    if (Q.terms().back().Coefficient < 0)
      Divisor = -Divisor;
  }
  if (Divisor == 1 || Q->Constant == INT64_MIN)
    return {Q, Is};
  return {divideExactly(Quantity(Q->Variable), number(Divisor)) +
              llvm::divideFloorSigned(Q->Constant, Divisor),
          Is};
}

Condition Algebra::compare(Op Operator, Quantity A, Quantity B) {
  A = A.folded();
  B = B.folded();
  switch (Operator) {
  case Op::Less:
    return !compare(Op::GreaterEqual, A, B);
  case Op::LessEqual:
    return compare(Op::GreaterEqual, B, A);
  case Op::Greater:
    return !compare(Op::GreaterEqual, B, A);
  case Op::NotEqual:
    return !compare(Op::Equal, A, B);
  default:
    break;
  }
  bool IsEquality = Operator == Op::Equal;
  if (A.isLiteral() && B.isLiteral())
    return always(IsEquality ? A == B : A->Constant >= B->Constant);
  return condition(A - B,
                   IsEquality ? Condition::Zero : Condition::NonNegative);
}

} // namespace ocltidy::symbolic
