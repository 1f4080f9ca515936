// The settings that users give under CheckOptions in .clang-tidy.

#ifndef OPENCL_TIDY_CHECKS_RULES_OPTIONS_H
#define OPENCL_TIDY_CHECKS_RULES_OPTIONS_H

#include "checks/binding/Settings.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>
#include <vector>

namespace ocltidy {

struct OptionInfo {
  /// "opencl.Name" for the whole analysis, or "opencl-some-check.Name".
  llvm::StringLiteral Key;
  llvm::StringLiteral Default;
};

/// Every option that there is.
llvm::ArrayRef<OptionInfo> allOptions();

/// What opencl.Device says of the target; 0 where it says nothing.
struct DeviceLimits {
  int64_t WorkGroupSize = 0, LocalMemory = 0, ConstantBuffer = 0;

  bool operator==(const DeviceLimits &) const = default;
};

struct Options {
  binding::Settings Analysis;
  DeviceLimits Device;
  bool Pedantic = false;
  bool UniformWorkGroups = false;
  bool ReportDiscards = true;
  unsigned BaseAlignment = 0;
  /// Multiplies every limit on steps.
  unsigned Budget = 1;
  /// Globs of functions whose status may be dropped.
  std::vector<std::string> IgnoredFunctions;

  /// Whether the rules find the same in a trace under both.
  bool judgesLike(const Options &Other) const {
    return Pedantic == Other.Pedantic && Device == Other.Device &&
           UniformWorkGroups == Other.UniformWorkGroups &&
           BaseAlignment == Other.BaseAlignment;
  }

  /// Reads each of allOptions() through \p Lookup, which yields nothing for
  /// one that is not set. The error names the option and what is wrong with it.
  static llvm::Expected<Options>
  read(llvm::function_ref<std::optional<std::string>(llvm::StringRef Key)>
           Lookup);
};

} // namespace ocltidy

#endif
