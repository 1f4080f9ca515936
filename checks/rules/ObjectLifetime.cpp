// opencl-object-lifetime: an object is released too early, twice or never.

#include "checks/rules/Rule.h"

namespace ocltidy::rules {

static Role roleOf(const Event &Call, const eval::Object *Handle) {
  for (const auto &[Is, Given] : Call.Operands)
    if (Given.V.object() == Handle)
      return Is;
  return Role::Host;
}

static Claim *describe(Context &Check, const Hazard &Danger) {
  std::string Name = nameOf(*Danger.Subject);
  switch (Danger.Kind) {
  case Hazard::UsedAfterRelease:
  case Hazard::ReleasedTwice: {
    bool Twice = Danger.Kind == Hazard::ReleasedTwice;
    return &Check
                .report(*Danger.Later,
                        blameCall(*Danger.Later,
                                  roleOf(*Danger.Later, Danger.Subject)),
                        say("{0} is {1} after its last reference is gone", Name,
                            Twice ? "released again" : "used"))
                .note(Danger.At->At->Loc,
                      Danger.About ? "the last reference is released here"
                                   : "the wrapper that owns it ends here");
  }
  case Hazard::ReleasedByWrapperToo:
    if (!Danger.About)
      return &Check.report(
          Danger.At->At->Loc,
          say("{0} is released by two wrappers that each own it", Name));
    return &Check
                .report(*Danger.About, blameCall(*Danger.About, Role::Object),
                        say("{0} is released by hand, and again by the wrapper "
                            "that owns it",
                            Name))
                .note(Danger.At->At->Loc, "the wrapper ends here");
  case Hazard::LeakedEachPass:
  case Hazard::LeakedEachCall:
    return &Check.report(
        *Danger.About,
        Danger.At ? Blame{Danger.At} : blameCall(*Danger.About, Role::EventOut),
        Danger.Leaker ? say("{0} is leaked on each call of '{1}'", Name,
                            Danger.Leaker->Code->Name)
                      : say("{0} is leaked on each pass of the loop", Name));
  default:
    return nullptr;
  }
}

void checkObjectLifetime(Context &Check) {
  for (const Hazard &Danger : Check.Seen.Hazards)
    if (Claim *Found = describe(Check, Danger))
      Found->Test = {.Here = Scenario(Danger.Reached), .Danger = &Danger};
}

} // namespace ocltidy::rules
