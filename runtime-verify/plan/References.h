// Counted objects, and the spare references that keep them from dangling.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_PLAN_REFERENCES_H
#define OPENCL_TIDY_RUNTIME_VERIFY_PLAN_REFERENCES_H

#include "runtime-verify/format/Step.h"
#include "runtime-verify/plan/Emitter.h"
#include "runtime-verify/plan/ObjectTable.h"

#include <map>
#include <string>
#include <vector>

namespace ocltidy::verify {

/// How the API spells the calls for one kind of counted object.
struct CountedApi {
  std::string Noun;
  cl_uint ReferenceCount;

  std::string infoCall() const { return "clGet" + Noun + "Info"; }
};

CountedApi apiFor(const Object &Counted);

/// Retains each object once for every step that will release it, so that a
/// release too many shows in a count and frees nothing.
class SpareReferences {
public:
  SpareReferences(Emitter &Calls, std::vector<Step> &Steps);

  void hold(Object &Made);

private:
  Emitter &Calls;
  std::map<std::string, uint64_t> ReleaseCounts;
};

} // namespace ocltidy::verify

#endif
