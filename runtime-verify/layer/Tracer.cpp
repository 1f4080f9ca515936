// Counts the calls that findings are about, and makes them fail on request.

#include "runtime-verify/layer/Tracer.h"

#include "runtime-verify/layer/RealValues.h"
#include "runtime-verify/layer/Report.h"
#include "runtime-verify/layer/guards/GuardedLaunch.h"
#include "runtime-verify/layer/sanitizer/Crashes.h"
#include "runtime-verify/layer/shadow/Heap.h"
#include "runtime-verify/replay/ErrorNames.h"

#include <cstdlib>

namespace ocltidy::verify {
namespace {

/// The case whose call was made to fail in this thread, until the next call.
thread_local const Case *JustFailed = nullptr;

std::vector<Case> casesOf(const Board &Shared) {
  std::vector<Case> Cases;
  for (Watch &Plan : Shared.watches())
    Cases.push_back({std::move(Plan), Shared.sightings()[Cases.size()]});
  return Cases;
}

void countOpenCalls(std::span<const Hit> Hits, int Change) {
  for (const Hit &H : Hits)
    if (H.Is == Hit::Role::Mistake)
      H.Of->Seen.InMistake += Change;
    else if (H.Is == Hit::Role::Focus)
      H.Of->Seen.InFocus += Change;
}

} // namespace

Tracer *Tracer::active() {
  // Never destroyed: static destructors of the program release objects.
  static Tracer *const Instance = []() -> Tracer * {
    const heap::InsideOpenCL Inside;
    const char *Path = std::getenv(BoardVariable);
    const std::optional<Board> Shared = Path ? Board::open(Path) : std::nullopt;
    return Shared ? new Tracer(*Shared) : nullptr;
  }();
  return Instance;
}

Tracer::Tracer(const Board &Shared)
    : Shared(Shared), Cases(casesOf(Shared)), Places(Cases),
      Checks(Shared.header().Guards) {
  Shared.header().SawCall = true;
  sendReportsTo(this->Shared);
}

void Tracer::trace(Call &C) {
  const heap::InsideOpenCL Inside;
  C.At = &Places.current(C.Callee);
  if (C.At->Calls <= CloselyWatchedLaunches)
    ++C.At->Calls;
  const OpenCall Open(*C.At);
  std::vector<Hit> Hits = C.At->Hits;
  if (Shared.header().Inject)
    noteProgress(C);
  for (const Hit &H : Hits)
    if (H.Is == Hit::Role::Mistake)
      ++H.Of->Seen.Calls;
  if (inject(C, Hits))
    return;

  std::erase_if(Hits, [&](const Hit &H) {
    // What goes wrong after an injection may be its doing.
    if (H.Is != Hit::Role::Creation && Shared.header().Injected) {
      H.Of->Seen.Doubt.offer("it ran after another call was made to fail");
      return true;
    }
    return H.Is == Hit::Role::Focus && H.Of->Seen.Calls == 0;
  });

  // A query is judged by the size of its answer, which few programs ask for.
  size_t AnswerSize = 0;
  if (!Hits.empty() && C.has("param_value_size_ret") &&
      !C.get("param_value_size_ret"))
    C.set("param_value_size_ret", &AnswerSize);

  countOpenCalls(Hits, 1);
  Checks.invoke(C, [&] {
    for (const Hit &H : Hits)
      if (H.Is != Hit::Role::Creation)
        judgeRealValues(C, H);
  });
  countOpenCalls(Hits, -1);
  if (C.Result && C.Callee.Name.starts_with("clCreateContext"))
    Shared.header().SawContext = true;
}

bool Tracer::inject(Call &C, std::span<const Hit> Hits) {
  if (!Shared.header().Inject)
    return false;
  for (const Hit &H : Hits) {
    if (H.Is != Hit::Role::Mistake ||
        H.Of->Plan.About != Watch::Topic::LostStatus ||
        H.Of->Seen.Injection.made())
      continue;
    // Every function may give this error.
    C.end(CL_OUT_OF_HOST_MEMORY);
    H.Of->Seen.Injection.offer(C.describe() + " was made to return " +
                               describeStatus(C.Status));
    Shared.header().Injected = true;
    JustFailed = H.Of;
    return true;
  }
  return false;
}

void Tracer::noteProgress(const Call &C) {
  // A program that handles the error may clean up, or ask what went wrong.
  const std::string_view Name = C.Callee.Name;
  if (!JustFailed || Name.starts_with("clRelease") || Name.ends_with("Info"))
    return;
  JustFailed->Seen.Confirmation.offer(JustFailed->Seen.Injection.text() +
                                          ", and the program goes on to call " +
                                          std::string(Name),
                                      Symptom::Injected);
  JustFailed = nullptr;
}

} // namespace ocltidy::verify
