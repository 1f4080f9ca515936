#include "runtime-verify/layer/guards/Blame.h"

#include "runtime-verify/layer/Report.h"

#include <cinttypes>
#include <cstdio>

namespace ocltidy::verify {

void blame(const GuardedMemory &Memory, const Stray &Found, uint64_t Upto,
           const Stack &Host) {
  if (!Found.Access)
    return;
  const bool Writes = Found.Access == Stray::Write;
  const char *Verb = Writes ? "writes" : "reads",
             *Noun = Memory.IsSvm ? "SVM block" : "buffer";
  const char *Side = Found.Byte < 0 ? "before the start" : "past the end";
  const auto IsSuspect = [&](const KernelUse &Use) {
    return Use.First <= Upto &&
           (!Writes || Use.Kernel->Parameters[Use.Index].MayBeWritten);
  };
  const auto Culprit = std::ranges::find_if(Memory.Uses, IsSuspect);
  if (Culprit == Memory.Uses.end()) {
    Report("buffer-size-mismatch", Symptom::Overrun, Host,
           "the program %s %s of a %zu-byte %s that it has in its own memory, "
           "at byte %" PRId64,
           Verb, Side, Memory.Size, Noun, Found.Byte)
        .note(&Host == Memory.Made ? nullptr : Memory.Made,
              "the %s is created here", Noun)
        .publish();
    return;
  }
  Report Overrun("ndrange", Symptom::Overrun, *Culprit->Launch,
                 "the launch %s %s of the %zu-byte %s in %s, at byte %" PRId64,
                 Verb, Side, Memory.Size, Noun, Culprit->Description.c_str(),
                 Found.Byte);
  Overrun.about(4 * Culprit->Index + 2 * Writes + (Found.Byte < 0))
      .note(Memory.Made, "the %s is created here", Noun);
  for (const KernelUse &Other : std::span(Culprit + 1, Memory.Uses.end()))
    if (IsSuspect(Other) && Other.Launch != Culprit->Launch)
      Overrun.note(Other.Launch, "or this launch does, which has it in %s",
                   Other.Description.c_str());
  Overrun.publish();
}

void reportUnwrittenRead(const Stack &Launch, const char *Argument,
                         const Stack *Creation) {
  Report("uninitialized-buffer", Symptom::State, Launch,
         "the launch reads the buffer in %s, which nothing has written",
         Argument)
      .about(std::hash<std::string_view>()(Argument))
      .note(Creation, "the buffer is created here, with no contents")
      .publish();
}

/// Calls \p Visit with each finding for or against which \p Use can speak.
static void forEachCase(const GuardedMemory &Memory, const KernelUse &Use,
                        auto Visit) {
  for (const Hit &H : Memory.Made->Hits)
    if (H.Is == Hit::Role::Creation &&
        (!H.Of->Plan.blamesLaunch() ||
         std::ranges::count(Use.Launch->Hits, H.Of, &Hit::Of)))
      Visit(*H.Of);
}

void expectVerdict(const GuardedMemory &Memory, const KernelUse &Use) {
  forEachCase(Memory, Use, [](const Case &C) { ++C.Seen.UnreadGuards; });
}

void giveVerdict(const GuardedMemory &Memory, const KernelUse &Use) {
  forEachCase(Memory, Use, [&](const Case &C) {
    // A fence's pages do not start at the very end of the data.
    const bool MayRead =
        C.Plan.KernelReads || !Use.Kernel->Parameters[Use.Index].MayBeWritten;
    std::array<char, 400> Text{};
    std::snprintf(
        Text.data(), Text.size(), "%s behind the %zu-byte buffer in %s",
        MayRead ? "guard bytes cannot show a read" : "no guard byte changed",
        Memory.Size, Use.Description.c_str());
    if (C.Seen.Calls != 0)
      (MayRead ? C.Seen.Doubt : C.Seen.Reassurance).offer(Text.data());
    --C.Seen.UnreadGuards;
  });
}

} // namespace ocltidy::verify
