// Writes quantities for messages.

#include "checks/ir/Spelling.h"
#include "checks/symbolic/Quantity.h"
#include "llvm/ADT/StringExtras.h"

namespace ocltidy::symbolic {

static std::string spellOperand(Quantity Q) {
  return Q.isLiteral() || Q.asSymbol() ? spell(Q) : "(" + spell(Q) + ")";
}

static std::string spellSymbol(const Symbol &S) {
  if (S.Kind == Symbol::SizeOf)
    return S.Subject ? "sizeof(" + S.Subject->Name.str() + ")" : spell(S.Left);
  if (!S.Name.empty())
    return S.Name.str();
  if (S.Source)
    return ir::spell(*S.Source);
  if (S.Kind == Symbol::Choice)
    return "(" + spell(S.Left) + " or " + spell(S.Right) + ")";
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
  bool Bracketed =
      Single && Single->Right && Single->Name.empty() && !Single->Source;
  return Bracketed ? Text.substr(1, Text.size() - 2) : Text;
}

} // namespace ocltidy::symbolic
