// opencl-wrong-sizeof: sizeof of something other than the data's elements.

#include "checks/rules/Rule.h"

using ocltidy::symbolic::Symbol;

namespace ocltidy::rules {
namespace {

/// One operand in bytes that has a sizeof as its factor.
struct Sized {
  Context &Check;
  const Event &Call;
  Role Is;
  const Symbol &Factor;
  llvm::SmallVector<View> Views;

  const Operand &given() const { return Call[Is]; }
  Quantity rest() const {
    return divideExactly(given().quantity(), Factor.Self);
  }
  /// Where the factor is written, if that is known.
  const Site *written() const {
    const Site *At = given().V.SizeOf;
    return At && At->At->Subject &&
                   At->At->Subject->Name == Factor.Subject->Name
               ? At
               : nullptr;
  }
  std::string text() const {
    return written() ? written()->At->Text.str() : symbolic::spell(Factor.Self);
  }
  Violation &report(const ir::Type *Element,
                    const ViolationKind auto &Kind) const {
    return Check
        .report(Call, blame(given(), written() ? written()->In : nullptr), Kind)
        .arisesAt(Call, {}, Element);
  }
  /// The mistake, where \p Count elements were meant. Either may be null.
  Mistake meant(Quantity Count, const ir::Type *Element) const {
    return WrongNumber{&Call, Is,
                       Count && Element
                           ? Count * static_cast<int64_t>(Element->Size)
                           : Quantity()};
  }
};

struct SizeOfTwice {
  const Sized &S;
  Quantity Once;

  std::string message() const {
    return say("'{0}' is {1}, which multiplies by a size twice", S.given().Name,
               amount(S.given().quantity()));
  }
  Mistake mistake() const { return WrongNumber{&S.Call, S.Is, Once}; }
};

struct SizeOfReference {
  const Sized &S;
  const char *What;
  Quantity Count;
  const ir::Type *Element;

  std::string message() const {
    return say("'{0}' uses '{1}', the {2} of {3}, for the size of its data",
               S.given().Name, S.text(), bytes(S.Factor.Subject->Size), What);
  }
  Mistake mistake() const { return S.meant(Count, Element); }
};

struct SizeOfOtherType {
  const Sized &S;
  const ir::Type &Element;

  std::string message() const {
    return say("'{0}' uses '{1}' ({2}) for each '{3}', which takes {4}",
               S.given().Name, S.text(), bytes(S.Factor.Subject->Size),
               Element.Name, Element.Size);
  }
  Mistake mistake() const { return S.meant(S.rest(), &Element); }
};

struct SizeOfNumber {
  const Sized &S;
  const View &Data;

  std::string message() const {
    return say("'{0}' is '{1}', the {2} of that number, not its value",
               S.given().Name, S.text(), bytes(S.Factor.Subject->Size));
  }
  Mistake mistake() const { return S.meant(Data.Count, Data.Element); }
};

struct SizeOfCount {
  const Sized &S;
  const View &Data;

