// Holds each argument against the rows of spec/Requirements.h.

#include "spec/Requirements.h"
#include "checks/rules/arguments/Parts.h"

using llvm::StringRef;
using ocltidy::spec::Demand;

namespace ocltidy::rules {
namespace {

/// One row, for one parameter of one call.
class Judge {
public:
  Judge(Context &Check, const Event &Call, const spec::Requirement &Row,
        StringRef Parameter)
      : Check(Check), Call(Call), Row(Row), Parameter(Parameter),
        Given(operandNamed(Call, Parameter)) {
    for (const auto &[Role, Operand] : Call.Operands)
      if (&Operand == &Given)
        Is = Role;
  }

  void run();

private:
  void checkNumber(const Operand &Number, unsigned Item);
  void checkNull();
  void checkCount();
  bool isAlways(llvm::function_ref<bool(const Event &)> Test) const;
  /// \p Right is a value that the call would take.
  Violation &refuseNumber(const Operand &Number, unsigned Item,
                          const std::string &Why, int64_t Right);

  Context &Check;
  const Event &Call;
  const spec::Requirement &Row;
  StringRef Parameter;
  const Operand &Given;
  Role Is = Role::None;
};

using Rows = llvm::SmallVector<std::pair<const spec::Requirement *, StringRef>>;

} // namespace

/// Whether each time that the trace makes this call, it passes \p Test.
bool Judge::isAlways(llvm::function_ref<bool(const Event &)> Test) const {
  return llvm::all_of(Check.calls(), [&](const Event &Other) {
    return Other.Call->At != Call.Call->At || Test(Other);
  });
}

Violation &Judge::refuseNumber(const Operand &Number, unsigned Item,
                               const std::string &Why, int64_t Right) {
  Mistake What = RefusedValue{Parameter, *Number.constant()};
  if (Is != Role::None)
    What = WrongNumber{.Call = &Call,
                       .Is = Is,
                       .Right = Call.Reached.algebra().number(Right),
                       .Item = Item,
                       .IsRefused = true};
  return refuse(
      Check, Call, Number,
      {say("'{0}' is {1}, {2}", Number.Name, amount(Number.quantity()), Why),
       Row.Error, What});
}

void Judge::checkNumber(const Operand &Number, unsigned Item) {
  if (!Number.constant())
    return;
  const int64_t Value = *Number.constant();
  switch (Row.Must) {
  case Demand::NotZeroBefore21: {
    const Extent &Range = Call.extent(Is);
    // A later version takes it, but no range is meant to be empty in just one
    // dimension whenever it is used.
    bool IsLopsided = Item > 0 && Range.Items[0].constant() > 0;
    if (Value == 0 && (Call.Call->In->Home->TargetsBefore21 ||
                       (IsLopsided && Number.quantity().isLiteral())))
      refuseNumber(Number, Item,
                   "which does nothing, or fails before OpenCL 2.1", 1);
    return;
  }
  case Demand::NotZero:
    if (Value == 0)
      refuseNumber(Number, Item, "but must be at least 1", 1);
    return;
  case Demand::Zero:
    if (Value != 0)
      refuseNumber(Number, Item, "but must be 0", 0);
    return;
  case Demand::OneToThree:
    if (Value < 1 || Value > 3)
      refuseNumber(Number, Item, "but must be 1, 2 or 3", 1);
    return;
  case Demand::PatternSize:
    if (!llvm::isPowerOf2_64(Value) || Value > 128)
      refuse(Check, Call, Number,
             {say("the pattern has {0}, but must have a power of two up to 128",
                  bytes(Value)),
              Row.Error,
              WrongNumber{.Call = &Call,
                          .Is = Is,
                          .Right = Call.Reached.algebra().number(1),
                          .IsRefused = true}});
    return;
  case Demand::Alignment:
    if (Value != 0 && !llvm::isPowerOf2_64(Value))
      refuseNumber(Number, Item, "but must be a power of two", 0);
    return;
  case Demand::MultipleOf:
    if (int64_t Unit = operandNamed(Call, Row.Other).constant().value_or(0);
        Unit > 0 && Value % Unit != 0)
      refuseNumber(
          Number, Item,
          say("but must be a multiple of the pattern's {0}", bytes(Unit)),
          Value / Unit * Unit);
    return;
  case Demand::MapFlags:
    if ((Value & api::MapInvalidate) &&
        (Value & (api::MapRead | api::MapWrite)))
      refuseNumber(Number, Item,
                   "but CL_MAP_WRITE_INVALIDATE_REGION goes with no other flag",
                   Value & ~api::MapInvalidate);
    return;
  default:
    return;
  }
}

void Judge::checkNull() {
  // Clean-up code often releases whatever may have been made so far.
  if (Call.Does == Operation::Release &&
      !isAlways([&](const Event &Other) { return Other[Is].V.isNull(); }))
    return;
  // The bindings take a pattern by value.
  if (Is == Role::Pattern && Call.Api->Binding)
    return;
  // A container with no elements has no data either.
  if (Is == Role::Host && Call[Role::Size].V.isNull())
    return;
  refuse(Check, Call, Given,
         {say("'{0}' is null", Given.Name == "this" ? Parameter : Given.Name),
          Row.Error, RefusedValue{Parameter}});
}

void Judge::checkCount() {
  const Operand &List = operandNamed(Call, Row.Other);
  Quantity Count = Given.quantity();
  if (!Count || !List)
    return;
  if (Row.Must == Demand::ZeroWithoutArray) {
    bool HasList = List.V.object() && List.V.Target->Kind != Object::Foreign &&
                   List.V.Target->Kind != Object::Storage;
    if (Count.is(0) ? HasList : List.V.isNull() && Count.constant())
      refuse(Check, Call, Given,
             {say("'{0}' is {1}, but '{2}' is {3}", Given.Name, amount(Count),
                  List.Name, HasList ? "not null" : "null"),
              Row.Error,
              RefusedValue{HasList ? Parameter : StringRef(Row.Other)}});
    return;
  }
  // An array may have been made large enough for any machine, but not one
  // variable.
  const symbolic::Symbol *Open = Count.asSymbol();
  bool IsAnswer = Open && Open->Kind == symbolic::Symbol::Input &&
                  Open->From == symbolic::Provenance::World &&
                  List.Entries == 1;
  if (!List.Entries || (!IsAnswer && !(Count.constant() > List.Entries)))
    return;
  refuse(Check, Call, Given,
         {say(IsAnswer ? "'{0}' is {1}, which depends on the machine, but "
                         "'{2}' has room for only {3}"
                       : "'{0}' is {1}, but '{2}' has room for only {3}",
              Given.Name, amount(Count), List.Name, List.Entries),
          Row.Error,
          Unreplayable{"what lies past the array depends on the machine"}})
      .note(List.V.Target->Declared,
            say("{0} is declared here", nameOf(*List.V.Target)))
      .arisesIn(Scenario(Call.Reached)
                    .claiming(Count.algebra().compare(
                        ir::Op::Greater, Count,
                        Count.algebra().number(List.Entries))));
}

void Judge::run() {
  if (!Given)
    return;
  if (Given.V.is(Value::Uninitialized)) {
    refuse(Check, Call, Given,
           {say("'{0}' is never set", Given.Name), Row.Error,
            Row.Must == Demand::NotNull
                ? Mistake(RefusedValue{Parameter})
                : Unreplayable{"what an unset variable holds is not known"}});
    return;
  }
  if (Row.Must == Demand::NotNull)
    return Given.V.isNull() ? checkNull() : void();
  if (Row.Must == Demand::WithinArray || Row.Must == Demand::ZeroWithoutArray)
    return checkCount();
  const Extent &Array = Call.extent(Is);
  if (!Array.Whole)
    return checkNumber(Given, 0);
  if (Row.Must == Demand::ThreeEntries) {
    if (Array.Length && Array.Length < 3 &&
        static_cast<int64_t>(Array.Element->Size) == Call.PointerSize)
      refuse(Check, Call, Given,
             {say("'{0}' has {1} number{2}, but the call reads 3", Given.Name,
                  Array.Length, Array.Length == 1 ? "" : "s"),
              Row.Error, UnsetItem{Is, Array.Length}});
    return;
  }
  int64_t Used = Call.Does == Operation::Launch
                     ? Call[Role::WorkDim].constant().value_or(0)
                     : 3;
  for (unsigned Item = 0; Item < Used && Item < 3; ++Item) {
    const Operand &Number = Array.Items[Item];
    if (Number.V.is(Value::Uninitialized))
      refuse(Check, Call, Number,
             {say("'{0}' is never set", Number.Name), Row.Error,
              UnsetItem{Is, Item}});
    else
      checkNumber(Number, Item);
  }
}

static Rows findRows(const api::Function &C) {
  Rows Found;
  for (const spec::Requirement &Row : spec::Requirements)
    if (spec::appliesTo(Row, C.Name))
      spec::forEachWord(Row.Parameters, [&](StringRef Name) {
        if (C.Does == Operation::CreateImage ||
            llvm::any_of(C.Params, [&](const api::Parameter &Param) {
              return Param.Name == Name;
            }))
          Found.emplace_back(&Row, Name);
      });
  return Found;
}

void checkRequirements(Context &Check, const Event &Call) {
  // A value that only one of several paths gives is often tested out of sight.
  if (restsOnGuess(Call.Reached))
    return;
  thread_local llvm::StringMap<Rows> ByFunction;
  auto [Slot, New] = ByFunction.try_emplace(Call.Api->Name);
  if (New)
    Slot->second = findRows(*api::findFunction(Call.Api->Name));
  for (auto [Row, Parameter] : Slot->second)
    Judge(Check, Call, *Row, Parameter).run();
}

} // namespace ocltidy::rules
