// Which files a run reports on.

#ifndef OPENCL_TIDY_DRIVER_PROJECT_SCOPE_H
#define OPENCL_TIDY_DRIVER_PROJECT_SCOPE_H

#include "checks/report/Report.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace ocltidy::driver {

class Scope {
public:
  explicit Scope(std::vector<std::string> Excludes = {})
      : Excludes(std::move(Excludes)) {}

  /// From now on, only what is added is in it.
  void narrow() { IsWhole = false; }
  /// Again all that is not excluded.
  void widen() { IsWhole = true; }
  /// A source file, or a header that comes with one.
  void addFile(llvm::StringRef File);
  /// A header or kernel that was named, which brings the findings that have a
  /// note in it.
  void addShared(llvm::StringRef File);
  void addFolder(llvm::StringRef Folder);

  bool isWhole() const { return IsWhole; }
  /// Whether any file's entry points may lead to a finding in it.
  bool needsAllUnits() const {
    return IsWhole || !Shared.empty() || !Folders.empty();
  }
  bool isInFolder(llvm::StringRef File) const;
  bool isExcluded(llvm::StringRef File) const;
  bool contains(llvm::StringRef File) const;
  bool contains(const Finding &Found) const;

private:
  const std::string &resolve(llvm::StringRef File) const;

  std::vector<std::string> Excludes;
  bool IsWhole = true;
  /// Without links.
  llvm::StringSet<> Files, Shared;
  std::vector<std::string> Folders;
  mutable llvm::StringMap<std::string> RealPaths;
};

} // namespace ocltidy::driver

#endif
