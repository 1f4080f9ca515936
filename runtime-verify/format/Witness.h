// A witness as docs/witness-format.md describes it.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_FORMAT_WITNESS_H
#define OPENCL_TIDY_RUNTIME_VERIFY_FORMAT_WITNESS_H

#include "runtime-verify/format/Step.h"
#include "runtime-verify/format/Verdict.h"

#include <map>
#include <string>
#include <vector>

namespace ocltidy::verify {

struct Witness {
  /// The newest; each version has all that those before it have.
  static constexpr uint64_t Version = 2;

  /// `program` or `chosen`.
  std::string Values;
  Symptom Predicted = Symptom::ErrorCode;
  /// If not empty, a replay with no symptom is inconclusive for this reason.
  std::string Doubt;
  /// A program's keys are read like a step's.
  std::map<std::string, Step> Programs;
  /// Whole runs: `setup` and `then` are already in place.
  std::vector<Step> Flagged;
  std::vector<Step> Control;
};

} // namespace ocltidy::verify

#endif
