// The programs that one run uses: the shared ones, and those it builds itself.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_PLAN_RUNPROGRAMS_H
#define OPENCL_TIDY_RUNTIME_VERIFY_PLAN_RUNPROGRAMS_H

#include "runtime-verify/plan/Emitter.h"
#include "runtime-verify/plan/Programs.h"

#include <map>
#include <string>

namespace ocltidy::verify {

class RunPrograms {
public:
  RunPrograms(Emitter &Calls, SharedSetup &Shared)
      : Calls(Calls), Shared(Shared) {}

  const ProgramText &named(const std::string &Name) const {
    return Shared.programNamed(Name);
  }
  /// The handle of \p Program in \p Context, built when it is first needed.
  Slot built(const ProgramText &Program, Slot Context);
  /// Creates \p Program anew for later steps. Returns the call that builds it,
  /// which is the caller's to emit.
  [[nodiscard]] Call create(const ProgramText &Program, Slot Context);
  /// A new context can use no program of the old one.
  void forget() { Own.clear(); }

private:
  Emitter &Calls;
  SharedSetup &Shared;
  std::map<ProgramText, Slot> Own;
};

} // namespace ocltidy::verify

#endif
