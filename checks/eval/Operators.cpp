#include "checks/eval/Operators.h"
#include "checks/eval/Evaluator.h"
#include "checks/symbolic/Prover.h"
#include "llvm/Support/MathExtras.h"

using ocltidy::ir::Op;
using ocltidy::ir::TypeKind;
using ocltidy::symbolic::Symbol;

namespace ocltidy::eval {

Quantity OperatorEvaluator::integer(const Value &V, const ir::Node *Source) {
  if (V.is(Value::Integer))
    return V.Q;
  // An address that is computed with is no longer followed.
  Mem.escape(V);
  Quantity Lost = Math.fresh(Symbol::Forgotten);
  Lost.asSymbol()->Source = Source;
  return Lost;
}

/// \p Number as an integer of type \p Ty holds it.
static int64_t wrap(int64_t Number, const ir::Type &Ty) {
  if (Ty.Size == 0 || Ty.Size >= 8)
    return Number;
  unsigned Bits = Ty.Size * 8;
  auto Low = static_cast<uint64_t>(Number) & llvm::maxUIntN(Bits);
  return Ty.Signed ? llvm::SignExtend64(Low, Bits) : static_cast<int64_t>(Low);
}

static bool isInformative(const ir::Type *Element) {
  return Element && Element->Size > 1;
}

Value OperatorEvaluator::convert(const Value &V, const ir::Type &From,
                                 const ir::Type &To) {
  if (To.is(TypeKind::Void) || To.isAggregate())
    return {};
  Value Result = V;
  if (V.is(Value::Either) && To.isPointer()) {
    Result =
        World.map(V, [&](const Value &One) { return convert(One, From, To); });
    Result.From = V.From;
  } else if (V.is(Value::Pointer) && To.isPointer() && To.Element) {
    bool WasUntyped = !V.Element || V.Element->is(TypeKind::Void);
    if (isInformative(To.Element) || WasUntyped || From.is(TypeKind::Array))
      Result.Element = To.Element;
  } else if (To.is(TypeKind::Real)) {
    if (std::optional<int64_t> Number = V.quantity().constant())
      return Value::real(static_cast<double>(*Number));
    return V.is(Value::Real) ? V : Value();
  } else if (V.is(Value::Real)) {
    bool Fits = V.Number > -1e18 && V.Number < 1e18;
    return Fits ? World.number(static_cast<int64_t>(V.Number)) : Value();
  } else if (V.is(Value::Integer) && To.is(TypeKind::Integer)) {
    if (std::optional<int64_t> Number = V.Q.constant())
      return wrap(*Number, To) == *Number ? V : World.number(wrap(*Number, To));
    // Sizes fit in 32 bits or the program has other troubles; not so in 16.
    symbolic::Interval Range = To.Size < 4 && To.Size < From.Size
                                   ? path().bounds(V.Q)
                                   : symbolic::Interval{0, 0};
    if (wrap(Range.Min, To) != Range.Min || wrap(Range.Max, To) != Range.Max)
      return World.unknown(To, /*IsInput=*/false, nullptr);
  }
  return Result;
}

/// Sizes stay within 32 bits. A hash or a seed, with its huge constants, is
/// meant not to.
static bool isMeantToWrap(Quantity Q) {
  constexpr int64_t Huge = 1 << 24;
  return !Q.constant() &&
         llvm::any_of(Q.folded().terms(), [](const symbolic::Term &T) {
           return T.Coefficient >= Huge || T.Coefficient <= -Huge;
         });
}

Value OperatorEvaluator::arithmetic(Op Operator, const Value &A, const Value &B,
                                    const ir::Node &E) {
  const ir::Type &Left = *E[0].Ty, &Right = *E[1].Ty;
  if (Left.isPointer() && Right.isPointer()) {
    if (!A.is(Value::Pointer) || !B.is(Value::Pointer) ||
        A.Target != B.Target || !Left.Element)
      return {};
    auto Stride =
        static_cast<int64_t>(std::max<uint64_t>(Left.Element->Size, 1));
    return Value::integer(Math.quotient(A.Q - B.Q, Math.number(Stride)));
  }
  if (Left.isPointer() && Left.Element)
    return Eval.Access.element(
        A, *Left.Element,
        Operator == Op::Add ? B : Value::integer(integer(B) * -1), E);
  if (Right.isPointer() && Right.Element)
    return Eval.Access.element(B, *Right.Element, A, E);
  if (A.is(Value::Real) && B.is(Value::Real) && Operator <= Op::Multiply)
    return Value::real(Operator == Op::Multiply ? A.Number * B.Number
                       : Operator == Op::Add    ? A.Number + B.Number
                                                : A.Number - B.Number);
  if (Operator == Op::Subtract && A.isNull() && B.is(Value::Real))
    return Value::real(-B.Number);
  if (!E.Ty->is(TypeKind::Integer) || Right.is(TypeKind::Real))
    return {};

  Quantity X = integer(A, &E[0]), Y = integer(B, &E[1]);
  bool Divides = Operator == Op::Divide || Operator == Op::Remainder ||
                 Operator == Op::ShiftRight;
  bool DividesLarge =
      Divides && !E.Ty->Signed &&
      (X.constant().value_or(0) < 0 || Y.constant().value_or(0) < 0);
  if (DividesLarge || (Divides && E.Ty->Size <= 4 && isMeantToWrap(X)))
    return {};
  Value Result = Value::integer(Math.apply(Operator, X, Y));
  if (std::optional<int64_t> Number = Result.Q.constant();
      Number && wrap(*Number, *E.Ty) != *Number)
    return World.number(wrap(*Number, *E.Ty));
  Result.SizeOf = B.SizeOf ? B.SizeOf : A.SizeOf;
  return Result;
}

static void markFactorsAsSizes(Quantity Product) {
  if (Product.terms().size() != 1)
    return;
  for (const Symbol *Factor : Product.terms().front().Factors) {
    Factor->IsSize |= Factor->Kind == Symbol::Input;
    if (Factor->Kind == Symbol::Choice)
      for (Quantity Arm : {Factor->Left, Factor->Right})
        markFactorsAsSizes(Arm);
  }
}

/// Sizes are taken to be at least 1, so a zero in their place is a marker.
static void noteTestForZero(Quantity Tested) {
  if (Tested.has(symbolic::HasSizeOf))
    markFactorsAsSizes(Tested);
}

Condition OperatorEvaluator::truth(const Value &V) {
  switch (V.Kind) {
  case Value::Integer:
    noteTestForZero(V.Q);
    return Math.condition(V.Q, Condition::NonZero);
  case Value::Real:
    return Math.always(V.Number != 0);
  case Value::Function:
    return Math.always(true);
  case Value::Either: {
    Condition Then = truth(V.Arms->Then);
    return Math.select(V.Arms->If, Then, truth(V.Arms->Else));
  }
  case Value::Pointer:
  case Value::Handle: {
    // What fails to be allocated or created leads to an error exit.
    Object &Target = *V.Target;
    if (Target.Kind != Object::Foreign && !Target.Recalled)
      return Math.always(true);
    if (!Target.Exists)
      Target.Exists = Math.fresh(Target.Default.Kind == Filler::Forgotten
                                     ? Symbol::Forgotten
                                     : Symbol::Input,
                                 0, 1);
    return {Target.Exists, Condition::NonZero};
  }
  default:
    return Math.unknownCondition();
  }
}

/// Whether \p Q is a difference that can go below zero, and so wrap around.
bool OperatorEvaluator::mayHaveWrapped(Quantity Q, Quantity Other) const {
  // In `i < n - 1`, the bound of a counter or an id is a size of at least 1.
  if (Other.has(symbolic::HasRanged) && !Q.has(symbolic::HasRanged))
    return false;
  Q = Q.folded();
  return llvm::any_of(
             Q.terms(),
             [](const symbolic::Term &T) { return T.Coefficient < 0; }) &&
         !Q.has(symbolic::Imprecise) &&
         !symbolic::Scenario(path()).isNonNegative(Q);
}

/// A number that has wrapped around is larger than any that has not.
Condition OperatorEvaluator::compareUnsigned(Op Operator, Quantity A,
                                             Quantity B) {
  bool WrapsA = mayHaveWrapped(A, B), WrapsB = mayHaveWrapped(B, A);
  Condition Plain = Math.compare(Operator, A, B);
  if (!WrapsA && !WrapsB)
    return Plain;
  auto Fits = [&](Quantity Q, bool Wraps) {
    return Wraps ? Math.condition(Q, Condition::NonNegative)
                 : Math.always(true);
  };
  bool AsksLess = Operator == Op::Less || Operator == Op::LessEqual;
  Condition FitsA = Fits(A, WrapsA), FitsB = Fits(B, WrapsB);
  return Math.select(FitsA, Math.select(FitsB, Plain, Math.always(AsksLess)),
                     Math.select(FitsB, Math.always(!AsksLess), Plain));
}

Condition OperatorEvaluator::compareIntegers(Op Operator, Quantity A,
                                             Quantity B, const ir::Type &Ty) {
  std::optional<int64_t> X = A.constant(), Y = B.constant();
  bool IsHuge = Ty.is(TypeKind::Integer) && !Ty.Signed &&
                (X.value_or(0) < 0 || Y.value_or(0) < 0);
  bool IsOrder = Operator != Op::Equal && Operator != Op::NotEqual;
  if (!IsHuge && IsOrder && Ty.is(TypeKind::Integer) && !Ty.Signed &&
      Ty.Size >= 4)
    return compareUnsigned(Operator, A, B);
  if ((X == 0 || Y == 0) && !IsOrder)
    noteTestForZero(X == 0 ? B : A);
  if (!IsHuge)
    return Math.compare(Operator, A, B);
  // SIZE_MAX is held as -1. Flipping the top bit restores the order.
  if (X && Y)
    return Math.compare(Operator, Math.number(*X ^ INT64_MIN),
                        Math.number(*Y ^ INT64_MIN));
  if (Operator != Op::Equal && Operator != Op::NotEqual)
    return Math.unknownCondition();
  // A function may return it as a marker; no computed size is that large.
  if (!(X ? B : A).folded().asSymbol())
    return Math.always(Operator == Op::NotEqual);
  return Math.compare(Operator, Math.apply(Op::BitXor, A, B), Math.number(0));
}

/// Whether no other object can have the address of \p Target. A kernel may be
/// given one buffer twice, and the compiler may merge literals.
static bool isUnique(const Object &Target) {
  return Target.Kind != Object::Foreign && Target.Kind != Object::Device &&
         Target.Kind != Object::Literal;
}

Condition OperatorEvaluator::compare(Op Operator, const Value &A,
                                     const Value &B, const ir::Type &Ty) {
  if (A.is(Value::Integer) && B.is(Value::Integer))
    return compareIntegers(Operator, A.Q, B.Q, Ty);
  if (A.is(Value::Pointer) && B.is(Value::Pointer) && A.Target == B.Target)
    return Math.compare(Operator, A.Q, B.Q);
  if (Operator == Op::NotEqual)
    return !compare(Op::Equal, A, B, Ty);
  if (Operator == Op::Equal && (A.isNull() || B.isNull()))
    return !truth(A.isNull() ? B : A);
  if (A.is(Value::Either) || B.is(Value::Either)) {
    bool First = A.is(Value::Either);
    const Choice &Arms = *(First ? A : B).Arms;
    auto With = [&](const Value &Arm) {
      return compare(Operator, First ? Arm : A, First ? B : Arm, Ty);
    };
    Condition Then = With(Arms.Then);
    return Math.select(Arms.If, Then, With(Arms.Else));
  }
  if (Operator == Op::Equal && A.object() && B.object() &&
      (A.Target == B.Target || (isUnique(*A.Target) && isUnique(*B.Target))))
    return Math.always(A.Target == B.Target);
  // A program that asks whether two pointers are one expects that they can be.
  if (Operator == Op::Equal && A.is(Value::Pointer) && B.is(Value::Pointer)) {
    Mem.escape(A);
    Mem.escape(B);
  }
  return Math.unknownCondition();
}

} // namespace ocltidy::eval
