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

struct Options {
  binding::Settings Analysis;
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
    return Pedantic == Other.Pedantic &&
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
