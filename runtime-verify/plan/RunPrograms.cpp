// Picks the shared build of a program, or makes one for the run.

#include "runtime-verify/plan/RunPrograms.h"

namespace ocltidy::verify {

Slot RunPrograms::built(const ProgramText &Program, Slot Context) {
  if (!Own.contains(Program)) {
    if (Context == Shared.context())
      return Shared.built(Program);
    Call Build = create(Program, Context);
    Calls.emit(std::move(Build.Function), std::move(Build.Arguments));
  }
  return Own.at(Program);
}

Call RunPrograms::create(const ProgramText &Program, Slot Context) {
  const Slot Handle = Own[Program] = Calls.addSlot("program");
  ProgramCalls Planned = planBuild(Handle, Context, Program);
  Calls.emit(std::move(Planned.Create.Function),
             std::move(Planned.Create.Arguments), Handle);
  return std::move(Planned.Build);
}

} // namespace ocltidy::verify
