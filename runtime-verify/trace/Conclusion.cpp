// One symptom outweighs any doubt, and one doubt outweighs all good calls.

#include "runtime-verify/trace/Conclusion.h"

namespace ocltidy::verify {
namespace {

Verdict inconclusive(std::string Reason) {
  return {Outcome::Inconclusive, std::move(Reason)};
}

/// The program made no further OpenCL call after the one that was made to fail.
Verdict afterInjection(const Sighting &Seen, const ProgramEnd &End) {
  const std::string Story =
      Seen.Injection.text() + ", and the program " + End.describe();
  if (End.faulted() || (End.Signal == 0 && End.ExitCode == 0))
    return {Outcome::Confirmed, Story, Symptom::Injected};
  return inconclusive(Story + ", so it may have noticed");
}

Verdict withoutCalls(const Watch &Plan, const Sighting &Seen,
                     const Board::Header &Run, const ProgramEnd &End) {
  if (!Run.SawCall)
    return inconclusive("no OpenCL call was intercepted; if the program made "
                        "some, try another --intercept");
  if (Seen.Unlocated)
    return inconclusive(Plan.Mistake.Function +
                        " was called from code without line numbers; build "
                        "with -g");
  if (Run.Injected)
    return inconclusive("it did not run after another call was made to fail");
  return {Outcome::NotReached,
          Plan.Mistake.Function + " was not called here" +
              (End.Signal ? " before the program " + End.describe() : "")};
}

Verdict ofLeak(const Sighting &Seen, const ProgramEnd &End) {
  const std::string Made = std::to_string(Seen.Made);
  if (Seen.Held == 0)
    return {Outcome::NotObserved,
            "every object made here was released, " + Made + " in all"};
  if (End.Signal != 0)
    return inconclusive("the program " + End.describe() +
                        " before it could release its objects");
  if (Seen.Made == 1)
    return inconclusive("the call ran once, so nothing could pile up");
  const std::string Count =
      std::to_string(Seen.Held) + " of the " + Made + " objects made here ";
  // Many programs leave their last object to the system.
  if (Seen.Held == 1)
    return {Outcome::NotObserved, "only " + Count + "was never released"};
  return {Outcome::Confirmed, Count + "were never released", Symptom::State};
}

} // namespace

Verdict conclude(const Watch &Plan, const Sighting &Seen,
                 const Board::Header &Run, const ProgramEnd &End) {
  // The program can scribble on the board as on any of its memory.
  const bool DiedInCall =
      End.faulted() && Seen.InMistake > 0 && Plan.About == Watch::Topic::Values;
  for (const Remark *Shown :
       {&Seen.Confirmation, DiedInCall ? &Seen.Confirmation : &Seen.Objection})
    if (Shown->made() &&
        static_cast<size_t>(Shown->basis()) < SymptomNames.size())
      return {Outcome::Confirmed, Shown->text(), Shown->basis()};
  if (Seen.Injection.made())
    return afterInjection(Seen, End);

  if (Seen.InMistake > 0 || Seen.InFocus > 0) {
    const std::string Story =
        "the program " + End.describe() + " inside " +
        (Seen.InMistake > 0 ? Plan.Mistake : Plan.Focus).Function;
    if (End.faulted() && Plan.About != Watch::Topic::LostStatus &&
        Plan.About != Watch::Topic::Leak)
      return {Outcome::Confirmed, Story, Symptom::Crash};
    return inconclusive(Story);
  }
  if (Seen.Doubt.made())
    return inconclusive(Seen.Doubt.text());
  if (Seen.Calls == 0)
    return withoutCalls(Plan, Seen, Run, End);
  if (Seen.UnreadGuards > 0)
    return inconclusive("the program " + End.describe() +
                        " before the guard bytes could be read");
  if (Plan.About == Watch::Topic::Leak)
    return ofLeak(Seen, End);
  if (!Seen.Reassurance.made())
    return inconclusive(Plan.Buffers.empty()
                            ? "the call ran, but not the " +
                                  Plan.Focus.Function +
                                  " that would show the symptom"
                            : "the call ran, but no kernel used the buffer "
                              "that the finding names");

  Verdict Fine{Outcome::NotObserved, Seen.Reassurance.text()};
  if (Seen.Calls > 1)
    Fine.Evidence += " (the first of " + std::to_string(Seen.Calls) + " calls)";
  return Fine;
}

} // namespace ocltidy::verify
