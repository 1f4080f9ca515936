// opencl-sub-buffer-region: a region that no device, or not every one, accepts.

#include "checks/rules/Rule.h"

namespace ocltidy::rules {
namespace {

struct MisalignedOrigin {
  const Event &Call;
  Quantity Origin;
  int64_t Alignment;

  std::string message() const {
    return say(
        "'origin' is {0}, which is no multiple of the base alignment of {1}",
        amount(Origin), bytes(Alignment));
  }
  Mistake mistake() const {
    return WrongNumber{&Call, Role::Offset, Origin.algebra().number(0)};
  }
};

struct SizeBeforeOrigin {
  const ir::Type &Record;

  std::string message() const {
    return say(
        "'{0}' has 'size' before 'origin', but OpenCL reads the origin first",
        Record.Name);
  }
  Mistake mistake() const { return SwappedRegion{}; }
};

struct RegionPastParent {
  const Shortfall &Short;

  std::string message() const {
    return say("the region ends at byte {0}, but {1} has {2}",
               amount(Short.Need.folded()), nameOf(*Short.Sized),
               bytes(Short.Have));
  }
  Mistake mistake() const {
    return WrongNumber{Short.Sized, Role::Size, Short.Need};
  }
};

} // namespace

/// The names are the specification's, so they say what the fields are meant as.
static bool isSwapped(const ir::Type *Region) {
  return Region && Region->Fields.size() == 2 &&
         Region->Fields[0]->Name == "size" &&
         Region->Fields[1]->Name == "origin";
}

/// Whether the origin is held against an alignment that only the device knows.
static bool isTestedAtRunTime(const Event &Call) {
  bool Found = false;
  for (const symbolic::Fact *F : Call.Reached.facts())
    symbolic::forEachSymbol(F->Holds.Q, [&](const symbolic::Symbol &S) {
      Found |= (S.Operator == ir::Op::Divide || S.Operator == ir::Op::BitAnd) &&
               !S.Right.constant() &&
               S.Left.sameValue(Call[Role::Offset].quantity());
    });
  return Found;
}

/// \p IsSecond says that the call has another mistake, which is reported at the
/// call.
static void checkAlignment(Context &Check, const Event &Call, bool IsSecond) {
  const Operand &Origin = Call[Role::Offset];
  if (!Origin.quantity())
    return;
  int64_t Alignment = Check.Config.BaseAlignment;
  std::optional<Scenario> Here = findScenario(
      Scenario(Call.Reached), Origin.quantity(), [&](const Scenario &One) {
        return symbolic::residue(One(Origin.quantity()), Alignment) > 0;
      });
  if (!Here || isTestedAtRunTime(Call) ||
      expectsError(Call, api::MisalignedSubBuffer))
    return;
  const MisalignedOrigin Wrong{Call, (*Here)(Origin.quantity()), Alignment};
  (IsSecond ? Check.report(inUsersCode(*Origin.At).At->Loc, Wrong)
                  .note(*Call.Call, "the sub-buffer is created here")
            : Check.report(Call, blame(Origin), Wrong)
                  .note(Origin.At->At->Loc, "the origin is set here"))
      .explainedBy(&Call)
      .arisesAt(Call, Here);
}

void checkSubBufferRegion(Context &Check) {
  for (const Event &Call : Check.calls()) {
    if (Call.Does != Operation::CreateSubBuffer)
      continue;
    const Operand &Region = Call[Role::SubRegion];
    if (isSwapped(Call.RegionType)) {
      // The origin that is meant stays misaligned once the fields are in order.
      if (Quantity Meant = Call[Role::Size].quantity();
          Meant && symbolic::residue(Meant, Check.Config.BaseAlignment) > 0)
        checkAlignment(Check, Call, /*IsSecond=*/true);
      Check.report(Call, blame(Region), SizeBeforeOrigin{*Call.RegionType})
          .note(Call.RegionType->Loc,
                "this record stands in for cl_buffer_region");
      continue;
    }
    const Shortfall *Outside =
        llvm::find_if(llvm::ArrayRef(Check.Shortfalls),
                      [&](const Shortfall &S) { return S.Use == &Call; });
    const bool IsOutside =
        Outside != Check.Shortfalls.data() + Check.Shortfalls.size();
    checkAlignment(Check, Call, /*IsSecond=*/IsOutside);
    if (IsOutside)
      Check.report(Call, blame(Region), RegionPastParent{*Outside})
          .note((*Outside->Sized)[Role::Size].At->At->Loc,
                "the parent's size is given here")
          .explainedBy(&Call)
          .explainedBy(Outside->Sized)
          .arisesAt(Call, Outside->Here);
  }
}

} // namespace ocltidy::rules
