// Paths as the driver compares them, and as it shows them.

#include "driver/support/Paths.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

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
  SmallString<256> Full(sys::path::is_absolute(Path) ? "" : Base);
  sys::path::append(Full, Path);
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

bool isUnder(StringRef Path, StringRef Folder) {
  return Path.consume_front(Folder.rtrim('/')) &&
         (Path.empty() || Path.starts_with("/"));
}

std::string relativePath(StringRef Path, StringRef Folder) {
  const std::string Target =
      isUnder(Path, Folder) ? Path.str() : realPath(Path);
  std::string Up;
  for (; !isUnder(Target, Folder) && !Folder.empty();
       Folder = sys::path::parent_path(Folder))
    Up += "../";
  return Up + StringRef(Target).substr(Folder.size()).ltrim('/').str();
}

StringRef checkoutOf(StringRef Path) {
  while (!Path.empty() && !sys::fs::exists(Path + "/.git"))
    Path = sys::path::parent_path(Path);
  return Path;
}

const std::string &repositoryRoot() {
  static const std::string Start = realPath(workingDirectory()),
                           Root = checkoutOf(Start).str();
  return Root.empty() ? Start : Root;
}

std::string repositoryPath(StringRef Path) {
  const std::string Relative = relativePath(Path, repositoryRoot());
  return Relative.starts_with("../") ? Path.str() : Relative;
}

std::string encodeUri(StringRef Path) {
  std::string Uri;
  for (const char C : Path)
    Uri += isAlnum(C) || StringRef("/-._~").contains(C)
               ? std::string(1, C)
               : "%" + toHex(StringRef(&C, 1));
  return Uri;
}

const std::string &executablePath() {
  static char Anchor;
  static const std::string Path =
      sys::fs::getMainExecutable("opencl-tidy", &Anchor);
  return Path;
}

Expected<std::string> findSibling(StringRef Name) {
  const StringRef Beside = sys::path::parent_path(executablePath());
  if (auto Path = sys::findProgramByName(Name, Beside))
    return *Path;
  if (auto Path = sys::findProgramByName(Name))
    return *Path;
  return createStringError("it is neither in " + Beside + " nor on PATH");
}

} // namespace ocltidy::driver
