// opencl-float3-size: a 3-component vector takes the room of four scalars.

#include "checks/rules/Rule.h"

namespace ocltidy::rules {
namespace {

struct PackedTriples {
  const Event &Call;
  const ir::Type &Vector;

  std::string message() const {
    return say("'{0}' allows {1} for each '{2}', which takes {3}",
               Call[Role::Size].Name, bytes(3 * Vector.Element->Size),
               Vector.Name, Vector.Size);
  }
  Mistake mistake() const {
    Quantity Size = Call[Role::Size].quantity().folded();
    Quantity Padded =
        Size.algebra().quotient(Size * 4, Size.algebra().number(3));
    if (sizesData(Call))
      return WrongNumber{&Call, Role::Size, Padded};
    return MismatchedArgument{Padded};
  }
};

} // namespace

static bool isTriple(const ir::Type *Ty) {
  return Ty && Ty->is(TypeKind::Vector) && Ty->Count == 3 && !Ty->Uncertain;
}

/// Whether \p Size is written as a number of packed triples of the scalar.
static bool countsTriples(Quantity Size, const ir::Type &Vector) {
  const symbolic::Symbol *Factor = sizeOfFactor(Size);
  if (!Factor || !Factor->Subject)
    return false;
  uint64_t Scalar = Vector.Element->Size;
  if (Factor->Subject->Size == 3 * Scalar)
    return Factor->Subject->isAggregate();
  return Factor->Subject->Size == Scalar && !Size.isLiteral() &&
         llvm::all_of(Size.terms(), [](const symbolic::Term &T) {
           return T.Coefficient % 3 == 0 && T.Coefficient % 4 != 0;
         });
}

static Violation &report(Context &Check, const Event &Call,
                         const ir::Type &Vector, const Frame *Evidence) {
  return Check
      .report(Call, blame(Call[Role::Size], Evidence),
              PackedTriples{Call, Vector})
      .arisesAt(Call, {}, &Vector);
}

/// Whether a launch shows that the kernel reads the argument as scalars.
static bool isReadPacked(Context &Check, const Event &SetArg) {
  for (const Event &Launch : Check.calls())
    if (Launch.Run && llvm::is_contained(Launch.Arguments, &SetArg))
      for (const binding::Access &Touch : Launch.Run->Accesses)
        if (Launch.Arguments[Touch.Param] == &SetArg && Touch.Ty &&
            !isTriple(Touch.Ty))
          return true;
  return false;
}

static void checkSize(Context &Check, const Event &Call) {
  Quantity Size = Call[Role::Size].quantity();
  llvm::SmallVector<View> Views = Check.Data.views(Call);
  for (const View &Stated : Views) {
    bool Creates = Call.createsBuffer() || isLocalArgument(Call);
    if (!isTriple(Stated.Element) || (!Creates && Stated.From != View::OwnHost))
      continue;
    const ir::Type &Vector = *Stated.Element;
    auto Packed = static_cast<int64_t>(3 * Vector.Element->Size);
    // One vector has no stride; its padding need not be moved.
    if (Size.is(Packed) && Stated.From != View::Kernel)
      continue;
    const symbolic::Symbol *Factor = sizeOfFactor(Size);
    if (Factor && Factor->Self.constant() >= static_cast<int64_t>(Vector.Size))
      if (!Factor->Subject || !Factor->Subject->is(TypeKind::Array))
        continue;
    const View *Struct = llvm::find_if(Views, [&](const View &Other) {
      return Other.Host && Other.Element->is(TypeKind::Record) &&
             static_cast<int64_t>(Other.Element->Size) == Packed;
    });
    bool IsShort = countsTriples(Size, Vector) || Struct != Views.end() ||
                   (Stated.Count && Size.sameValue(Stated.Count * Packed));
    if (!IsShort ||
        (Stated.From == View::Kernel && isReadPacked(Check, *Stated.Call)))
      continue;
    Violation &Found = report(Check, Call, Vector, Stated.frame());
    if (Struct != Views.end())
      Struct->cite(Found);
    Stated.cite(Found);
    for (const Shortfall &Short : Check.Shortfalls)
      if (Short.Sized == &Call)
        Found.arisesAt(*Short.Use, Short.Here, &Vector).through(Short.Touch);
    return;
  }
}

void checkFloat3Size(Context &Check) {
  for (const Event &Call : Check.calls()) {
    const ir::Variable *Param =
        Call.Does == Operation::SetArg ? Call.parameter() : nullptr;
    if (sizesData(Call))
      checkSize(Check, Call);
    else if (Param && isTriple(Param->Ty) &&
             Call[Role::Size].constant() ==
                 static_cast<int64_t>(3 * Param->Ty->Element->Size))
      report(Check, Call, *Param->Ty, nullptr)
          .note(*Call.Kernel, Param->Loc,
                say("{0} is declared here", parameterOf(Call)));
  }
  for (const Shortfall &Short : Check.Shortfalls)
    if (Short.Sized && Short.Of != Shortfall::Image &&
        isTriple(Short.Element) &&
        Short.Have.sameValue(
            Short.neededElements() *
            static_cast<int64_t>(3 * Short.Element->Element->Size)) &&
        !(sizeOfFactor(Short.Have) &&
          sizeOfFactor(Short.Have)
              ->Self.is(static_cast<int64_t>(Short.Element->Size))))
      Short.cite(report(Check, *Short.Sized, *Short.Element, nullptr));
}

} // namespace ocltidy::rules
