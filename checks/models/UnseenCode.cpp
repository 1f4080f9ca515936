#include "checks/models/UnseenCode.h"

using ocltidy::summary::Audience;

namespace ocltidy::models {

void UnseenCode::add(Gap Added) {
  Added.Before = Known.Events.size();
  if (Out.Gaps.empty() || Out.Gaps.back() != Added)
    Out.Gaps.push_back(Added);
}

void UnseenCode::ownCodeRan() { add({}); }

void UnseenCode::unknownCodeRan(Audience Reach) {
  const size_t Before = Out.Gaps.size();
  add({.IsOutside = true, .KnowsCallers = Reach != Audience::Anyone});
  Out.MaySetDefaults |= Reach != Audience::Anyone;
  const eval::EscapeSet &Escaped = Eval.Mem.Escaped;
  if (std::exchange(EscapedAtGap, Escaped.handles().size()) == EscapedAtGap &&
      Out.Gaps.size() == Before)
    return;
  for (const Object *Handle : Escaped.handles())
    if (Eval.Mem.isOwn(*Handle) && !Out.Exposed.contains(Handle) &&
        Escaped.audience(*Handle) <= Reach)
      Out.Exposed[Handle] = Known.Events.size();
}

void UnseenCode::observe(const Event &Call) {
  if (Call.Api->Name == "clCreateUserEvent" && Call.Result)
    UserEvents.push_back(Call.Result);
  // Another thread may set such an event at any time.
  for (const Object *Handle : UserEvents)
    if (Eval.Mem.Escaped.contains(*Handle))
      Out.Exposed.try_emplace(Handle, Call.Number);
  // A description tells only one of the things that its wrapper does.
  if (Call.Api->Described)
    ownCodeRan();
}

} // namespace ocltidy::models
