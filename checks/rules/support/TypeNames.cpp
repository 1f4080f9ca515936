#include "checks/rules/support/TypeNames.h"
#include "checks/ir/Spelling.h"
#include "checks/rules/support/Evidence.h"
#include "checks/rules/support/Wording.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;
using ocltidy::ir::Op;

namespace ocltidy::rules {

/// The host's name for a kernel's scalar or vector; empty for any other type.
static std::string hostNameOf(const ir::Type &Element) {
  const ir::Type &Scalar = scalarOf(Element);
  if (!isScalar(Scalar))
    return "";
  static constexpr StringRef Integers[] = {"char", "short", "int", "long"};
  static constexpr StringRef Reals[] = {"", "half", "float", "double"};
  unsigned Width = std::min(llvm::Log2_64(Scalar.Size), 3U);
  bool IsReal = Scalar.is(TypeKind::Real);
  return say("cl_{0}{1}{2}", IsReal || Scalar.Signed ? "" : "u",
             IsReal ? Reals[Width] : Integers[Width],
             &Scalar == &Element ? "" : std::to_string(Element.Count));
}

static bool isBuiltin(StringRef Name) {
  static constexpr StringRef Keywords[] = {
      "char", "double", "float", "int", "long", "short", "signed", "unsigned"};
  return llvm::all_of(llvm::split(Name, ' '), [](StringRef Word) {
    return llvm::is_contained(Keywords, Word);
  });
}

/// Whether \p Function uses a type that passes \p Test, which is then declared.
static bool usesType(const ir::Function &Function,
                     llvm::function_ref<bool(const ir::Type &)> Test) {
  bool Found = false;
  ir::walk(*Function.Body, [&](const ir::Node &Part) {
    for (const ir::Type *Ty : {Part.Ty, Part.Subject})
      for (; Ty && !Found; Ty = Ty->Element)
        Found = Test(*Ty);
  });
  return Found;
}

static bool isInScope(StringRef Name, const ir::Function &Function) {
  if (isBuiltin(Name))
    return true;
  if (llvm::any_of(Function.Locals, [&](const ir::Variable &Local) {
        return Local.Name == Name;
      }))
    return false;
  return usesType(Function, [&](const ir::Type &Ty) {
    // The OpenCL headers declare all their types at once.
    return Ty.Name == Name ||
           (Name.starts_with("cl_") &&
            (Ty.Name == "cl_int" || Ty.is(TypeKind::Wrapper)));
  });
}

bool isPlainName(const ir::Node &Place) {
  if (Place.has(ir::InMacro))
    return false;
  if (Place.is(Op::Member) || Place.is(Op::Load) ||
      (Place.is(Op::Deref) && Place.has(ir::Implicit)))
    return isPlainName(Place[0]);
  return Place.is(Op::Local);
}

/// An expression for the first element behind \p Pointer, or empty.
static std::string firstElement(const ir::Node &Pointer, uint64_t Size) {
  const ir::Node &Given = ir::withoutCasts(Pointer);
  if (!Given.Ty->Element || Given.Ty->Element->Size != Size ||
      Given.Operands.empty())
    return "";
  bool IsArray =
      Given.is(Op::Load) || Given.is(Op::Decay) ||
      (Given.is(Op::Call) && Given.Target->Name == "std::vector::data" &&
       Given[0].has(ir::LValue));
  return IsArray && isPlainName(Given[0]) ? ir::spell(Given[0]) + "[0]" : "";
}

std::string sizeOfText(const ir::Type &Element, bool IsKernelType,
                       const Site &Place, const Operand &Pointer) {
  const ir::Function &Function = *Place.In->Function->Code;
  auto IsElement = [&](const ir::Variable &Param) {
    return Param.Ty->Kind == Element.Kind && Param.Ty->Size == Element.Size &&
           (IsKernelType || Param.Ty->Name == Element.Name ||
            !Element.is(TypeKind::Record));
  };
  std::string Name = IsKernelType       ? hostNameOf(Element)
                     : Element.Nameable ? Element.Name.str()
                                        : "";
  if (llvm::count_if(Function.TypeParameters, IsElement) == 1)
    Name = llvm::find_if(Function.TypeParameters, IsElement)->Name;
  else if (Name.empty() || !isInScope(Name, Function))
    Name = Pointer && Pointer.At->In == Place.In
               ? firstElement(*Pointer.At->At, Element.Size)
               : "";
  return Name.empty() ? "" : "sizeof(" + Name + ")";
}

} // namespace ocltidy::rules
