// opencl-missing-sizeof: a number of elements where bytes are wanted.

#include "checks/rules/Rule.h"

namespace ocltidy::rules {
namespace {

struct CountAsSize {
  const Event &Call;
  const Operand &Size;
  const ir::Type &Element;

  Quantity inBytes() const {
    return Size.quantity() * static_cast<int64_t>(Element.Size);
  }
  std::string message() const {
    return say(
        "'{0}' counts bytes, but {1} counts elements of '{2}', which take {3}",
        Size.Name, amount(Size.quantity()), Element.Name, bytes(inBytes()));
  }
  Mistake mistake() const {
    return WrongNumber{&Call, Call[Role::Size] ? Role::Size : Role::Region,
                       inBytes()};
  }
};

} // namespace

static Violation &report(Context &Check, const Event &Call, const Operand &Size,
                         const ir::Type &Element, const Frame *Evidence,
                         bool IsKernelType) {
  Violation &Found =
      Check
          .report(Call, Check.Data.blameCount(Call, Size, Evidence),
                  CountAsSize{Call, Size, Element})
          .arisesAt(Call, {}, &Element);
  return proposeFactor(Found, Size, Element, IsKernelType);
}

/// Whether \p Size is the number of elements in \p Stated, and not by chance.
static bool isCountOf(Quantity Size, const View &Stated) {
  if (!Size.sameValue(Stated.Count) || Stated.Element->Size < 2 || Size.is(0))
    return false;
  if (Size == Stated.Count && !Size.isLiteral())
    return true;
  // What happens to remain of an array is no number that the program states.
  if (Size.constant() && Stated.Host && Stated.Host->In &&
      !Stated.Host->Offset.is(0) &&
      *Size.constant() % static_cast<int64_t>(Stated.Element->Size) == 0)
    return false;
  // One element, or a product with a literal size in it, is meant as bytes.
  return !Size.is(static_cast<int64_t>(Stated.Element->Size)) &&
         !hasLiteralFactor(Size, Stated.Element->Size) &&
         (!Size.constant() || Size.isLiteral() || Stated.Count.isLiteral() ||
          Stated.Count.has(symbolic::HasSizeOf) ||
          Size.has(symbolic::HasSizeOf));
}

/// Whether anything says that \p Size is the data's size in bytes after all.
static bool isConfirmedAsBytes(Context &Check, const Event &Call, Quantity Size,
                               llvm::ArrayRef<View> Views) {
  for (const View &Stated : Views)
    if (Stated.From == View::Kernel
            ? Stated.Element->Size == 1
            : Stated.Count &&
                  Size.sameValue(Stated.Count *
                                 static_cast<int64_t>(Stated.Element->Size)))
      return true;
  return Call.createsBuffer() &&
         llvm::any_of(Check.Data.usesOf(Call.Result), [&](const Event *Use) {
           Quantity Moved = (*Use)[Role::Size].quantity();
           return Use->Does != Operation::SetArg && Size.sameValue(Moved) &&
                  !lacksSizeOf(Moved);
         });
}

static bool checkAgainstViews(Context &Check, const Event &Call,
                              llvm::ArrayRef<View> Views) {
  const Operand &Size = Call[Role::Size];
  for (const View &Stated : Views) {
    // Another call's host memory tells only if that call moves all of it.
    Quantity Moved = (*Stated.Call)[Role::Size].quantity();
    bool Whole = Stated.From != View::OtherHost ||
                 (Stated.Count && (Moved.sameValue(Stated.Count) ||
                                   Moved.sameValue(Stated.Host->Bytes)));
    if (!Stated.Count || !Whole)
      continue;
    std::optional<Scenario> Here =
        findScenario(Scenario(Call.Reached), {Size.quantity(), Stated.Count},
                     [&](const Scenario &One) {
                       View Resolved = Stated;
                       Resolved.Count = One(Stated.Count);
                       return isCountOf(One(Size.quantity()), Resolved);
                     });
    if (!Here)
      continue;
    Violation &Found =
        report(Check, Call, Size, *Stated.Element, Stated.frame(), false);
    Stated.cite(Found.arisesAt(Call, Here, Stated.Element));
    if (Call.createsBuffer() && Stated.From == View::OtherHost)
      Found.arisesAt(*Stated.Call, Here, Stated.Element);
    return true;
  }
  return false;
}

/// The size bounds a loop over the elements of the same memory.
static bool checkAgainstLoops(Context &Check, const Event &Call) {
  const Operand &Size = Call[Role::Size];
  for (const trace::ElementUse &Use : Check.Data.elementUses(Size.quantity())) {
    bool SameMemory = Use.Of == Call.Host.In || Use.Of == Call.Host2.In ||
                      Use.Of == Call.Result;
    if (Use.IsSubscript || !SameMemory || Use.Element->Size < 2 ||
        (Call.Host.Element && Call.Host.Element->Size != Use.Element->Size))
      continue;
    report(Check, Call, Size, *Use.Element, Use.At->In, false)
        .note(*Use.At, say("a loop up to {0} indexes elements of '{1}' here",
                           amount(Size.quantity()), Use.Element->Name));
    return true;
  }
  return false;
}

/// The size is the number of arrays in an array of arrays.
static bool checkAgainstRows(Context &Check, const Event &Call) {
  const HostData &Host = Call.Host;
  Quantity Size = Call[Role::Size].quantity();
  if (!Host.Row || Size.is(1) ||
      !Host.Bytes.sameValue(Size * static_cast<int64_t>(Host.Row->Size)))
    return false;
  View Rows{View::OwnHost, Host.Row, Size, &Call, &Host};
  // The first row's own size may come to the same number.
  if (Size.is(static_cast<int64_t>(Host.Row->Size)) ||
      hasLiteralFactor(Size, Host.Element->Size) ||
      (Size.isLiteral() &&
       symbolic::residue(Size, static_cast<int64_t>(Host.Element->Size)) == 0))
    return false;
  Rows.cite(
      report(Check, Call, Call[Role::Size], *Host.Row, Rows.frame(), false));
  return true;
}

/// Whether \p Call shows that it means to move a part of an element.
static bool worksOnBytes(const Event &Call, const View &Stated) {
  auto Stride = static_cast<int64_t>(Stated.Element->Size);
  auto IsWithinElement = [&](Quantity Offset) {
    return Offset && symbolic::residue(Offset, Stride) > 0;
  };
  // More than there are elements cannot be their count.
  return IsWithinElement(Call.Host.Offset) ||
         Call[Role::PatternSize].constant() == 1 ||
         (Stated.From == View::OwnHost && Stated.Count &&
          Scenario(Call.Reached)
              .exceeds(Call[Role::Size].quantity(), Stated.Count));
}

static void checkSize(Context &Check, const Event &Call) {
  const Operand &Size = Call[Role::Size];
  llvm::SmallVector<View> Views = Check.Data.views(Call);
  if (!lacksSizeOf(Size.quantity()) ||
      isConfirmedAsBytes(Check, Call, Size.quantity(), Views) ||
      checkAgainstViews(Check, Call, Views) || checkAgainstRows(Check, Call) ||
      checkAgainstLoops(Check, Call))
    return;
  const View *Stated = commonElement(Views);
  if (!Stated || !isScalar(*Stated->Element) ||
      (Call.createsBuffer() && Stated->From != View::OwnHost))
    return;
  // No whole number of elements, or bytes that were already divided.
  auto Stride = static_cast<int64_t>(Stated->Element->Size);
  const symbolic::Symbol *Divided = Size.quantity().asSymbol();
  if ((symbolic::residue(Size.quantity(), Stride) > 0 &&
       !worksOnBytes(Call, *Stated)) ||
      (Divided && Divided->Right && sizeOfFactor(Divided->Right) &&
       Divided->Right.is(Stride)))
    Stated->cite(report(Check, Call, Size, *Stated->Element, Stated->frame(),
                        Stated->From == View::Kernel));
}

/// The first number of a Rect call's region is a width in bytes.
static void checkWidth(Context &Check, const Event &Call) {
  const auto &Region = Call.extent(Role::Region).Items;
  Quantity Width = Region[0].quantity(), Rows = Region[1].quantity();
  llvm::SmallVector<View> Views = Check.Data.views(Call);
  const View *Stated = commonElement(Views);
  if (!Width || !Rows || !Stated || !lacksSizeOf(Width) ||
      hasLiteralFactor(Width, Stated->Element->Size))
    return;
  auto Stride = static_cast<int64_t>(Stated->Element->Size);
  bool Counts =
      isScalar(*Stated->Element) && symbolic::residue(Width, Stride) > 0;
  for (Role Pitch : {Role::RowPitch, Role::RowPitch2})
    if (Quantity Row = Call[Pitch].quantity(); Row && !Width.isLiteral())
      Counts |= divideExactly(Row, Width) &&
                divideExactly(Row, Width).is(Stride) && sizeOfFactor(Row);
  for (const View &Other : Views)
    Counts |=
        Other.From == View::OwnHost && (Width * Rows).sameValue(Other.Count);
  if (Counts)
    Stated->cite(report(Check, Call, Region[0], *Stated->Element,
                        Stated->frame(), Stated->From == View::Kernel));
}

void checkMissingSizeof(Context &Check) {
  for (const Shortfall &Short : Check.Shortfalls) {
    if (!Short.Sized || Short.Of == Shortfall::Image || !Short.Element ||
        Short.Element->Size < 2)
      continue;
    const Operand &Size = (*Short.Sized)[Role::Size];
    if (lacksSizeOf(Size.quantity()) &&
        Short.Have.sameValue(Short.neededElements()) &&
        (Short.Touch || !lacksSizeOf(Short.Need) ||
         Size.constant() != static_cast<int64_t>(Short.Element->Size)) &&
        !isConfirmedAsBytes(Check, *Short.Sized, Size.quantity(),
                            Check.Data.views(*Short.Sized)))
      Short.cite(report(Check, *Short.Sized, Size, *Short.Element, nullptr,
                        Short.Touch != nullptr));
  }
  for (const Event &Call : Check.calls()) {
    if (sizesData(Call))
      checkSize(Check, Call);
    else if (Call[Role::Region] && !Call.Api->Image && !Call.Api->Image2)
      checkWidth(Check, Call);
  }
}

} // namespace ocltidy::rules
