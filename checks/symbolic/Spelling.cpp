// Writes quantities for messages.

#include "checks/ir/Spelling.h"
#include "checks/symbolic/Quantity.h"
#include "llvm/ADT/StringExtras.h"

namespace ocltidy::symbolic {

static std::string spellOperand(Quantity Q) {
  return Q.isLiteral() || Q.asSymbol() ? spell(Q) : "(" + spell(Q) + ")";
}

/// Whether the spelling of \p S needs brackets in a product.
static bool isCompound(const Symbol &S) {
  if (!S.Name.empty() || !S.Source)
    return S.Name.empty() && S.Right;
  const ir::Node &Written = ir::withoutCasts(*S.Source);
  return Written.Kind >= ir::Op::Add && Written.Kind <= ir::Op::Conditional;
}

void attribute(Quantity Q, const ir::Node &Source) {
  for (Quantity Form : {Q, Q.folded()})
    if (const Symbol *S = Form.asSymbol();
        S && !S->Source && S->Name.empty() &&
        (S->isFree() || S->Kind == Symbol::Choice))
      S->Source = &Source;
}

bool isSpellable(Quantity Q) {
  return llvm::all_of(Q.terms(), [](const Term &T) {
    return llvm::all_of(T.Factors, [](const Symbol *S) {
      if (!S->Name.empty() || (S->Left && !S->Right))
        return true;
      if (S->Source)
        return !llvm::StringRef(ir::spell(*S->Source)).starts_with("...");
      return S->Right && S->Kind != Symbol::Choice && isSpellable(S->Left) &&
             isSpellable(S->Right);
    });
  });
}

/// \p Q with each `a - b * (a / b)` in it as `a % b`.
static Quantity withRemainders(Quantity Q) {
  Algebra &Math = Q.algebra();
  for (const Term &T : Q.terms())
    for (const Symbol *S : T.Factors) {
      Quantity Times = S->Kind == Symbol::Quotient
                           ? divideExactly(Math.term(T), S->Self * S->Right)
                           : Quantity();
      if (!Times)
        continue;
      Quantity Rest = Q + Times * (S->Left - S->Self * S->Right);
      if (Rest.terms().size() + 1 < Q.terms().size())
        return withRemainders(Rest) - Times * Math.remainder(S->Left, S->Right);
    }
  return Q;
}

static std::string spellSymbol(const Symbol &S) {
  if (S.Kind == Symbol::SizeOf)
    return S.Subject ? "sizeof(" + S.Subject->Name.str() + ")" : spell(S.Left);
  if (!S.Name.empty())
    return S.Name.str();
  if (S.Source)
    return isCompound(S) ? "(" + ir::spell(*S.Source) + ")"
                         : ir::spell(*S.Source);
  if (S.Kind == Symbol::Choice)
    return "(... ? " + spell(S.Left) + " : " + spell(S.Right) + ")";
  if (S.Right)
    return "(" + spellOperand(S.Left) + " " + ir::spell(S.Operator).str() +
           " " + spellOperand(S.Right) + ")";
  return S.Left ? spell(S.Left) : "?";
}

template <typename List, typename Predicate>
static void moveToBack(List &Items, Predicate Moves) {
  List Moved(llvm::make_filter_range(Items, Moves));
  llvm::erase_if(Items, Moves);
  llvm::append_range(Items, Moved);
}

std::string spell(Quantity Q) {
  if (Q.isLiteral())
    return std::to_string(Q->Constant);
  Q = withRemainders(Q);
  // People write what is added before what is taken away, and constants last.
  llvm::SmallVector<Term> Terms(Q.terms());
  if (Terms.front().Factors.empty())
    std::rotate(Terms.begin(), Terms.begin() + 1, Terms.end());
  moveToBack(Terms, [](const Term &T) { return T.Coefficient < 0; });
  std::string Text;
  for (Term &T : Terms) {
    moveToBack(T.Factors,
               [](const Symbol *S) { return S->Kind == Symbol::SizeOf; });
    if (!Text.empty() || T.Coefficient < 0)
      Text += Text.empty() ? "-" : T.Coefficient < 0 ? " - " : " + ";
    llvm::SmallVector<std::string> Parts;
    std::string Digits =
        std::to_string(T.Coefficient).substr(T.Coefficient < 0);
    if (Digits != "1" || T.Factors.empty())
      Parts.push_back(Digits);
    for (const Symbol *Factor : T.Factors)
      Parts.push_back(spellSymbol(*Factor));
    Text += llvm::join(Parts, " * ");
  }
  const Symbol *Single = Q.asSymbol();
  return Single && isCompound(*Single) ? Text.substr(1, Text.size() - 2) : Text;
}

} // namespace ocltidy::symbolic
