// What the checks report. Plain data: showing it needs no parsed source.

#ifndef OPENCL_TIDY_CHECKS_REPORT_REPORT_H
#define OPENCL_TIDY_CHECKS_REPORT_REPORT_H

#include "checks/rules/Diagnostic.h"
#include <string>
#include <vector>

namespace ocltidy {

struct Finding {
  std::string Check;
  Position At;
  std::string Message;
  std::vector<Note> Notes;
  /// To be applied together or not at all.
  std::vector<Edit> Fix;
  /// A JSON object for opencl-verify; empty when none was asked for.
  std::string Witness;
};

/// A kernel that the program creates.
struct KernelBinding {
  /// Empty when the name is not known.
  std::string Name;
  Position At;
  /// Empty when the kernel is bound to its source.
  std::string WhyUnbound;
};

/// A function whose evaluation ran out of budget.
struct CutShort {
  std::string Function;
  Position At;
};

struct Report {
  /// Ordered by file and offset, with precedence already settled.
  std::vector<Finding> Findings;
  /// Call sites that are OpenCL calls, directly or through a wrapper.
  unsigned Calls = 0;
  std::vector<KernelBinding> Kernels;
  std::vector<CutShort> Unfinished;
  /// Lines for the Wrappers option that describe the wrappers in view.
  std::vector<std::string> InferredWrappers;
  /// The stage that was asked for, as text.
  std::string Dump;
};

} // namespace ocltidy

#endif
