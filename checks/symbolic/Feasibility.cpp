#include "checks/symbolic/Feasibility.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/MathExtras.h"
#include <z3++.h>

namespace ocltidy::symbolic {

/// In Z3's own units, which unlike a time-out give the same answer everywhere.
static constexpr unsigned ResourceLimit = 2000000;

class FeasibilityGate::Solver {
public:
  Feasibility solve(llvm::ArrayRef<Condition> Conditions);

private:
  z3::expr translate(Condition C);
  z3::expr translate(Quantity Q);
  z3::expr translate(const Symbol &S);
  z3::expr define(const Symbol &S);

  z3::context Context;
  /// Of the query at hand.
  z3::expr_vector Axioms{Context};
  std::map<unsigned, z3::expr> Symbols;
};

z3::expr FeasibilityGate::Solver::translate(Condition C) {
  z3::expr Value = translate(C.Q);
  return C.Is == Condition::NonNegative ? Value >= 0
         : C.Is == Condition::Zero      ? Value == 0
                                        : Value != 0;
}

z3::expr FeasibilityGate::Solver::translate(Quantity Q) {
  z3::expr Sum = Context.int_val(0);
  for (const Term &T : Q.folded().terms()) {
    z3::expr Product = Context.int_val(T.Coefficient);
    for (const Symbol *Factor : T.Factors)
      Product = Product * translate(*Factor);
    Sum = Sum + Product;
  }
  return Sum;
}

z3::expr FeasibilityGate::Solver::define(const Symbol &S) {
  if (S.Kind == Symbol::Choice)
    return z3::ite(translate(S.If), translate(S.Left), translate(S.Right));
  if (S.Kind == Symbol::Quotient)
    return translate(S.Left) / translate(S.Right);
  // A test of one bit is exact. Other bit operations may yield any value.
  if (std::optional<int64_t> Mask = S.Right.constant();
      S.Operator == ir::Op::BitAnd && Mask && llvm::isPowerOf2_64(*Mask)) {
    z3::expr Bit = Context.int_val(*Mask);
    return z3::mod(translate(S.Left) / Bit, 2) * Bit;
  }
  z3::expr Free = Context.constant(Context.int_symbol(static_cast<int>(S.Id)),
                                   Context.int_sort());
  if (S.Min != INT64_MIN || S.IsSize)
    Axioms.push_back(
        Free >=
        Context.int_val(S.IsSize ? std::max<int64_t>(S.Min, 1) : S.Min));
  if (S.Max != INT64_MAX)
    Axioms.push_back(Free <= Context.int_val(S.Max));
  return Free;
}

z3::expr FeasibilityGate::Solver::translate(const Symbol &S) {
  // A function that is out of view may give the same answer twice, and if it
  // need not, it still can.
  if (S.Twin)
    return translate(*S.Twin);
  auto Known = Symbols.find(S.Id);
  return (Known != Symbols.end() ? Known
                                 : Symbols.emplace(S.Id, define(S)).first)
      ->second;
}

Feasibility
FeasibilityGate::Solver::solve(llvm::ArrayRef<Condition> Conditions) {
  Symbols.clear();
  Axioms.resize(0);
  z3::solver Query(Context, z3::solver::simple());
  Query.set("rlimit", ResourceLimit);
  for (Condition C : Conditions)
    Query.add(translate(C));
  Query.add(Axioms);
  switch (Query.check()) {
  case z3::sat:
    return Feasibility::Sat;
  case z3::unsat:
    return Feasibility::Unsat;
  default:
    return Feasibility::Unknown;
  }
}

/// Whether \p Tested may decide \p Guess in a way that the path does not show.
static bool mayImply(Condition Tested, Condition Guess) {
  const Symbol *Subject = Quantity(Tested.Q->Variable).asSymbol();
  unsigned Oldest = UINT_MAX;
  bool IsContract = false, Shares = false;
  forEachSymbol(Guess.Q, [&](const Symbol &S) {
    Oldest = std::min(Oldest, S.Id);
    IsContract |= S.From != Provenance::World;
    Shares |= &S == Subject || (Subject && Subject->Twin &&
                                Subject->Twin == (S.Twin ? S.Twin : &S));
  });
  // A condition that the analysis lost may have been computed from the guess.
  if (Tested.Q.has(Imprecise))
    return Tested.Q->Newest > Oldest &&
           (Tested.Q.has(HasChoice) || (Subject && Subject->Max == 1));
  // Unseen code may keep two modes in step, such as `size == 8` and
  // `is_double`.
  return IsContract && !Shares && Tested.Is != Condition::NonNegative &&
         Subject && Subject->From != Provenance::World &&
         (Subject->Source || !Subject->Name.empty());
}

/// Whether each guess among \p Facts is about inputs that are free to be so.
static bool areGuessesFree(llvm::ArrayRef<const Fact *> Facts) {
  const Fact *OfInput = nullptr;
  for (const Fact *F : Facts) {
    if (F->Why != Fact::Guessed)
      continue;
    Quantity Q = F->Holds.Q;
    if (Q.has(Imprecise) || Q.has(HasRanged))
      return false;
    // Every count of arguments is allowed. Of other inputs, a program may well
    // rely on one of two tests being true, so only one simple guess is made.
    if (Q.has(HasInput) && (Q.has(HasChoice) || std::exchange(OfInput, F)))
      return false;
  }
  return !OfInput || llvm::none_of(Facts, [&](const Fact *F) {
    return F->Why != Fact::Guessed && mayImply(F->Holds, OfInput->Holds);
  });
}

bool restsOnFreeGuesses(const Path &Reached) {
  return areGuessesFree(Reached.facts(nullptr, Reached.length()));
}

FeasibilityGate::FeasibilityGate() = default;
FeasibilityGate::~FeasibilityGate() = default;

Feasibility FeasibilityGate::check(const Path &Reached,
                                   llvm::ArrayRef<Condition> Goal) {
  llvm::SmallVector<const Fact *> Facts =
      Reached.facts(nullptr, Reached.length());
  if (!areGuessesFree(Facts))
    return Feasibility::Unknown;
  llvm::SmallVector<Condition> Conditions(Goal);
  for (const Fact *F : Facts)
    Conditions.push_back(F->Holds);
  llvm::erase_if(Conditions, [](Condition C) { return C.constant() == true; });
  if (Conditions.empty())
    return Feasibility::Sat;
  if (!Z3)
    Z3 = std::make_unique<Solver>();
  return Z3->solve(Conditions);
}

} // namespace ocltidy::symbolic
