// opencl-object-lifetime: an object is released too early, twice or never.

#include "checks/ir/Spelling.h"
#include "checks/rules/Rule.h"

namespace ocltidy::rules {
namespace {

struct UseAfterRelease {
  const Hazard &Danger;

  std::string message() const {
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
    return Danger.Leaker ? say("{0} is leaked on each call of '{1}'", Name,
                               ir::displayName(Danger.Leaker->Code->Name))
                         : say("{0} is leaked on each pass of the loop", Name);
  }
  Mistake mistake() const { return &Danger; }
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
    return &Check
                .report(*Danger.Later,
                        blameCall(*Danger.Later,
                                  roleOf(*Danger.Later, Danger.Subject)),
                        UseAfterRelease{Danger})
                .note(Danger.At->At->Loc,
                      Danger.About ? "the last reference is released here"
                                   : "the wrapper that owns it ends here");
  case Hazard::ReleasedByWrapperToo:
    if (!Danger.About)
      return &Check.report(Danger.At->At->Loc, TwoOwners{Danger});
    return &Check
                .report(*Danger.About, blameCall(*Danger.About, Role::Object),
                        TwoOwners{Danger})
                .note(Danger.At->At->Loc, "the wrapper ends here");
  case Hazard::LeakedEachPass:
  case Hazard::LeakedEachCall:
    return &Check.report(*Danger.About,
                         Danger.At ? Blame{Danger.At}
                                   : blameCall(*Danger.About, Role::EventOut),
                         Leak{Danger});
  default:
    return nullptr;
  }
}

void checkObjectLifetime(Context &Check) {
  for (const Hazard &Danger : Check.Seen.Hazards)
    if (Violation *Found = report(Check, Danger))
      Found->Effect = {.Here = Scenario(Danger.Reached)};
}

} // namespace ocltidy::rules
