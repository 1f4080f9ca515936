#include "driver/project/Scope.h"
#include "driver/project/FileKinds.h"
#include "driver/support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"
#include <fnmatch.h>

using namespace llvm;

namespace ocltidy::driver {

const std::string &Scope::resolve(StringRef File) const {
  const auto [Known, IsNew] = RealPaths.try_emplace(File);
  if (IsNew)
    Known->second = realPath(File);
  return Known->second;
}

void Scope::addFile(StringRef File) { Files.insert(resolve(File)); }
void Scope::addShared(StringRef File) { Shared.insert(resolve(File)); }
void Scope::addFolder(StringRef Folder) { Folders.push_back(resolve(Folder)); }

bool Scope::isInFolder(StringRef File) const {
  return any_of(Folders, [&](StringRef Folder) {
    return isUnder(resolve(File), Folder);
  });
}

/// Whether \p Glob matches \p Path or a folder that holds it.
static bool leadsTo(const std::string &Glob, StringRef Path) {
  return fnmatch(Glob.c_str(), Path.str().c_str(), FNM_LEADING_DIR) == 0;
}

bool Scope::isExcluded(StringRef File) const {
  return any_of(Excludes, [&](StringRef Given) {
    const std::string Glob =
        sys::path::remove_leading_dotslash(Given.rtrim('/')).str();
    if (Given.starts_with("/"))
      return leadsTo(Glob, File) || leadsTo(Glob, resolve(File));
    const std::string FromHere =
        relativePath(File, resolve(workingDirectory()));
    if (Given.starts_with("./") || Given.starts_with("../"))
      return leadsTo(Glob, FromHere);
    // The folders above the checkout are no part of the project.
    std::string Path = repositoryPath(File);
    if (leadsTo(Glob, FromHere))
      return true;
    if (StringRef(Path).starts_with("/"))
      Path = FromHere;
    return leadsTo(Glob, Path) || leadsTo("*/" + Glob, Path);
  });
}

bool Scope::contains(StringRef File) const {
  return !isExcluded(File) &&
         (IsWhole || Files.contains(resolve(File)) ||
          Shared.contains(resolve(File)) || isInFolder(File));
}

bool Scope::contains(const Finding &Found) const {
  // A mistake in a kernel also belongs to the code that builds it.
  const auto Brings = [&](const Note &N) {
    return isKernel(Found.At.File) ? contains(N.At.File)
                                   : Shared.contains(resolve(N.At.File));
  };
  return contains(Found.At.File) ||
         (!isExcluded(Found.At.File) && any_of(Found.Notes, Brings));
}

} // namespace ocltidy::driver
