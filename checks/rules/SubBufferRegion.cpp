// opencl-sub-buffer-region: a region that no device, or not every one, accepts.

#include "checks/rules/Rule.h"

namespace ocltidy::rules {

/// The names are the specification's, so they say what the fields are meant as.
static bool isSwapped(const ir::Type *Region) {
  return Region && Region->Fields.size() == 2 &&
         Region->Fields[0]->Name == "size" &&
         Region->Fields[1]->Name == "origin";
}

static void checkAlignment(Context &Check, const Event &Call) {
  const Operand &Origin = Call[Role::Offset];
  int64_t Alignment = Check.Config.BaseAlignment;
  std::optional<Scenario> Here = findScenario(
      Scenario(Call.Reached), Origin.quantity(), [&](const Scenario &One) {
        return symbolic::residue(One(Origin.quantity()), Alignment) > 0;
      });
  if (!Here || expectsError(Call, api::MisalignedSubBuffer))
    return;
  Check
      .report(Call, blame(Origin),
              say("'origin' is {0}, which is no multiple of the base alignment "
                  "of {1}",
                  amount((*Here)(Origin.quantity())), bytes(Alignment)))
      .note(Origin.At->At->Loc, "the origin is set here")
      .explainedBy(&Call)
      .shownBy(Call, Here)
      .correct(Call, Role::Offset, Origin.quantity().algebra().number(0));
}

void checkSubBufferRegion(Context &Check) {
  for (const Event &Call : Check.calls()) {
    if (Call.Does != Operation::CreateSubBuffer)
      continue;
    const Operand &Region = Call[Role::SubRegion];
    if (isSwapped(Call.RegionType)) {
      Check
          .report(Call, blame(Region),
                  say("'{0}' has 'size' before 'origin', but OpenCL reads the "
                      "origin first",
                      Call.RegionType->Name))
          .note(Call.RegionType->Loc,
                "this record stands in for cl_buffer_region")
          .correct(Call, Role::Offset, Call[Role::Size].quantity())
          .correct(Call, Role::Size, Call[Role::Offset].quantity());
      continue;
    }
    const Shortfall *Outside =
        llvm::find_if(llvm::ArrayRef(Check.Shortfalls),
                      [&](const Shortfall &S) { return S.Use == &Call; });
    if (Outside != Check.Shortfalls.data() + Check.Shortfalls.size())
      Check
          .report(Call, blame(Region),
                  say("the region ends at byte {0}, but {1} has {2}",
                      amount(Outside->Need.folded()), nameOf(*Outside->Sized),
                      bytes(Outside->Have)))
          .note((*Outside->Sized)[Role::Size].At->At->Loc,
                "the parent's size is given here")
          .explainedBy(&Call)
          .explainedBy(Outside->Sized)
          .shownBy(Call, Outside->Here)
          .correct(*Outside->Sized, Role::Size, Outside->Need);
    else if (Call[Role::Offset].quantity())
      checkAlignment(Check, Call);
  }
}

} // namespace ocltidy::rules
