// opencl-info-size: a query's destination or size does not fit its type.

#include "checks/api/InfoQueries.h"
#include "checks/rules/Rule.h"

namespace ocltidy::rules {

namespace {

/// A query, and the destination that the program gives it.
struct Asked {
  const Event &Call;
  const api::InfoQuery &Query;

  int64_t width() const { return Query.Size ? Query.Size : Call.PointerSize; }
  bool isScalar() const { return Query.Shape == api::InfoShape::Scalar; }
  std::string yields() const {
    return say("'{0}' yields {1}'{2}' of {3}", Query.Name,
               isScalar() ? "" : "an array of ", Query.Type, bytes(width()));
  }
  Mistake mistake() const { return MismatchedQuery{}; }
};

struct SizePastDestination : Asked {
  Quantity Room;

  std::string message() const {
    const Operand &Size = Call[Role::Size];
    return say("'{0}' is {1}, but '{2}' has only {3}", Size.Name,
               bytes(Size.quantity()), Call.Host.Name, amount(Room.folded()));
  }
};

struct UnboundedAnswer : Asked {
  Quantity Room;
  std::string message() const {
    return say("'{0}' is the length of the answer, which may be more than the "
               "{1} of '{2}'",
               Call[Role::Size].Name, bytes(Room), Call.Host.Name);
  }
};

struct SizeBelowAnswer : Asked {
  std::string message() const {
    const Operand &Size = Call[Role::Size];
    return say("{0}, but '{1}' leaves room for only {2}", yields(), Size.Name,
               bytes(*Size.constant()));
  }
};

struct WrongElement : Asked {
  std::string message() const {
    return say("{0}, but '{1}' holds '{2}' of {3}", yields(), Call.Host.Name,
               Call.Host.Element->Name, Call.Host.Element->Size);
  }
};

struct StaleUpperBytes : Asked {
  std::string message() const {
    return say("{0}, so the other {1} of '{2}' keep their old contents",
               yields(), bytes(Call.Host.Element->Size - width()),
               Call.Host.Name);
  }
};

} // namespace

static void checkQuery(Context &Check, const Asked &Question) {
  const auto &[Call, Query] = Question;
  const Operand &Size = Call[Role::Size];
  const HostData &Into = Call.Host;
  int64_t Width = Question.width();
  auto Report = [&](const Operand &Wrong, const auto &Kind) -> Violation & {
    return Check.report(Call, blame(Wrong), Kind)
        .note(Into.Declared, say("'{0}' is declared here", Into.Name))
        .explainedBy(&Call);
  };

  Quantity Room = Into.VariableBytes && Size.quantity()
                      ? Size.quantity().algebra().number(
                            static_cast<int64_t>(Into.VariableBytes))
                      : Into.Bytes;
  if (std::optional<Scenario> Here =
          symbolic::findExcess(Call.Reached, Size.quantity(), Room);
      Here && !Into.staysInRun(Size.quantity())) {
    return proposeOwnSize(
        Report(Size, SizePastDestination{Question, Room}).arisesIn(*Here), Call,
        Width);
  }
  if (Query.Shape == api::InfoShape::String) {
    auto Measures = [&](const Event &Earlier) {
      return Earlier.Number < Call.Number &&
             Earlier.AnswerSize.sameValue(Size.quantity());
    };
    if (Room.constant() && llvm::any_of(Check.calls(), Measures))
      Report(Size, UnboundedAnswer{Question, Room})
          .arisesIn(Scenario(Call.Reached)
                        .claiming(Room.algebra().compare(
                            ir::Op::Greater, Size.quantity(), Room)));
    return;
  }
  if (std::optional<int64_t> Given = Size.constant();
      Given && *Given < Width * Query.MinCount)
    return proposeOwnSize(Report(Size, SizeBelowAnswer{Question}), Call, Width);

  const ir::Type *Element = Into.Element;
  if (Element && Element->ownsStorage() && Query.Type.ends_with("*") &&
      !Call.Api->Binding) {
    Report(Call[Role::Host], WrongElement{Question});
    return;
  }
  // Bytes can take any result, but a list of pointers is read first.
  if (!Element || !isScalar(*Element) || Call[Role::Host].V.isInUnion() ||
      (Element->Size == 1 && !Query.Type.ends_with("*")) ||
      static_cast<int64_t>(Element->Size) == Width)
    return;
  if (!Question.isScalar()) {
    Report(Call[Role::Host], WrongElement{Question});
    return;
  }
  // A wider variable is right by luck if its upper bytes are already zero.
  const Value &Before = Call.Pointee.V;
  bool Stale = Before.is(Value::Uninitialized) ||
               Before.quantity().constant().value_or(0) < 0;
  if (static_cast<int64_t>(Element->Size) > Width &&
      (Stale || Check.Config.Pedantic))
    Report(Call[Role::Host], StaleUpperBytes{Question});
}

void checkInfoSize(Context &Check) {
  for (const Event &Call : Check.calls()) {
    std::optional<int64_t> Name = Call[Role::QueryName].constant();
    // A null destination only asks for the size.
    if (!Name || !Call[Role::Host].V.is(Value::Pointer))
      continue;
    if (const api::InfoQuery *Query = api::findInfoQuery(Call.Api->Name, *Name))
      checkQuery(Check, {Call, *Query});
  }
}

} // namespace ocltidy::rules
