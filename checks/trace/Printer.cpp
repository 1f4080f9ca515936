#include "checks/trace/Printer.h"
#include "checks/ir/Spelling.h"

namespace ocltidy::trace {

static std::string spell(const Value &V) {
  switch (V.Kind) {
  case Value::Integer:
    return symbolic::spell(V.Q);
  case Value::Real:
    return std::to_string(V.Number);
  case Value::Pointer:
  case Value::Handle: {
    std::string Text = (V.is(Value::Pointer) ? "&" : "") +
                       V.Target->Name.str() + "#" +
                       std::to_string(V.Target->Id);
    if (V.Target->Kind == Object::Foreign)
      Text += "?";
    return V.Q && !V.Q.is(0) ? Text + " + " + symbolic::spell(V.Q) : Text;
  }
  case Value::Either:
    return spell(V.Arms->Then) + " | " + spell(V.Arms->Else);
  case Value::Uninitialized:
    return "unset";
  default:
    return "?";
  }
}

static void print(llvm::raw_ostream &OS, const Path &Reached) {
  static constexpr llvm::StringRef Relations[] = {" >= 0", " == 0", " != 0"};
  llvm::SmallVector<const symbolic::Fact *> Facts = Reached.facts();
  for (const symbolic::Fact *F : llvm::reverse(Facts))
    if (F->Why != symbolic::Fact::Implied)
      OS << (F->Why == symbolic::Fact::Guessed ? "      guessing "
                                               : "      where ")
         << symbolic::spell(F->Holds.Q) << Relations[F->Holds.Is]
         << (F->Holds.Q.has(symbolic::Imprecise) ? " (lost)\n" : "\n");
}

static void print(llvm::raw_ostream &OS, const Event &Call) {
  OS << "  " << Call.Call->At->Loc.Line << ": "
     << ir::displayName(Call.Api->Name) << "(";
  llvm::ListSeparator Comma;
  for (const auto &[Is, Given] : Call.Operands)
    OS << Comma << Given.Name << " = " << spell(Given.V);
  OS << ")";
  for (const Object *Made : {Call.Result, Call.Completion})
    if (Made)
      OS << " -> " << Made->Name << "#" << Made->Id;
  if (Call.Kernel)
    OS << (Call.Kernel->Function ? " kernel " : " unbound kernel ")
       << Call.Kernel->Name;
  OS << "\n";
  print(OS, Call.Reached);
}

void print(llvm::raw_ostream &OS, const Trace &Seen) {
  static constexpr llvm::StringRef Hazards[] = {
      "read in flight",
      "written in flight",
      "died in flight",
      "backing died",
      "used after unmap",
      "written while mapped",
      "read while mapped",
      "written through a map for reading",
      "read as text after its end",
      "read as text with no terminator",
      "never built",
      "attached to a program that is built again",
      "accessed through its mapping",
      "used after release",
      "released twice",
      "released by its wrapper too",
      "leaked on each pass",
      "leaked on each call",
      "overwritten"};
  static_assert(std::size(Hazards) == Hazard::Overwritten + 1);
  OS << "trace of " << ir::displayName(Seen.Root->Code->Name) << "\n";
  for (const Event *Call : Seen.Events)
    print(OS, *Call);
  for (const Hazard &Danger : Seen.Hazards) {
    OS << "  hazard: " << Danger.Subject->Name << "#" << Danger.Subject->Id
       << " " << Hazards[Danger.Kind] << "\n";
    print(OS, Danger.Reached);
  }
}

} // namespace ocltidy::trace
