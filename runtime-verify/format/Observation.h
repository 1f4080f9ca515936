// A mistake that the sanitizer has seen in a run.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_FORMAT_OBSERVATION_H
#define OPENCL_TIDY_RUNTIME_VERIFY_FORMAT_OBSERVATION_H

#include "runtime-verify/format/Verdict.h"

namespace ocltidy::verify {

struct Remarked {
  /// The executable or library, with a Line of 0, where there are no line
  /// numbers.
  std::string File;
  unsigned Line = 0;
  std::string Message;
};

struct Observation {
  std::string Check;
  Remarked What;
  std::vector<Remarked> Notes;
  Symptom Basis = Symptom::State;
  uint64_t Count = 0;
  /// Its severity is medium, not high.
  bool IsMild = false;

  Verdict verdict() const {
    return {Outcome::Confirmed,
            Count == 1 ? "seen once in this run"
                       : "seen " + std::to_string(Count) + " times in this run",
            Basis};
  }
};

} // namespace ocltidy::verify

#endif
