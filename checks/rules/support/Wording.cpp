#include "checks/rules/support/Wording.h"

using ocltidy::symbolic::Quantity;

namespace ocltidy::rules {

/// Beyond this, a number reads better than the way in which it was computed.
static constexpr size_t MaxSpelling = 60;

std::string amount(Quantity Q) {
  std::string Written = symbolic::spell(Q);
  std::optional<int64_t> Number = Q.constant();
  bool IsSpellable = symbolic::isSpellable(Q);
  if (Number && (Written == std::to_string(*Number) ||
                 Written.size() > MaxSpelling || !IsSpellable))
    return std::to_string(*Number);
  if (!IsSpellable)
    return "a computed number";
  return Number ? say("'{0}' ({1})", Written, *Number) : "'" + Written + "'";
}

std::string bytes(uint64_t Count) {
  return say("{0} byte{1}", Count, Count == 1 ? "" : "s");
}

std::string bytes(Quantity Q) {
  if (Q.constant() >= 0)
    return bytes(*Q.constant());
  return amount(Q) + (symbolic::isSpellable(Q) ? " bytes" : " of bytes");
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
  case ir::HandleKind::Program:
    return "the program";
  case ir::HandleKind::Queue:
    return "the queue";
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

std::string commandOf(const trace::Event &Call) {
  return Call.Does == api::Operation::Launch && Call.Kernel &&
                 !Call.Kernel->Name.empty()
             ? say("kernel '{0}'", Call.Kernel->Name)
             : say("'{0}'", Call.Api->Name);
}

std::string parameterOf(const trace::Event &SetArg) {
  return say("parameter '{0}' of kernel '{1}'", SetArg.parameter()->Name,
             SetArg.Kernel->Name);
}

} // namespace ocltidy::rules
