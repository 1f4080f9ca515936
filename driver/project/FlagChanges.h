// What an editor's configuration does to a file's compile command. The files
// that are not open must get the same, or their macros would disagree.

#ifndef OPENCL_TIDY_DRIVER_PROJECT_FLAGCHANGES_H
#define OPENCL_TIDY_DRIVER_PROJECT_FLAGCHANGES_H

#include "driver/project/CompileCommand.h"

namespace ocltidy::driver {

class FlagChanges {
public:
  /// From \p Command to the editor's \p Language, \p Standard and preprocessor
  /// \p Flags, which come in pairs of a flag and its value.
  FlagChanges(const CompileCommand &Command, llvm::StringRef Language,
              llvm::StringRef Standard, llvm::ArrayRef<std::string> Flags);

  /// With no changes it leaves \p Command as it is, and so shares the cache of
  /// the command line.
  void apply(CompileCommand &Command) const;

private:
  std::vector<std::string> Added, RemovedMacros;
  /// For the files that are in the language of the one that was compared.
  bool IsForC = false;
  std::string Language, Standard;
};

} // namespace ocltidy::driver

#endif
