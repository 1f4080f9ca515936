#include "checks/ir/Printer.h"
#include "checks/ir/Spelling.h"
#include "llvm/ADT/StringExtras.h"

namespace ocltidy::ir {

static llvm::StringRef nameOf(Op Kind) {
  static constexpr llvm::StringRef Names[] = {
      "Unknown",    "Integer",   "Real",       "String",   "SizeOf",
      "Local",      "Global",    "Function",   "Load",     "Member",
      "Index",      "Decay",     "AddressOf",  "Deref",    "Cast",
      "Not",        "Add",       "Subtract",   "Multiply", "Divide",
      "Remainder",  "ShiftLeft", "ShiftRight", "BitAnd",   "BitOr",
      "BitXor",     "Less",      "LessEqual",  "Greater",  "GreaterEqual",
      "Equal",      "NotEqual",  "And",        "Or",       "Conditional",
      "Comma",      "Assign",    "Update",     "Call",     "IndirectCall",
      "InitList",   "Temporary", "New",        "Own",      "Delete",
      "VaArg",      "Throw",     "Nothing",    "Block",    "Declare",
      "Initialize", "If",        "Loop",       "Switch",   "Case",
      "Label",      "Goto",      "Break",      "Continue", "Return",
      "Try"};
  static_assert(std::size(Names) == static_cast<size_t>(Op::Try) + 1);
  return Names[static_cast<size_t>(Kind)];
}

void print(llvm::raw_ostream &OS, const Node &Tree, unsigned Indent) {
  OS.indent(Indent) << nameOf(Tree.Kind);
  if (Tree.Target)
    OS << " " << displayName(Tree.Target->Name);
  else if (Tree.Member)
    OS << " ." << Tree.Member->Name;
  else if (!Tree.Text.empty())
    llvm::printEscapedString(
        Tree.is(Op::Global) ? unqualified(Tree.Text) : Tree.Text, OS << " ");
  else if (Tree.Value || Tree.is(Op::Integer) || Tree.is(Op::Declare))
    OS << " " << Tree.Value;
  if (!Tree.Ty->is(TypeKind::Void))
    OS << " : " << Tree.Ty->Name << (Tree.has(LValue) ? " &" : "");
  if (Tree.Loc.In)
    OS << " @" << Tree.Loc.Line << ":" << Tree.Loc.Column;
  OS << "\n";
  for (const Node *Operand : Tree.Operands)
    print(OS, *Operand, Indent + 2);
}

void print(llvm::raw_ostream &OS, const Module &Whole) {
  for (const Global *One : Whole.Globals) {
    OS << "global " << One->Declared.Name << " : " << One->Declared.Ty->Name
       << "\n";
    if (One->Init)
      print(OS, *One->Init, 2);
  }
  for (const Function *One : Whole.Functions) {
    OS << "function " << displayName(One->Name) << "\n";
    for (auto [Index, Local] : llvm::enumerate(One->Locals))
      OS << (Index < One->ParamCount ? "  parameter " : "  local ") << Index
         << " " << Local.Name << " : " << Local.Ty->Name << "\n";
    print(OS, *One->Body, 2);
  }
}

} // namespace ocltidy::ir
