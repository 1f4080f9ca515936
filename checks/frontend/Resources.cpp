#include "checks/frontend/Resources.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace ocltidy::frontend {

/// A folder that the archive has beside the executable, or else \p Otherwise.
static std::string bundled(StringRef Name, StringRef Otherwise) {
  static char Anchor;
  SmallString<256> Path(sys::fs::getMainExecutable("opencl-tidy", &Anchor));
  sys::path::append(Path, "../../lib/opencl-tidy", Name);
  sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  return std::string(sys::fs::is_directory(Path) ? Path.str() : Otherwise);
}

const std::string &resourceDirectory() {
  static const std::string Folder = bundled("clang", OPENCL_TIDY_RESOURCE_DIR);
  return Folder;
}

const std::string &fallbackHeaders() {
  static const std::string Folder = bundled("include", "");
  return Folder;
}

} // namespace ocltidy::frontend
