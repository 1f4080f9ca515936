// Paths as the driver compares them, and as it shows them.

#ifndef OPENCL_TIDY_DRIVER_SUPPORT_PATHS_H
#define OPENCL_TIDY_DRIVER_SUPPORT_PATHS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace ocltidy::driver {

const std::string &workingDirectory();

/// \p Path made absolute against \p Base, without dot components.
std::string absolutePath(llvm::StringRef Path,
                         llvm::StringRef Base = workingDirectory());

/// \p Path with its links resolved, or as it is when it does not exist.
std::string realPath(llvm::StringRef Path);

/// Relative to the working directory when \p Path is under it.
std::string displayPath(llvm::StringRef Path);

/// Whether \p Path is \p Folder or lies in it, going by their text.
bool isUnder(llvm::StringRef Path, llvm::StringRef Folder);

/// The way from \p Folder, which has no links in it, to \p Path.
std::string relativePath(llvm::StringRef Path, llvm::StringRef Folder);

/// The top of the Git checkout that holds \p Path; empty if none does.
llvm::StringRef checkoutOf(llvm::StringRef Path);

/// The top of the Git checkout that holds the working directory, or else the
/// working directory; without links.
const std::string &repositoryRoot();

/// Relative to repositoryRoot() when \p Path is under it.
std::string repositoryPath(llvm::StringRef Path);

/// \p Path as the path of a URI.
std::string encodeUri(llvm::StringRef Path);

/// The running program's own file.
const std::string &executablePath();

/// Another of this project's programs: beside this one, or else on PATH.
llvm::Expected<std::string> findSibling(llvm::StringRef Name);

} // namespace ocltidy::driver

#endif
