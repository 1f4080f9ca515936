// opencl-async-host-access: the host and a device use the same memory at once.

#include "checks/rules/Rule.h"

namespace ocltidy::rules {
namespace {

struct AccessInFlight {
  const Hazard &Danger;
  const char *Fate;

  std::string message() const {
    return say("{0} {1} before anything waits for this non-blocking '{2}'",
               nameOf(*Danger.Subject), Fate, Danger.About->Api->Name);
  }
  Mistake mistake() const { return &Danger; }
};

struct BackingGone {
  const Hazard &Danger;
  const char *Fate;

  std::string message() const {
    return say("{0} {1} while a CL_MEM_USE_HOST_PTR buffer still uses it",
               nameOf(*Danger.Subject), Fate);
  }
  Mistake mistake() const { return &Danger; }
};

struct UseAfterUnmap {
  const Hazard &Danger;

  std::string message() const {
    return say("{0} is still used after it is unmapped",
               nameOf(*Danger.Subject));
  }
  Mistake mistake() const { return &Danger; }
};

struct UseWhileMapped {
  const Hazard &Danger;

  std::string message() const {
    return say(Danger.Kind == Hazard::WrittenWhileMapped
                   ? "kernel '{0}' writes {1} while it is mapped"
                   : "kernel '{0}' reads {1} while it is mapped for writing",
               Danger.Later->Kernel->Name, nameOf(*Danger.Subject));
  }
  Mistake mistake() const { return &Danger; }
  static Severity severity() { return Severity::Medium; }
};

} // namespace

/// What happens to the host's memory at the place of \p Danger.
static const char *fate(const Hazard &Danger) {
  if (Danger.Kind == Hazard::ReadInFlight)
    return "is read";
  if (Danger.Kind == Hazard::WrittenInFlight)
    return "is changed";
  const ir::Node &At = *Danger.At->At;
  return At.isCall() || At.is(ir::Op::Delete) ? "is freed" : "leaves its scope";
}

static Violation *report(Context &Check, const Hazard &Danger) {
  std::string Memory = nameOf(*Danger.Subject);
  switch (Danger.Kind) {
  case Hazard::ReadInFlight:
  case Hazard::WrittenInFlight:
  case Hazard::DiedInFlight:
    return &Check
                .report(*Danger.About, blameCall(*Danger.About, Role::Blocking),
                        AccessInFlight{Danger, fate(Danger)})
                .note(*Danger.At, say("{0} {1} here", Memory, fate(Danger)));
  case Hazard::BackingDied: {
    Violation &Found =
        Check
            .report(*Danger.About,
                    blame((*Danger.About)[Role::Host], Danger.Subject->MadeIn),
                    BackingGone{Danger, fate(Danger)})
            .note(*Danger.At, say("{0} {1} here", Memory, fate(Danger)));
    return Danger.Later
               ? &Found.note(*Danger.Later->Call, "the buffer is used here")
               : &Found;
  }
  case Hazard::UsedAfterUnmap:
    return &Check
                .report(*Danger.About, blameCall(*Danger.About),
                        UseAfterUnmap{Danger})
                .note(*Danger.At, say("{0} is used here", Memory));
  case Hazard::WrittenWhileMapped:
  case Hazard::ReadWhileMapped:
    return &Check
                .report(*Danger.Later, blameCall(*Danger.Later, Role::Kernel),
                        UseWhileMapped{Danger})
                .note(*Danger.About->Call, say("{0} is mapped here", Memory));
  default:
    return nullptr;
  }
}

void checkAsyncHostAccess(Context &Check) {
  for (const Hazard &Danger : Check.Seen.Hazards)
    if (Violation *Found = report(Check, Danger))
      Found->Effect = {.Here = Scenario(Danger.Reached)};
}

} // namespace ocltidy::rules
