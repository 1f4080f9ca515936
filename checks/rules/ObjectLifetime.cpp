// opencl-object-lifetime: an object is released too early, twice or never.

#include "checks/ir/Spelling.h"
#include "checks/rules/Rule.h"

namespace ocltidy::rules {
namespace {

struct UseAfterRelease {
  const Hazard &Danger;

  std::string message() const {
    if (Danger.Subject->HandleKind == ir::HandleKind::None)
      return say("{0} is {1} after it is freed", nameOf(*Danger.Subject),
                 Danger.Kind == Hazard::ReleasedTwice ? "freed again" : "used");
    return say(
        "{0} is {1} after its last reference is gone", nameOf(*Danger.Subject),
        Danger.Kind == Hazard::ReleasedTwice ? "released again" : "used");
  }
  Mistake mistake() const { return &Danger; }
};

struct TwoOwners {
  const Hazard &Danger;

  std::string message() const {
    return say(
        Danger.About
            ? "{0} is released by hand, and again by the wrapper that owns it"
            : "{0} is released by two wrappers that each own it",
        nameOf(*Danger.Subject));
  }
  Mistake mistake() const { return &Danger; }
};

struct Leak {
  const Hazard &Danger;

  std::string message() const {
    std::string Name = nameOf(*Danger.Subject);
    if (Danger.Kind == Hazard::Overwritten)
      return say("{0} is leaked when its only reference is overwritten", Name);
    return Danger.Leaker ? say("{0} is leaked on each call of '{1}'", Name,
                               ir::displayName(Danger.Leaker->Code->Name))
                         : say("{0} is leaked on each pass of the loop", Name);
  }
  Mistake mistake() const { return &Danger; }
  static Severity severity() { return Severity::Medium; }
};

} // namespace

static Role roleOf(const Event &Call, const eval::Object *Handle) {
  for (const auto &[Is, Given] : Call.Operands)
    if (Given.V.object() == Handle)
      return Is;
  return Role::Host;
}

static Violation *report(Context &Check, const Hazard &Danger) {
  switch (Danger.Kind) {
  case Hazard::UsedAfterRelease:
  case Hazard::ReleasedTwice:
    if (!Danger.Later)
      return &Check
                  .report(inUsersCode(*Danger.Use).At->Loc,
                          UseAfterRelease{Danger})
                  .note(*Danger.At, "it is freed here");
    return &Check
                .report(*Danger.Later,
                        blameCall(*Danger.Later,
                                  roleOf(*Danger.Later, Danger.Subject)),
                        UseAfterRelease{Danger})
                .note(*Danger.At,
                      Danger.Subject->HandleKind == ir::HandleKind::None
                          ? "it is freed here"
                      : Danger.About ? "the last reference is released here"
                                     : "the wrapper that owns it ends here");
  case Hazard::ReleasedByWrapperToo:
    if (!Danger.About)
      return &Check.report(inUsersCode(*Danger.At).At->Loc, TwoOwners{Danger});
    return &Check
                .report(*Danger.About, blameCall(*Danger.About, Role::Object),
                        TwoOwners{Danger})
                .note(*Danger.At, "the wrapper ends here");
  case Hazard::LeakedEachPass:
  case Hazard::LeakedEachCall:
    return &Check.report(*Danger.About,
                         Danger.At ? Blame{Danger.At}
                                   : blameCall(*Danger.About, Role::EventOut),
                         Leak{Danger});
  case Hazard::Overwritten:
    return &Check
                .report(*Danger.About,
                        Danger.Use ? Blame{Danger.Use}
                                   : blameCall(*Danger.About, Role::EventOut),
                        Leak{Danger})
                .note(*Danger.At, "it is overwritten here");
  default:
    return nullptr;
  }
}

void checkObjectLifetime(Context &Check) {
  // That a leak recurs says more than that it happens.
  llvm::DenseSet<const ir::Node *> Recurring;
  for (const Hazard &Danger : Check.Seen.Hazards)
    if (Danger.Kind == Hazard::LeakedEachPass ||
        Danger.Kind == Hazard::LeakedEachCall)
      Recurring.insert(Danger.About->Call->At);
  for (const Hazard &Danger : Check.Seen.Hazards)
    if (Danger.Kind != Hazard::Overwritten ||
        !Recurring.contains(Danger.About->Call->At))
      if (Violation *Found = report(Check, Danger))
        Found->Effect = {.Here = Scenario(Danger.Reached)};
}

} // namespace ocltidy::rules
