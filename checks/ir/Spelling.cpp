#include "checks/ir/Spelling.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

namespace ocltidy::ir {

llvm::StringRef spell(Op Operator) {
  static constexpr llvm::StringRef Signs[] = {
      "+", "-", "*",  "/", "%",  "<<", ">>", "&",  "|",
      "^", "<", "<=", ">", ">=", "==", "!=", "&&", "||"};
  auto Index = static_cast<size_t>(Operator) - static_cast<size_t>(Op::Add);
  return Index < std::size(Signs) ? Signs[Index] : llvm::StringRef();
}

std::string displayName(llvm::StringRef Name) {
  return Name.consume_back("::new") ? (Name + "::" + unqualified(Name)).str()
                                    : Name.str();
}

static std::string spell(const Node &E, unsigned Depth);

/// \p E and the `.` or `->` that follows it; nothing for `this`.
static std::string spellObject(const Node &E, unsigned Depth) {
  std::string Object = spell(E, Depth);
  if (Object == "this" || Object == "*this")
    return "";
  if (E.is(Op::Deref) && !E.has(Implicit))
    Object = "(" + Object + ")";
  return Object + (!E.has(LValue) && E.Ty->isPointer() ? "->" : ".");
}

static std::string spellCall(const Node &E, unsigned Depth) {
  llvm::ArrayRef<const Node *> Args = E.arguments();
  llvm::StringRef Name = unqualified(E.Target->Name);
  std::string Text = Name.str();
  if (Name == "operator()" && !Args.empty()) {
    Text = spell(E[0], Depth);
    Args = Args.drop_front();
  } else if (Name == "operator cast" && !Args.empty()) {
    return spell(E[0], Depth);
  } else if (Name == "new") {
    Text = E.Ty->Name.str();
  } else if (E.Target->Method && !Args.empty()) {
    if (Name == "operator[]" && Args.size() == 2)
      return spell(E[0], Depth) + "[" + spell(E[1], Depth) + "]";
    Text.insert(0, spellObject(E[0], Depth));
    Args = Args.drop_front();
  }
  llvm::SmallVector<std::string> Parts;
  for (const Node *Arg : Args)
    if (!Arg->has(Implicit) || Arg->is(Op::Deref))
      Parts.push_back(spell(*Arg, Depth));
  return Text + "(" + (Parts.size() > 2 ? "..." : llvm::join(Parts, ", ")) +
         ")";
}

static std::string spell(const Node &E, unsigned Depth) {
  if (++Depth > 16)
    return "...";
  auto Operand = [&](size_t I) {
    const Node &Inner = withoutCasts(E[I]);
    bool Looser =
        Inner.is(Op::Conditional) ||
        (!spell(Inner.Kind).empty() && (Inner.Kind != E.Kind || I > 0) &&
         (!Inner.is(Op::Multiply) ||
          (I > 0 && (E.is(Op::Divide) || E.is(Op::Remainder)))));
    return Looser ? "(" + spell(Inner, Depth) + ")" : spell(Inner, Depth);
  };
  switch (E.Kind) {
  case Op::Integer:
    return E.Text.empty() ? std::to_string(E.Value) : E.Text.str();
  case Op::Real:
    return llvm::formatv("{0}",
                         llvm::format("%g", llvm::bit_cast<double>(E.Value)));
  case Op::String:
    return E.Text.size() <= 20 && llvm::all_of(E.Text, llvm::isAlnum)
               ? "\"" + E.Text.str() + "\""
               : "...";
  case Op::Not:
    return "!" + Operand(0);
  case Op::Conditional:
    return spell(E[0], Depth) + " ? " + spell(E[1], Depth) + " : " +
           spell(E[2], Depth);
  case Op::SizeOf:
  case Op::Local:
    return E.Text.str();
  case Op::Global:
    return unqualified(E.Text).str();
  case Op::Load:
  case Op::Decay:
  case Op::Cast:
  case Op::Temporary:
    return spell(E[0], Depth);
  case Op::Member:
    return E.Member->Name.empty()
               ? spell(E[0], Depth)
               : spellObject(E[0], Depth) + E.Member->Name.str();
  case Op::Index:
    return Operand(0) + "[" + spell(E[1], Depth) + "]";
  case Op::AddressOf:
    return "&" + Operand(0);
  case Op::Deref:
    return (E.has(Implicit) ? "" : "*") + Operand(0);
  case Op::Call:
  case Op::IndirectCall:
    return spellCall(E, Depth);
  default:
    if (spell(E.Kind).empty())
      return "...";
    return Operand(0) + " " + spell(E.Kind).str() + " " + Operand(1);
  }
}

std::string spell(const Node &E) { return spell(E, 0); }

} // namespace ocltidy::ir
