// All that the steps of one run share while they are lowered.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_PLAN_RUNSTATE_H
#define OPENCL_TIDY_RUNTIME_VERIFY_PLAN_RUNSTATE_H

#include "runtime-verify/plan/CommandQueue.h"
#include "runtime-verify/plan/Emitter.h"
#include "runtime-verify/plan/HostMemory.h"
#include "runtime-verify/plan/ObjectTable.h"
#include "runtime-verify/plan/Observer.h"
#include "runtime-verify/plan/References.h"
#include "runtime-verify/plan/RunPrograms.h"

#include <vector>

namespace ocltidy::verify {

/// Each part refers only to parts above it.
struct RunState {
  RunState(Plan &Whole, SharedSetup &Shared, std::vector<Step> &Steps)
      : Shared(Shared), Calls(Whole), Objects(Calls), Spares(Calls, Steps),
        Programs(Calls, Shared), Host(Calls, Objects),
        Queue(Calls, Objects, Spares), Observations(Calls, Queue) {}
  RunState(const RunState &) = delete;
  RunState &operator=(const RunState &) = delete;

  SharedSetup &Shared;
  Emitter Calls;
  ObjectTable Objects;
  SpareReferences Spares;
  RunPrograms Programs;
  HostMemory Host;
  CommandQueue Queue;
  Observer Observations;
};

} // namespace ocltidy::verify

#endif
