// opencl-byte-offset: elements where an offset, origin or pitch counts bytes.

#include "checks/rules/Rule.h"

using ocltidy::symbolic::Symbol;

namespace ocltidy::rules {
namespace {

/// An operand in bytes, with what the program says about its data.
struct Suspect {
  Context &Check;
  const Event &Call;
  Role Is;
  const Operand &Given;
  llvm::SmallVector<View> Views;

  Quantity inBytes(const ir::Type &Element) const {
    return Given.quantity() * static_cast<int64_t>(Element.Size);
  }
  Violation &report(const View &Stated, const Frame *Evidence,
                    const ViolationKind auto &Kind) const {
    Violation &Found =
        Check.report(Call, Check.Data.blameCount(Call, Given, Evidence), Kind)
            .arisesAt(Call, {}, Stated.Element);
    return proposeFactor(Found, Given, *Stated.Element,
                         Stated.From == View::Kernel);
  }
};

struct ElementsAsBytes {
  const Suspect &S;
  const ir::Type &Element;

  std::string message() const {
    return say(
        "'{0}' counts bytes, but {1} counts elements of '{2}', which take {3}",
        S.Given.Name, amount(S.Given.quantity()), Element.Name,
        bytes(S.inBytes(Element)));
  }
  Mistake mistake() const {
    return WrongNumber{&S.Call, S.Is, S.inBytes(Element)};
  }
};

struct InsideElement {
  const Suspect &S;
  const ir::Type &Element;
  Quantity Offset;

  std::string message() const {
    return say("'{0}' counts bytes, so {1} points inside a {2}-byte '{3}'",
               S.Given.Name, amount(Offset), Element.Size, Element.Name);
  }
  Mistake mistake() const {
    return WrongNumber{.Call = &S.Call,
                       .Is = S.Is,
                       .Right = S.inBytes(Element),
                       .SplitsElement = true};
  }
};

struct InsidePattern {
  const Event &Fill;
  int64_t Pattern;

  std::string message() const {
    const Operand &Offset = Fill[Role::Offset];
    return say("'{0}' counts bytes, so {1} points inside a pattern of {2}",
               Offset.Name, amount(Offset.quantity()), bytes(Pattern));
  }
  Mistake mistake() const {
    return WrongNumber{.Call = &Fill,
                       .Is = Role::Offset,
                       .Right = Fill[Role::Offset].quantity() * Pattern,
                       .SplitsElement = true};
  }
};

struct PixelsAsPitch {
  const Suspect &S;
  Quantity Row;

