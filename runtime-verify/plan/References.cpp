// Names the calls of counted objects, and retains the spares.

#include "runtime-verify/plan/References.h"

#include <cassert>

namespace ocltidy::verify {

CountedApi apiFor(const Object &Counted) {
  switch (Counted.Is) {
  case Object::Kind::Sampler:
    return {"Sampler", CL_SAMPLER_REFERENCE_COUNT};
  case Object::Kind::Kernel:
    return {"Kernel", CL_KERNEL_REFERENCE_COUNT};
  case Object::Kind::Event:
    return {"Event", CL_EVENT_REFERENCE_COUNT};
  case Object::Kind::Context:
    return {"Context", CL_CONTEXT_REFERENCE_COUNT};
  case Object::Kind::Program:
    return {"Program", CL_PROGRAM_REFERENCE_COUNT};
  case Object::Kind::Queue:
    return {"CommandQueue", CL_QUEUE_REFERENCE_COUNT};
  default:
    assert((Counted.Is == Object::Kind::Buffer ||
            Counted.Is == Object::Kind::Image) &&
           "host memory has no reference count");
    return {"MemObject", CL_MEM_REFERENCE_COUNT};
  }
}

SpareReferences::SpareReferences(Emitter &Calls, std::vector<Step> &Steps)
    : Calls(Calls) {
  // A malformed step is refused in its turn, with its place.
  for (Step &S : Steps)
    if (S.isText("op") && S.text("op") == "release" && S.isText("object"))
      ++ReleaseCounts[S.text("object")];
}

void SpareReferences::hold(Object &Made) {
  assert(Made.Spare == 0 && "its spares are held already");
  if (Made.Missing)
    return;
  Made.Spare = ReleaseCounts[Made.Name];
  for (uint64_t I = 0; I < Made.Spare; ++I)
    Calls.emit("clRetain" + apiFor(Made).Noun, {Made.Handle});
}

} // namespace ocltidy::verify
