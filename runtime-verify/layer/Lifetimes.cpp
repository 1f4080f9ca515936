// Follows each object from its creation to its last release.

#include "runtime-verify/layer/Lifetimes.h"

#include <algorithm>

namespace ocltidy::verify {
namespace {

bool isAbout(const Hit &H, Watch::Topic Topic) {
  return H.Of->Plan.About == Topic;
}

} // namespace

void Lifetimes::before(const Call &C, std::span<const Hit> Hits) {
  const std::vector<Parameter> &Parameters = C.Callee.Parameters;
  const bool Releases = C.Callee.Name.starts_with("clRelease");
  const bool Retains = C.Callee.Name.starts_with("clRetain");
  if (Hits.empty() && !Releases && !Retains)
    return;

  const std::scoped_lock Held(Lock);
  for (size_t I = 0; I < Parameters.size(); ++I)
    if (Parameters[I].Kind == ValueKind::Object)
      checkUse(C.Arguments[I], C, Hits);
  if (std::ranges::any_of(Hits, [](const Hit &H) {
        return isAbout(H, Watch::Topic::Release);
      })) {
    const auto *Value = C.get<const Word *>("arg_value");
    if (Value && C.get("arg_size") == sizeof(Word))
      checkUse(*Value, C, Hits);
    for (const auto &[List, Length] :
         {std::pair("event_list", "num_events"),
          std::pair("event_wait_list", "num_events_in_wait_list")})
      if (const auto *Events = C.get<const Word *>(List))
        for (const Word Event : std::span(Events, C.get(Length)))
          checkUse(Event, C, Hits);
  }

  const auto Found = Objects.find(C.Arguments[0]);
  if (Found != Objects.end() && Retains)
    ++Found->second.References;
  if (Found != Objects.end() && Releases)
    release(Found->second, C, Hits);
}

void Lifetimes::checkUse(Word Handle, const Call &C,
                         std::span<const Hit> Hits) {
  const auto Found = Objects.find(Handle);
  if (Found == Objects.end() || Found->second.References != 0)
    return;
  for (const Hit &H : Hits)
    if (isAbout(H, Watch::Topic::Release))
      H.Of->Seen.Confirmation.offer(
          std::string(C.Callee.Name) +
              " gets an object whose last reference the program has released",
          Symptom::State);
}

void Lifetimes::release(Object &Released, const Call &C,
                        std::span<const Hit> Hits) {
  if (Released.References == 0) {
    for (const Case *Earlier : Released.Releases)
      Earlier->Seen.Confirmation.offer(
          "after this release, " + std::string(C.Callee.Name) +
              " is called for the object again with no reference left",
          Symptom::State);
    return;
  }
  for (const Hit &H : Hits)
    if (isAbout(H, Watch::Topic::Release) &&
        std::ranges::count(Released.Releases, H.Of) == 0)
      Released.Releases.push_back(H.Of);
  if (--Released.References != 0)
    return;
  for (const Case *Leak : Released.Leaks)
    --Leak->Seen.Held;
  Released.Leaks.clear();
}

void Lifetimes::after(const Call &C, std::span<const Hit> Hits) {
  if (C.Status != CL_SUCCESS)
    return;
  if (C.Callee.Result == ValueKind::Object)
    create(C.Result, Hits);
  if (cl_event Event = C.newEvent())
    create(toWord(Event), Hits);
  if (C.is(Api::clCreateKernelsInProgram) && C.get("kernels")) {
    size_t Count = 0;
    C.Driver.clGetProgramInfo(C.get<cl_program>("program"),
                              CL_PROGRAM_NUM_KERNELS, sizeof(Count), &Count,
                              nullptr);
    for (const Word Kernel : std::span(C.get<const Word *>("kernels"), Count))
      create(Kernel, Hits);
  }
}

void Lifetimes::create(Word Handle, std::span<const Hit> Hits) {
  Object Made;
  for (const Hit &H : Hits)
    if (isAbout(H, Watch::Topic::Leak) && H.Is == Hit::Role::Mistake) {
      Made.Leaks.push_back(H.Of);
      ++H.Of->Seen.Made;
      ++H.Of->Seen.Held;
    }
  const std::scoped_lock Held(Lock);
  Objects.insert_or_assign(Handle, std::move(Made));
}

} // namespace ocltidy::verify