  std::string message() const {
    return say("'{0}' is '{1}', the {2} of the count itself, not of {3}",
               S.given().Name, S.text(), bytes(S.Factor.Subject->Size),
               elements(Data.Count, *Data.Element));
  }
  Mistake mistake() const { return S.meant(Data.Count, Data.Element); }
};

} // namespace

static bool isAddress(const ir::Type &Ty) {
  return Ty.isPointer() || Ty.is(TypeKind::Handle) || Ty.is(TypeKind::Wrapper);
}

/// Whether the size is just that of a declared array, or of one element for
/// each work-item of a launch: data may have an entry for each byte of others.
static bool isAllUsed(const Sized &S) {
  Quantity Size = S.given().quantity();
  auto IsArrayOfThatSize = [&](const View &Stated) {
    return Stated.Host && Stated.Host->In &&
           Stated.Host->In->Kind <= eval::Object::Global &&
           Size.sameValue(Stated.Host->Bytes);
  };
  const eval::Object *Buffer =
      S.Call.createsBuffer() ? S.Call.Result : S.Call[Role::Memory].V.object();
  auto IsCoveredByItems = [&](const Event &Launch) {
    Quantity Items = Launch.extent(Role::GlobalSize).Items[0].quantity();
    return Items && llvm::any_of(Launch.Arguments, [&](const Event *Set) {
             const ir::Type *Element = Set && Set->parameter()
                                           ? Set->parameter()->Ty->Element
                                           : nullptr;
             return Element && Buffer && Set->Pointee.V.object() == Buffer &&
                    Size.sameValue(Items * static_cast<int64_t>(Element->Size));
           });
  };
  return llvm::any_of(S.Views, IsArrayOfThatSize) ||
         llvm::any_of(S.Check.calls(), IsCoveredByItems);
}

static bool checkTwice(const Sized &S) {
  Quantity Rest = S.rest();
  const Symbol *Second = sizeOfFactor(Rest);
  if (!Second || Second->Self.is(1) || S.Factor.Self.is(1))
    return false;
  if (isAllUsed(S))
    return true;
  Quantity Once = Second->Self.constant() > S.Factor.Self.constant()
                      ? Rest
                      : divideExactly(S.given().quantity(), Second->Self);
  proposeWithoutFactor(
      S.report(S.Call.Host.Element, SizeOfTwice{S, Once}),
      std::min(*Second->Self.constant(), *S.Factor.Self.constant()));
  return true;
}

/// A pointer's or a container's own size says nothing about its data.
static bool checkNotData(const Sized &S) {
  const ir::Type &Subject = *S.Factor.Subject;
  if (!isAddress(Subject) && !Subject.ownsStorage())
    return false;
  const Site *Written = S.written();
  bool OfVariable = Written && Written->At->has(ir::OfVariable);
  const View *Data = S.Views.empty() ? nullptr : &S.Views.front();
  if (isAddress(Subject)) {
    bool MayHoldAddresses = llvm::any_of(S.Views, [&](const View &Stated) {
      return isAddress(*Stated.Element) ||
             (!OfVariable && Stated.Element->is(TypeKind::Integer) &&
              Stated.Element->Size == Subject.Size &&
              (Subject.isPointer() || S.Call.Does == Operation::Query));
    });
    MayHoldAddresses |= S.Check.Seen.HoldsAddresses.contains(S.Call.Result) ||
                        S.Check.Seen.HoldsAddresses.contains(S.Call.Host.In);
    if (MayHoldAddresses || (!Data && (!OfVariable || !Subject.isPointer())))
      return true;
  }
  const char *What = Subject.ownsStorage() ? "a container object"
                     : Written && Written->At->has(ir::OfArrayParameter)
                         ? "an array parameter, which is a pointer"
                     : Subject.isPointer() ? "a pointer"
                                           : "a handle";
  const ir::Type *Element = Data ? Data->Element : Subject.Element;
  bool IsWhole = S.rest().is(1);
  Quantity Count = !IsWhole ? S.rest() : Data ? Data->Count : Quantity();
  Violation &Found =
      S.report(Element, SizeOfReference{S, What, Count, Element});
  if (Data)
    Data->cite(Found);
  if (Data && !IsWhole)
    proposeSizeOf(Found, Written, *Element, Data->From == View::Kernel);
  return true;
}

static Violation &reportType(const Sized &S, const ir::Type &Element,
                             bool IsKernelType) {
  return proposeSizeOf(S.report(&Element, SizeOfOtherType{S, Element}),
                       S.written(), Element, IsKernelType);
}

/// The count bounds a loop over the same memory, in elements of another size.
static void checkAgainstLoops(const Sized &S) {
  for (const trace::ElementUse &Use : S.Check.Data.elementUses(S.rest()))
    for (const View &Stated : S.Views)
      if (!Use.IsSubscript && Stated.From == View::OwnHost &&
          Stated.Host->In == Use.Of &&
          Stated.Element->Size == Use.Element->Size &&
          Use.Element->Size > S.Factor.Subject->Size)
        reportType(S, *Stated.Element, false)
            .note(*Use.At,
                  say("a loop up to {0} indexes elements of '{1}' here",
                      amount(S.rest()), Use.Element->Name));
}

/// The number of elements in \p Stated, or else the number that its call moves.
static Quantity countOf(const View &Stated) {
  Quantity Moved = (*Stated.Call)[Role::Size].quantity();
  if (Stated.Count || Stated.From != View::OtherHost || !sizeOfFactor(Moved))
    return Stated.Count;
  return divideExactly(Moved, sizeOfFactor(Moved)->Self);
}

static bool checkOfNumber(const Sized &S) {
  const View *Data = S.Views.empty() ? nullptr : &S.Views.front();
  if (!S.written() || !S.written()->At->has(ir::OfNumber) || !S.rest().is(1) ||
      !Data || Data->Count.is(1))
    return false;
  Data->cite(S.report(Data->Element, SizeOfNumber{S, *Data}));
  return true;
}

static void checkAgainstData(const Sized &S) {
  if (checkOfNumber(S))
    return;
  uint64_t Given = S.Factor.Subject->Size;
  for (View Stated : S.Views) {
    Stated.Count = countOf(Stated);
    if (!Stated.Count)
      continue;
    if (S.rest().is(1) && !Stated.Count.is(1) &&
        S.text() == "sizeof(" + symbolic::spell(Stated.Count) + ")") {
      Stated.cite(S.report(Stated.Element, SizeOfCount{S, Stated}));
      return;
    }
    // Part of one variable, and room to spare, change no result.
    bool Harmless = Stated.From == View::OwnHost
                        ? Stated.Count.is(1) && Given < Stated.Element->Size
                        : Given > Stated.Element->Size;
    bool Applies =
        Stated.From == View::OwnHost || (Harmless && S.Call.createsBuffer());
    if (!Applies || Stated.Element->Size == Given ||
        (Harmless && !S.Check.Config.Pedantic) ||
        (Stated.Element->Size == 1 && Given < Stated.Element->Size) ||
        !S.Factor.Subject->Size || S.Factor.Subject->is(TypeKind::Array))
      continue;
    auto Same = [&](const Scenario &Here) {
      return Here(S.rest()).sameValue(Here(Stated.Count));
    };
    if (findScenario(Scenario(S.Call.Reached), {S.rest(), Stated.Count},
                     Same)) {
      Stated.cite(reportType(S, *Stated.Element, false));
      return;
    }
  }
  checkAgainstLoops(S);
}

static std::optional<Sized> sized(Context &Check, const Event &Call, Role Is) {
  const Symbol *Factor = sizeOfFactor(Call[Is].quantity());
  if (!Factor || !Factor->Subject)
    return std::nullopt;
  return Sized{Check, Call, Is, *Factor, Check.Data.views(Call)};
}

void checkWrongSizeof(Context &Check) {
  for (const Event &Call : Check.calls())
    for (Role Is : {Role::Size, Role::Offset, Role::Offset2}) {
      // A query into containers is wrong whatever its size.
      if (Call.Does == Operation::Query && Call.Host.Element &&
          Call.Host.Element->ownsStorage())
        continue;
      // A query's string is data too, but its other results are variables.
      bool QueriesData = Call.Does == Operation::Query &&
                         !Call.Host.VariableBytes && Call.Host.Element;
      std::optional<Sized> S = sizesData(Call) || QueriesData
                                   ? sized(Check, Call, Is)
                                   : std::nullopt;
      if (S && !checkTwice(*S) && !checkNotData(*S) && Is == Role::Size &&
          !QueriesData)
        checkAgainstData(*S);
    }
  for (const Shortfall &Short : Check.Shortfalls) {
    std::optional<Sized> S =
        Short.Sized && Short.Of != Shortfall::Image && Short.Element
            ? sized(Check, *Short.Sized, Role::Size)
            : std::nullopt;
    if (S && S->Factor.Subject->Size < Short.Element->Size &&
        !Short.neededElements().is(1) &&
        Short.Here(S->rest()).sameValue(Short.neededElements()))
      Short.cite(reportType(*S, *Short.Element, Short.Touch != nullptr)
                     .explainedBy(Short.Argument));
  }
}

} // namespace ocltidy::rules
