// Writes IR expressions for messages, and looks through them.

#ifndef OPENCL_TIDY_CHECKS_IR_SPELLING_H
#define OPENCL_TIDY_CHECKS_IR_SPELLING_H

#include "checks/ir/Module.h"

namespace ocltidy::ir {

/// Roughly the source text of the expression \p E.
std::string spell(const Node &E);
llvm::StringRef spell(Op Operator);

/// The part of a qualified name after its last "::".
inline llvm::StringRef unqualified(llvm::StringRef Name) {
  size_t Separator = Name.rfind("::");
  return Separator == Name.npos ? Name : Name.drop_front(Separator + 2);
}

/// A function's name as its author wrote it.
std::string displayName(llvm::StringRef Name);

/// The name of the variable or member that \p Place is; empty for any other.
inline llvm::StringRef nameOf(const Node &Place) {
  if (Place.is(Op::Member))
    return Place.Member->Name;
  return Place.is(Op::Local) || Place.is(Op::Global) ? unqualified(Place.Text)
                                                     : llvm::StringRef();
}

/// \p E without the casts around it.
inline const Node &withoutCasts(const Node &E) {
  return E.is(Op::Cast) ? withoutCasts(E[0]) : E;
}

/// Calls \p Visit for \p Root and all below it, parents first.
template <typename Visitor> void walk(const Node &Root, Visitor &&Visit) {
  Visit(Root);
  for (const Node *Operand : Root.Operands)
    walk(*Operand, Visit);
}

} // namespace ocltidy::ir

#endif