  std::string message() const {
    return say("'{0}' counts bytes, but {1} counts pixels, which take {2}",
               S.Given.Name, amount(S.Given.quantity()), bytes(Row));
  }
  Mistake mistake() const { return WrongNumber{&S.Call, S.Is, Row}; }
};

} // namespace

static Violation &reportCount(const Suspect &S, const View &Stated,
                              const Frame *Evidence) {
  return S.report(Stated, Evidence, ElementsAsBytes{S, *Stated.Element});
}

/// Whether \p Q is \p Count, or a multiple of it that no size went into.
static bool isStepsOf(Quantity Q, Quantity Count, uint64_t Size) {
  Quantity Steps =
      Count && !Count.isLiteral() ? divideExactly(Q, Count) : Quantity();
  if (!Steps)
    return false;
  bool OnlyCounters =
      llvm::all_of(Steps.folded().terms(), [](const symbolic::Term &T) {
        return llvm::all_of(T.Factors, [](const Symbol *S) {
          return S->Kind == Symbol::Ranged;
        });
      });
  return OnlyCounters &&
         symbolic::residue(Steps, static_cast<int64_t>(Size)) != 0;
}

/// The same value indexes an array of the same data, or bounds a loop over one.
static bool checkAgainstUses(const Suspect &S, const View &Stated) {
  llvm::ArrayRef<trace::ElementUse> Uses =
      S.Check.Data.elementUses(S.Given.quantity());
  if (llvm::any_of(Uses,
                   [](const auto &Use) { return Use.Element->Size <= 1; }))
    return false;
  for (const trace::ElementUse &Use : Uses) {
    bool SameData = llvm::any_of(S.Views, [&](const View &Other) {
      return Other.Host && Other.Host->In == Use.Of;
    });
    bool SameType =
        Use.IsSubscript && Use.Element->Kind == Stated.Element->Kind;
    if ((!SameData && !SameType) || Use.Element->Size != Stated.Element->Size)
      continue;
    reportCount(S, Stated, Use.At->In)
        .note(*Use.At,
              say("{0} {1} elements of '{2}' here", amount(S.Given.quantity()),
                  Use.IsSubscript ? "indexes" : "bounds a loop over",
                  Use.Element->Name));
    return true;
  }
  return false;
}

static void checkOffset(const Suspect &S) {
  Quantity Offset = S.Given.quantity();
  // With nothing else to go by, the size's own sizeof tells the type.
  const Symbol *Unit = sizeOfFactor(S.Call[Role::Size].quantity());
  View BySize{View::Creation, Unit ? Unit->Subject : nullptr, {}, &S.Call};
  if (S.Views.empty() && BySize.Element && BySize.Element->Size > 1 &&
      lacksSizeOf(Offset))
    checkAgainstUses(S, BySize);
  const View *Stated = commonElement(S.Views);
  if (!Stated || !lacksSizeOf(Offset) ||
      hasLiteralFactor(Offset, Stated->Element->Size) ||
      checkAgainstUses(S, *Stated))
    return;
  const ir::Type &Element = *Stated->Element;
  const View *Counted = llvm::find_if(S.Views, [](const View &V) {
    return V.Count && V.From != View::OwnHost;
  });
  if (Counted == S.Views.end())
    Counted = Stated;

  auto Alignment = static_cast<int64_t>(
      Element.is(TypeKind::Vector) ? Element.Element->Size : Element.Size);
  auto Splits = [&](const Scenario &Here) {
    return symbolic::residue(Here(Offset), Alignment) > 0;
  };
  Quantity Size =
      S.Call[Role::Size] ? S.Call[Role::Size].quantity() : rowBytes(S.Call);
  const Symbol *Factor = sizeOfFactor(Size);
  // An offset into a record may pick some of its members.
  bool MovesElements =
      Size && symbolic::residue(Size, Alignment) == 0 &&
      (!Element.is(TypeKind::Record) || (Factor && Factor->Self.is(Alignment)));
  if (std::optional<Scenario> Here =
          findScenario(Scenario(S.Call.Reached), Offset, Splits);
      Here && MovesElements) {
    Counted->cite(S.report(*Stated, Stated->frame(),
                           InsideElement{S, Element, (*Here)(Offset)})
                      .arisesIn(*Here));
    return;
  }

  // The size turns a count into bytes, and the offset is steps of that count.
  if (Factor && Factor->Self.is(static_cast<int64_t>(Element.Size)) &&
      isStepsOf(Offset, divideExactly(Size, Factor->Self), Element.Size)) {
    Stated->cite(reportCount(S, *Stated, S.Call.Call->In));
    return;
  }
  // The offset and the moved count add up to the count of the whole.
  for (const View &Whole : S.Views) {
    if (!Factor || Offset.isLiteral() || Whole.Element->Size != Element.Size)
      continue;
    // Or it is the count that another transfer moved, and this one appends.
    bool Appends =
        Whole.From == View::OtherHost &&
        (*Whole.Call)[Role::Size].quantity() == Offset * Factor->Self;
    if (Appends || Whole.Count == Offset + divideExactly(Size, Factor->Self)) {
      Whole.cite(reportCount(S, *Stated, Whole.frame()));
      return;
    }
  }
}

/// A fill must start at a multiple of its pattern.
static void checkPattern(Context &Check, const Event &Call) {
  const Operand &Offset = Call[Role::Offset];
  int64_t Pattern = Call[Role::PatternSize].constant().value_or(0);
  if (Offset.quantity() && lacksSizeOf(Offset.quantity()) &&
      symbolic::residue(Offset.quantity(), Pattern) > 0)
    Check.report(Call, blame(Offset), InsidePattern{Call, Pattern});
}

static void checkPitch(const Suspect &S) {
  Quantity Pitch = S.Given.quantity(), Row = rowBytes(S.Call);
  const View *Stated = commonElement(S.Views);
  if (!lacksSizeOf(Pitch) || !Row)
    return;
  bool IsImage = S.Call.Api->Image || S.Call.Does == Operation::CreateImage;
  Quantity Width = IsImage
                       ? S.Call.Does == Operation::CreateImage
                             ? S.Call[Role::Width].quantity()
                             : S.Call.extent(Role::Region).Items[0].quantity()
                       : Quantity();
  bool TooShort = Scenario(S.Call.Reached).exceeds(Row, Pitch);
  if (TooShort && Pitch.sameValue(Width)) {
    S.Check.report(S.Call, blame(S.Given), PixelsAsPitch{S, Row});
    return;
  }
  if (!Stated || hasLiteralFactor(Pitch, Stated->Element->Size))
    return;
  bool Divides = llvm::any_of(S.Views, [&](const View &Whole) {
    return Whole.Count && !Pitch.isLiteral() &&
           divideExactly(Whole.Count, Pitch);
  });
  Quantity InBytes = Pitch * static_cast<int64_t>(Stated->Element->Size);
  if (Divides ||
      (TooShort && Scenario(S.Call.Reached).isNonNegative(InBytes - Row, Row)))
    Stated->cite(reportCount(S, *Stated, Stated->frame()));
}

void checkByteOffset(Context &Check) {
  for (const Event &Call : Check.calls()) {
    auto Examine = [&](Role Is, const Operand &Given, Role Side, auto Test) {
      if (Given.quantity() && !Given.V.isNull())
        Test(Suspect{Check, Call, Is, Given,
                     Check.Data.views(Call, &Call[Side])});
    };
    // A copy's two buffers hold the same data, so either one tells its type.
    auto Either = [&](Role Side) {
      Role Other = Side == Role::Memory ? Role::Memory2 : Role::Memory;
      return Check.Data.views(Call, &Call[Side]).empty() ? Other : Side;
    };
    if (!Call[Role::Offset] && !Call[Role::Region] &&
        Call.Does != Operation::CreateImage)
      continue;
    Examine(Role::Offset, Call[Role::Offset], Either(Role::Memory),
            checkOffset);
    Examine(Role::Offset2, Call[Role::Offset2], Either(Role::Memory2),
            checkOffset);
    checkPattern(Check, Call);
    if (!Call.Api->Image)
      Examine(Role::Origin, Call.extent(Role::Origin).Items[0],
              Either(Role::Memory), checkOffset);
    if (!Call.Api->Image2)
      Examine(Role::Origin2, Call.extent(Role::Origin2).Items[0],
              Either(Role::Memory2), checkOffset);
    Examine(Role::RowPitch, Call[Role::RowPitch], Either(Role::Memory),
            checkPitch);
    Examine(Role::RowPitch2, Call[Role::RowPitch2], Either(Role::Memory2),
            checkPitch);
  }
}

} // namespace ocltidy::rules
