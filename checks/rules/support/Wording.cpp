#include "checks/rules/support/Wording.h"

using ocltidy::ir::TypeKind;
using ocltidy::symbolic::Quantity;

namespace ocltidy::rules {

static constexpr size_t MaxSpelling = 60;

std::string amount(Quantity Q) {
  std::string Written = symbolic::spell(Q);
  std::optional<int64_t> Number = Q.constant();
  if (Number &&
      (Written == std::to_string(*Number) || Written.size() > MaxSpelling))
    return std::to_string(*Number);
  return Number ? say("'{0}' ({1})", Written, *Number) : "'" + Written + "'";
}

std::string bytes(uint64_t Count) {
  return say("{0} byte{1}", Count, Count == 1 ? "" : "s");
}

std::string bytes(Quantity Q) {
  return Q.constant() >= 0 ? bytes(*Q.constant()) : amount(Q) + " bytes";
}

std::string elements(Quantity Count, const ir::Type &Element) {
  return say("{0} element{1} of '{2}'", amount(Count), Count.is(1) ? "" : "s",
             Element.Name);
}

std::string nameOf(const eval::Object &Subject) {
  if (!Subject.Name.empty())
    return "'" + Subject.Name.str() + "'";
  switch (Subject.HandleKind) {
  case ir::HandleKind::None:
    return "the host memory";
  case ir::HandleKind::Memory:
    return "the memory object";
  case ir::HandleKind::Kernel:
    return "the kernel";
  case ir::HandleKind::Event:
    return "the event";
  default:
    return "the object";
  }
}

std::string nameOf(const trace::Event &Creation) {
  if (!Creation.Result->Name.empty())
    return nameOf(*Creation.Result);
  return Creation.Does == api::Operation::CreateImage ? "the image"
                                                      : "the buffer";
}

std::string parameterOf(const trace::Event &SetArg) {
  return say("parameter '{0}' of kernel '{1}'", SetArg.parameter()->Name,
             SetArg.Kernel->Name);
}

std::string sizeOfText(const ir::Type &Element, bool IsKernelType) {
  if (!IsKernelType)
    return Element.Name.empty() || Element.Name.contains('(')
               ? ""
               : say("sizeof({0})", Element.Name);
  const ir::Type &Scalar =
      Element.is(TypeKind::Vector) ? *Element.Element : Element;
  if (!Scalar.is(TypeKind::Integer) && !Scalar.is(TypeKind::Real))
    return "";
  static constexpr llvm::StringLiteral Integers[] = {"char", "short", "int",
                                                     "long"};
  static constexpr llvm::StringLiteral Reals[] = {"", "half", "float",
                                                  "double"};
  unsigned Width = std::min(llvm::Log2_64(Scalar.Size), 3U);
  bool IsReal = Scalar.is(TypeKind::Real);
  return say("sizeof(cl_{0}{1}{2})", IsReal || Scalar.Signed ? "" : "u",
             IsReal ? Reals[Width] : Integers[Width],
             &Scalar == &Element ? "" : std::to_string(Element.Count));
}

} // namespace ocltidy::rules
