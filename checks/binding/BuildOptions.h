// Reads the options that the host builds a program with.

#ifndef OPENCL_TIDY_CHECKS_BINDING_BUILDOPTIONS_H
#define OPENCL_TIDY_CHECKS_BINDING_BUILDOPTIONS_H

#include "checks/eval/Value.h"
#include "checks/ir/KernelCompiler.h"

namespace ocltidy::binding {

/// Sorts the options that matter to a parse into \p Request. \p Options is null
/// where they are not known.
void readOptions(const eval::Text *Options, llvm::ArrayRef<std::string> Folders,
                 ir::KernelRequest &Request);

/// Whether a vendor's option may add text, or choose another language.
bool mayChangeLanguage(const eval::Text *Options);

struct InvalidOption {
  std::string Option;
  /// A phrase that has the option as its subject.
  std::string Why;
};

/// An option that is neither the specification's nor could be a vendor's.
std::optional<InvalidOption> findInvalidOption(const eval::Text *Options);

} // namespace ocltidy::binding

#endif
