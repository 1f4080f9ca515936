// opencl-async-host-access: the host and a device use the same memory at once.

#include "checks/rules/Rule.h"

namespace ocltidy::rules {

static Claim *describe(Context &Check, const Hazard &Danger) {
  std::string Memory = nameOf(*Danger.Subject);
  bool IsFreed = Danger.At &&
                 (Danger.At->At->isCall() || Danger.At->At->is(ir::Op::Delete));
  const char *Ends = IsFreed ? "is freed" : "leaves its scope";
  auto InFlight = [&](const char *What) {
    const Event &Transfer = *Danger.About;
    return &Check
                .report(Transfer, blameCall(Transfer, Role::Blocking),
                        say("{0} {1} before anything waits for this "
                            "non-blocking '{2}'",
                            Memory, What, Transfer.Api->Name))
                .note(Danger.At->At->Loc, say("{0} {1} here", Memory, What));
  };
  switch (Danger.Kind) {
  case Hazard::ReadInFlight:
    return InFlight("is read");
  case Hazard::WrittenInFlight:
    return InFlight("is changed");
  case Hazard::DiedInFlight:
    return InFlight(Ends);
  case Hazard::BackingDied: {
    Claim &Found =
        Check
            .report(
                *Danger.About,
                blame((*Danger.About)[Role::Host], Danger.Subject->MadeIn),
                say("{0} {1} while a CL_MEM_USE_HOST_PTR buffer still uses it",
                    Memory, Ends))
            .note(Danger.At->At->Loc, say("{0} {1} here", Memory, Ends));
    return Danger.Later ? &Found.note(Danger.Later->Call->At->Loc,
                                      "the buffer is used here")
                        : &Found;
  }
  case Hazard::UsedAfterUnmap:
    return &Check
                .report(*Danger.About, blameCall(*Danger.About),
                        say("{0} is still used after it is unmapped", Memory))
                .note(Danger.At->At->Loc, say("{0} is used here", Memory));
  case Hazard::WrittenWhileMapped:
    return &Check
                .report(*Danger.Later, blameCall(*Danger.Later, Role::Kernel),
                        say("kernel '{0}' writes {1} while it is mapped",
                            Danger.Later->Kernel->Name, Memory))
                .note(Danger.About->Call->At->Loc,
                      say("{0} is mapped here", Memory));
  default:
    return nullptr;
  }
}

void checkAsyncHostAccess(Context &Check) {
  for (const Hazard &Danger : Check.Seen.Hazards)
    if (Claim *Found = describe(Check, Danger))
      Found->Test = {.Here = Scenario(Danger.Reached), .Danger = &Danger};
}

} // namespace ocltidy::rules
