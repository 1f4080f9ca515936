// Finds statuses that nothing reads. This follows every path, error exits
// included, and so works on the text of each function instead of its values.

#ifndef OPENCL_TIDY_CHECKS_STATUS_STATUSES_H
#define OPENCL_TIDY_CHECKS_STATUS_STATUSES_H

#include "checks/summary/Summaries.h"

namespace ocltidy::status {

struct LostStatus {
  enum LossKind : uint8_t {
    /// The result is not used.
    Discarded,
    /// Null is passed for the status, and the handle is not tested.
    NotTaken,
    /// Stored in Variable, which Later stores to before anything reads it.
    Overwritten,
    /// Stored in Variable, which nothing reads afterwards.
    NeverRead,
  };

  LossKind Kind = Discarded;
  const program::FunctionInfo *In = nullptr;
  /// An OpenCL call, or a call of a helper that passes a status on.
  const ir::Node *Call = nullptr;
  /// The OpenCL call that yields the status, and what it is.
  const ir::Node *Origin = nullptr;
  const api::Function *Api = nullptr;
  std::string Variable;
  /// Also, for the first two kinds, a test of an older status in Variable.
  const ir::Node *Later = nullptr;
};

} // namespace ocltidy::status

#endif
