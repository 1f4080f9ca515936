// What the Git checkout was like before the changes that it has now.

#ifndef OPENCL_TIDY_DRIVER_PROJECT_REVISION_H
#define OPENCL_TIDY_DRIVER_PROJECT_REVISION_H

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"

namespace ocltidy::driver {

/// All paths are absolute and without links.
struct Revision {
  /// Of the files that are changed or gone. A renamed one has its old text
  /// under both names.
  llvm::StringMap<std::string> Texts;
  /// The files that it did not have, untracked ones included.
  llvm::StringSet<> Added;
  /// From a renamed file's old name to its new one.
  llvm::StringMap<std::string> NewNames;

  /// Reads the last commit that HEAD has in common with \p Name, so that what
  /// another branch has gained since is no change.
  static llvm::Expected<Revision> read(llvm::StringRef Name);
};

} // namespace ocltidy::driver

#endif
