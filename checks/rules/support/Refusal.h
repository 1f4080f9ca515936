// The violation of a call that the specification has the driver refuse.

#ifndef OPENCL_TIDY_CHECKS_RULES_SUPPORT_REFUSAL_H
#define OPENCL_TIDY_CHECKS_RULES_SUPPORT_REFUSAL_H

#include "checks/rules/Violation.h"
#include "spec/OpenCL.h"

namespace ocltidy::rules {

struct Refusal {
  /// What the call is given.
  std::string Reason;
  /// CL_SUCCESS where no driver can notice.
  cl_int Error;
  Mistake What;

  std::string message() const;
  Mistake mistake() const { return What; }
};

/// Whether the analysis has picked one of several values to get to \p Reached.
bool restsOnGuess(const Path &Reached);

} // namespace ocltidy::rules

#endif
