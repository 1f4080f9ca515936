#include "checks/report/Footprint.h"
#include "checks/rules/support/Wording.h"
#include "checks/symbolic/Model.h"

using ocltidy::rules::Shortfall;
using ocltidy::symbolic::Quantity;
using ocltidy::trace::Event;
using ocltidy::trace::Operation;
using ocltidy::trace::Role;

namespace ocltidy::report {
namespace {

/// A footprint before its numbers are chosen. A null quantity is 0.
struct Sketch {
  std::string Memory;
  Quantity Size, Begin, End, MeantBegin, MeantEnd;
};

} // namespace

static Footprint evaluate(const Sketch &Drawn, const symbolic::Scenario &Here) {
  const Quantity Wanted[] = {Drawn.Size, Drawn.Begin, Drawn.End,
                             Drawn.MeantBegin, Drawn.MeantEnd};
  const symbolic::Model Values(Here, Wanted, Here.goal());
  Footprint Result{Drawn.Memory};
  uint64_t *const Numbers[] = {&Result.Size, &Result.Touched.Begin,
                               &Result.Touched.End, &Result.Meant.Begin,
                               &Result.Meant.End};
  for (auto [Given, Number] : llvm::zip_equal(Wanted, Numbers)) {
    const int64_t Value = Given ? Values.evaluate(Given).value_or(-1) : 0;
    if (Value < 0)
      return {};
    *Number = Value;
    Result.IsExample |= Given && !Here(Given).constant();
  }
  const bool IsSound = Values.isSatisfied() &&
                       Result.Touched.Begin < Result.Touched.End &&
                       Result.Meant.Begin <= Result.Meant.End;
  return IsSound ? Result : Footprint();
}

static Sketch sketch(const Shortfall &Short) {
  const Event &Use = *Short.Use;
  Sketch Drawn{.Size = Short.Have, .End = Short.Need};
  switch (Short.Of) {
  case Shortfall::Host:
    Drawn.Memory = "'" + Short.Data->Name + "'";
    break;
  case Shortfall::Local:
    Drawn.Memory = rules::parameterOf(*Short.Sized);
    break;
  case Shortfall::Mapping:
    Drawn.Memory = "the mapping";
    break;
  default:
    Drawn.Memory = rules::nameOf(*Short.Sized);
    if (const Quantity Length = Use[Role::Size].quantity())
      Drawn.Begin = Short.Need - Length;
  }
  return Drawn;
}

/// For a transfer or a sub-buffer with the wrong offset or size.
static std::optional<Sketch> sketch(const rules::WrongNumber &Wrong) {
  const Event &Call = *Wrong.Call;
  const bool IsSecond = Wrong.Is == Role::Offset2 || !Call[Role::Memory];
  const Event *Buffer = Call[IsSecond ? Role::Memory2 : Role::Memory].Made;
  const Quantity Offset =
                     Call[IsSecond ? Role::Offset2 : Role::Offset].quantity(),
                 Length = Call[Role::Size].quantity();
  if (!Buffer || !(*Buffer)[Role::Size].quantity() || !Offset || !Length ||
      !llvm::is_contained({Role::Size, Role::Offset, Role::Offset2}, Wrong.Is))
    return std::nullopt;
  Sketch Drawn{rules::nameOf(*Buffer), (*Buffer)[Role::Size].quantity(), Offset,
               Offset + Length};
  if (Wrong.Right) {
    Drawn.MeantBegin = Wrong.Is == Role::Size ? Offset : Wrong.Right;
    Drawn.MeantEnd =
        Drawn.MeantBegin + (Wrong.Is == Role::Size ? Wrong.Right : Length);
  }
  return Drawn;
}

Footprint footprintOf(const rules::Violation &Found,
                      llvm::ArrayRef<Shortfall> Shortfalls) {
  const auto *Wrong = std::get_if<rules::WrongNumber>(&Found.What);
  if (!Wrong || !Wrong->Call || !Found.Effect.Here)
    return {};
  const Event &Call = *Wrong->Call;
  const auto IsItsOwn = [&](const Shortfall &Short) {
    return Short.Of != Shortfall::Image && Short.Use == Found.Effect.At &&
           (Short.Use == &Call || Short.Sized == &Call) &&
           (!Found.Effect.Touch || Short.Touch == Found.Effect.Touch);
  };
  const auto *Short = llvm::find_if(Shortfalls, IsItsOwn);
  // A buffer that is too small shows best in what goes past its end.
  if (Short == Shortfalls.end() && Call.Does == Operation::CreateBuffer)
    Short = llvm::find_if(Shortfalls, [&](const Shortfall &Other) {
      return Other.Sized == &Call;
    });
  if (Short != Shortfalls.end())
    return evaluate(sketch(*Short), Short->Here);
  if (const std::optional<Sketch> Drawn = sketch(*Wrong))
    return evaluate(*Drawn, *Found.Effect.Here);
  if (const Quantity Size = Call[Role::Size].quantity();
      Call.Does == Operation::CreateBuffer && Wrong->Is == Role::Size && Size &&
      Wrong->Right)
    return evaluate({.Memory = rules::nameOf(Call),
                     .Size = Size,
                     .End = Size,
                     .MeantEnd = Wrong->Right},
                    *Found.Effect.Here);
  return {};
}

} // namespace ocltidy::report
