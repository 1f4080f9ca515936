#include "runtime-verify/layer/Report.h"

#include "runtime-verify/layer/Modules.h"

#include <cassert>
#include <cstdarg>
#include <cstdio>

namespace ocltidy::verify {

static const Board *Destination = nullptr;

void sendReportsTo(const Board &Shared) { Destination = &Shared; }

static uint64_t numberOfModule(std::string_view Path) {
  auto &Modules = Destination->journal().Modules;
  for (const auto &Known : Modules.items())
    if (Known.view() == Path)
      return &Known - Modules.Slots.data();
  auto *Added = Modules.claim();
  if (!Added)
    return Modules.Slots.size();
  Added->assign(Path);
  return Added - Modules.Slots.data();
}

static void write(JournalStack &To, const Stack &From) {
  To.Called.assign(From.Callee ? From.Callee->Name : "");
  size_t Depth = 0;
  for (const uintptr_t Return : From.Returns)
    if (const std::optional<CodeAddress> Caller =
            Depth < To.Frames.size() ? findCaller(Return) : std::nullopt)
      To.Frames[Depth++] = {numberOfModule(Caller->Module), Caller->Offset};
}

Report::Report(const char *Check, Symptom Basis, const Stack &At,
               const char *Format, ...)
    : At(At), Kind(Format) {
  std::snprintf(Text.Check.data(), Text.Check.size(), "opencl-%s", Check);
  Text.Basis = Basis;
  va_list Values;
  va_start(Values, Format);
  std::vsnprintf(Text.Message.data(), Text.Message.size(), Format, Values);
  va_end(Values);
}

Report &Report::note(const Stack *Where, const char *Format, ...) {
  if (!Where || Notes == Noted.size())
    return *this;
  auto &Message = Text.Notes[Notes].Message;
  Noted[Notes++] = Where;
  va_list Values;
  va_start(Values, Format);
  std::vsnprintf(Message.data(), Message.size(), Format, Values);
  va_end(Values);
  return *this;
}

Report &Report::about(uint64_t Detail) {
  Text.Detail = Detail;
  return *this;
}

Report &Report::mild() {
  Text.IsMild = 1;
  return *this;
}

/// Whether a finding of \p Check says that a size or a range is wrong.
static bool isAboutSizes(std::string_view Check) {
  return Check.ends_with("sizeof") || Check == "opencl-float3-size" ||
         Check == "opencl-bytes-as-count" || Check == "opencl-byte-offset" ||
         Check == "opencl-struct-layout" || Check == "opencl-ndrange" ||
         Check == "opencl-buffer-size-mismatch";
}

/// Whether \p Seen is what the finding of \p H foretells.
static bool bearsOut(const JournalText &Seen, const Hit &H, bool IsNote) {
  const Watch &Plan = H.Of->Plan;
  const std::string_view Check = Seen.Check.view();
  const bool IsAlike = Plan.Check == Check ||
                       (isAboutSizes(Plan.Check) &&
                        (isAboutSizes(Check) || Check == "opencl-kernel-arg"));
  if (!IsAlike || H.Of->Seen.Calls == 0 || Plan.About == Watch::Topic::Leak)
    return false;
  switch (H.Is) {
  case Hit::Role::Mistake:
    return true;
  case Hit::Role::Focus:
    // Another buffer of the launch may be the one that is overrun.
    return !IsNote && Plan.Buffers.empty();
  case Hit::Role::Creation:
    // Another launch may be the one that overruns this buffer.
    return !Plan.blamesLaunch();
  }
  return false;
}

bool Report::bearOutFindings() const {
  bool IsPredicted = false;
  const auto Offer = [&](const Hit &H, bool IsNote) {
    if (!bearsOut(Text, H, IsNote))
      return;
    (Text.Basis == Symptom::State ? H.Of->Seen.Objection
                                  : H.Of->Seen.Confirmation)
        .offer(Text.Message.view(), Text.Basis);
    IsPredicted = true;
  };
  for (const Hit &H : At.Hits) {
    Offer(H, /*IsNote=*/false);
    // These have verdicts by other means. A lost status is another mistake than
    // the refusal that it hides.
    const Watch::Topic About = H.Of->Plan.About;
    IsPredicted |= About == Watch::Topic::Leak
                       ? H.Of->Plan.Check == Text.Check.view()
                       : About != Watch::Topic::LostStatus &&
                             H.Is != Hit::Role::Creation &&
                             (Text.Basis == Symptom::Crash ||
                              (Text.Basis == Symptom::ErrorCode &&
                               H.Of->Seen.Confirmation.made()));
  }
  for (const Stack *Where :
       std::span(Noted).first(Text.Basis == Symptom::Crash ? 0 : Notes))
    for (const Hit &H : Where->Hits)
      Offer(H, /*IsNote=*/true);
  return IsPredicted;
}

JournalEntry *Report::publish() {
  assert(Destination && "reports have nowhere to go");
  // What goes wrong after an injection may be its doing.
  if (Destination->header().Injected)
    return nullptr;
  const bool IsPredicted = bearOutFindings();
  write(Text.At, At);
  const std::hash<std::string_view> Hash;
  const uint64_t Key = (Hash({reinterpret_cast<const char *>(&Text.At.Frames),
                              sizeof Text.At.Frames}) +
                        31 * Hash(Kind) + 2 * Text.Detail) |
                       1;

  auto &Entries = Destination->journal().Entries;
  const std::span<JournalEntry> Known = Entries.items();
  const auto Same = std::ranges::find_if(
      Known, [&](const JournalEntry &One) { return One.Key == Key; });
  JournalEntry *Entry = Same == Known.end() ? Entries.claim() : &*Same;
  if (!Entry)
    return nullptr;
  if (Entry->Key == 0) {
    for (size_t I = 0; I < Notes; ++I)
      write(Text.Notes[I].At, *Noted[I]);
    Entry->Text = Text;
    Entry->IsPredicted = IsPredicted;
    Entry->Key = Key;
  }
  ++Entry->Count;
  return Entry;
}

void Report::publishFor(Call &C) { C.Explanation = publish(); }

} // namespace ocltidy::verify
