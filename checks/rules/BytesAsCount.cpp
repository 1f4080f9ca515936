// opencl-bytes-as-count: bytes where work-items, pixels, rows or entries count.

#include "checks/rules/Rule.h"

namespace ocltidy::rules {
namespace {

struct BytesAsCount {
  const Operand &Given;
  const char *Unit;
  WrongNumber Wrong;

  std::string message() const {
    return say("'{0}' counts {1}, but {2} is a size in bytes", Given.Name, Unit,
               amount(Given.quantity()));
  }
  Mistake mistake() const { return Wrong; }
};

} // namespace

/// \p Given without its sizeof factor; null if it has none.
static Quantity inElements(const Operand &Given) {
  const symbolic::Symbol *Factor = sizeOfFactor(Given.quantity());
  if (!Factor || Factor->Self.is(1) || Given.V.isNull())
    return {};
  Quantity Count = divideExactly(Given.quantity(), Factor->Self);
  for (const ir::Type *Ty = Factor->Subject; Ty && Ty->is(TypeKind::Array);
       Ty = Ty->Element)
    Count = Count * static_cast<int64_t>(Ty->Count);
  return Count.sameValue(Given.quantity()) ? Quantity() : Count;
}

static Violation &report(Context &Check, const Event &Call, Role Is,
                         unsigned Item, const Operand &Given, const char *Unit,
                         Quantity Count) {
  Violation &Found = Check.report(
      Call, blame(Given), BytesAsCount{Given, Unit, {&Call, Is, Count, Item}});
  return proposeWithoutFactor(Found,
                              *sizeOfFactor(Given.quantity())->Self.constant());
}

/// Bytes are a fine count for a kernel that works on bytes, so only a call
/// that overruns its memory is suspect.
static void explain(Context &Check, const Shortfall &Short) {
  const Event &Call = *Short.Use;
  auto Try = [&](Role Is, unsigned Item, const Operand &Given,
                 const char *Unit) {
    Quantity Count = inElements(Given);
    if (!Count)
      return false;
    Violation &Found = report(Check, Call, Is, Item, Given, Unit, Count);
    Found.explainedBy(Short.Sized)
        .arisesAt(Call, Short.Here, Short.Element)
        .through(Short.Touch);
    if (Short.Touch)
      Found.note(*Call.Kernel, Short.Touch->Loc,
                 say("kernel '{0}' then needs {1} of {2}, which has {3}",
                     Call.Kernel->Name, bytes(Short.Need),
                     Short.Of == Shortfall::Local ? "its local memory"
                                                  : nameOf(*Short.Sized),
                     amount(Short.Have.folded())));
    return true;
  };
  auto TryItems = [&](Role Is, unsigned First, const char *Unit) {
    for (unsigned Item = First; Item < 3; ++Item)
      if (Try(Is, Item, Call.extent(Is).Items[Item], Unit))
        return true;
    return false;
  };
  if (Short.Touch) {
    if (Short.Element && Short.Element->Size > 1)
      for (Role Is : {Role::GlobalOffset, Role::GlobalSize, Role::LocalSize})
        if (TryItems(Is, 0, "work-items"))
          return;
  } else if (Call.Does == Operation::CreateImage) {
    if (!Try(Role::Width, 0, Call[Role::Width], "pixels"))
      Try(Role::Height, 0, Call[Role::Height], "pixels");
  } else {
    for (auto [Is, InPixels] :
         {std::pair(Role::Region, Call.Api->Image || Call.Api->Image2),
          {Role::Origin, Call.Api->Image},
          {Role::Origin2, Call.Api->Image2}})
      if (TryItems(Is, InPixels ? 0 : 1, InPixels ? "pixels" : "rows"))
        return;
  }
}

/// No position in an image is a multiple of the size of its own pixels.
static void checkPixels(Context &Check, const Event &Call, Role Is,
                        const Event *Image) {
  const Operand &X = Call.extent(Is).Items[0];
  if (Quantity Count = Image ? inElements(X) : Quantity();
      Count && sizeOfFactor(X.quantity())->Self.is(Image->PixelSize) &&
      X.quantity().sameValue(Count * Image->PixelSize))
    report(Check, Call, Is, 0, X, "pixels", Count);
}

void checkBytesAsCount(Context &Check) {
  for (const Event &Call : Check.calls())
    if (Call.Api->Image)
      for (Role Is : {Role::Origin, Role::Region})
        checkPixels(Check, Call, Is, Call[Role::Memory].Made);
  for (const Shortfall &Short : Check.Shortfalls)
    explain(Check, Short);
  for (const Event &Call : Check.calls())
    for (Role Is : {Role::WaitCount, Role::Count, Role::WorkDim})
      if (Quantity Count = inElements(Call[Is]))
        report(Check, Call, Is, 0, Call[Is],
               Is == Role::WorkDim ? "dimensions" : "entries", Count);
}

} // namespace ocltidy::rules
