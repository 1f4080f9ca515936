// The sources as a run sees them: the disk, but for an editor's unsaved text or
// an earlier revision's.

#ifndef OPENCL_TIDY_DRIVER_SUPPORT_DISK_H
#define OPENCL_TIDY_DRIVER_SUPPORT_DISK_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace ocltidy::driver {

/// Each has a working directory of its own.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> openDisk();

/// While it lives, openDisk() gives these texts for these absolute paths, and
/// for any link to them. The files need not exist.
class Substitution {
public:
  explicit Substitution(const llvm::StringMap<std::string> &Texts);
  Substitution(const Substitution &) = delete;
  Substitution &operator=(const Substitution &) = delete;
  ~Substitution();

private:
  class FileSystem;
  friend llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> openDisk();

  llvm::IntrusiveRefCntPtr<llvm::vfs::InMemoryFileSystem> Memory;
  llvm::DenseMap<llvm::sys::fs::UniqueID, std::string> Paths;
};

} // namespace ocltidy::driver

#endif
