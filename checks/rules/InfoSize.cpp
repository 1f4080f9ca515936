// opencl-info-size: a query's destination or size does not fit its type.

#include "checks/api/InfoQueries.h"
#include "checks/rules/Rule.h"

namespace ocltidy::rules {

static void checkQuery(Context &Check, const Event &Call,
                       const api::InfoQuery &Query) {
  const Operand &Size = Call[Role::Size];
  const HostData &Into = Call.Host;
  int64_t Width = Query.Size ? Query.Size : 8;
  bool IsScalarQuery = Query.Shape == api::InfoShape::Scalar;
  std::string Yields =
      say("'{0}' yields {1}'{2}' of {3}", Query.Name,
          IsScalarQuery ? "" : "an array of ", Query.Type, bytes(Width));
  auto Report = [&](const Operand &Wrong, const std::string &Message) {
    Check.report(Call, blame(Wrong), Message)
        .note(Into.Declared, say("'{0}' is declared here", Into.Name))
        .explainedBy(&Call)
        .cure(Remedy::MatchQuery);
  };

  Quantity Room = Into.VariableBytes && Size.quantity()
                      ? Size.quantity().algebra().number(
                            static_cast<int64_t>(Into.VariableBytes))
                      : Into.Bytes;
  if (symbolic::findExcess(Call.Reached, Size.quantity(), Room))
    return Report(Size, say("'{0}' is {1}, but '{2}' has only {3}", Size.Name,
                            bytes(Size.quantity()), Into.Name,
                            amount(Room.folded())));
  if (Query.Shape == api::InfoShape::String)
    return;
  if (std::optional<int64_t> Given = Size.constant();
      Given && *Given < Width * Query.MinCount)
    return Report(Size, say("{0}, but '{1}' leaves room for only {2}", Yields,
                            Size.Name, bytes(*Given)));

  const ir::Type *Element = Into.Element;
  // Bytes can take any result, but a list of pointers is read first.
  if (!Element || !isScalar(*Element) ||
      (Element->Size == 1 && !Query.Type.ends_with("*")) ||
      static_cast<int64_t>(Element->Size) == Width)
    return;
  if (!IsScalarQuery)
    return Report(Call[Role::Host],
                  say("{0}, but '{1}' holds '{2}' of {3}", Yields, Into.Name,
                      Element->Name, Element->Size));
  // A wider variable is right by luck if its upper bytes are already zero.
  const Value &Before = Call.Pointee.V;
  bool Stale = Before.is(Value::Uninitialized) ||
               Before.quantity().constant().value_or(0) < 0;
  if (static_cast<int64_t>(Element->Size) > Width &&
      (Stale || Check.Config.Pedantic))
    Report(Call[Role::Host],
           say("{0}, so the other {1} of '{2}' keep their old contents", Yields,
               bytes(Element->Size - Width), Into.Name));
}

void checkInfoSize(Context &Check) {
  for (const Event &Call : Check.calls()) {
    std::optional<int64_t> Name = Call[Role::QueryName].constant();
    // A null destination only asks for the size.
    if (!Name || !Call[Role::Host].V.is(Value::Pointer) ||
        !symbolic::isCredible(Call.Reached))
      continue;
    if (const api::InfoQuery *Query = api::findInfoQuery(Call.Api->Name, *Name))
      checkQuery(Check, Call, *Query);
  }
}

} // namespace ocltidy::rules
