// Paths as the driver compares them, and as it shows them.

#include "driver/support/Paths.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace ocltidy::driver {

const std::string &workingDirectory() {
  static const std::string Directory = [] {
    SmallString<256> Path;
    return sys::fs::current_path(Path) ? "/" : std::string(Path);
  }();
  return Directory;
}

std::string absolutePath(StringRef Path, StringRef Base) {
  SmallString<256> Full(Path);
  sys::fs::make_absolute(Base, Full);
  SmallString<256> Plain(Full);
  sys::path::remove_dots(Plain, /*remove_dot_dot=*/true);
  // After a link, ".." does not lead back to where the text says.
  if (Full.str().contains("..") && sys::fs::exists(Full) &&
      !sys::fs::equivalent(Full, Plain))
    return realPath(Full);
  return std::string(Plain);
}

std::string realPath(StringRef Path) {
  SmallString<256> Real;
  return sys::fs::real_path(Path, Real) ? Path.str() : std::string(Real);
}

std::string displayPath(StringRef Path) {
  static const std::string Real = realPath(workingDirectory());
  for (const StringRef Base : {StringRef(workingDirectory()), StringRef(Real)})
    if (StringRef Rest = Path;
        Rest.consume_front(Base) && Rest.consume_front("/"))
      return Rest.str();
  return Path.str();
}

const std::string &executablePath() {
  static char Anchor;
  static const std::string Path =
      sys::fs::getMainExecutable("opencl-tidy", &Anchor);
  return Path;
}

} // namespace ocltidy::driver
