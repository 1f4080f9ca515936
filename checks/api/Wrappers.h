// Descriptions of functions that stand for an OpenCL call.

#ifndef OPENCL_TIDY_CHECKS_API_WRAPPERS_H
#define OPENCL_TIDY_CHECKS_API_WRAPPERS_H

#include "checks/api/Functions.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace ocltidy::api {

/// `upload(_, size, host_ptr) = clCreateBuffer(flags=36)`
struct Wrapper {
  std::string Name;
  /// The OpenCL function that it stands for.
  std::string Function;
  /// For each parameter, the OpenCL parameter that it feeds, or "_".
  std::vector<std::string> Params;
  /// OpenCL parameters that always get the same number.
  std::vector<std::pair<std::string, int64_t>> Constants;
  /// The line ends in "if unseen", and gives way to a body that is in view.
  bool IsFallback = false;

  /// The line that parseWrappers reads back.
  std::string str() const;
  /// The OpenCL function with the wrapper's parameters.
  api::Function describe() const;
};

/// Reads descriptions that are separated by new lines or semicolons.
llvm::Expected<std::vector<Wrapper>> parseWrappers(llvm::StringRef Text);

/// What a description calls \p Param.
llvm::StringRef nameInDescription(const Parameter &Param);

} // namespace ocltidy::api

#endif
