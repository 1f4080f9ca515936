// Finds and reads the files that hold kernels.

#ifndef OPENCL_TIDY_CHECKS_BINDING_KERNELFILES_H
#define OPENCL_TIDY_CHECKS_BINDING_KERNELFILES_H

#include "checks/binding/Settings.h"
#include "checks/ir/Module.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace ocltidy::binding {

class KernelFiles {
public:
  KernelFiles(const Settings &Config, llvm::vfs::FileSystem &Disk)
      : Config(Config), Disk(Disk) {}

  struct Contents {
    /// In UTF-8, or as it is if it has no byte-order mark.
    std::string Text;
    /// The length of the byte-order mark that was removed.
    unsigned Skipped = 0;
  };
  /// Null if \p Path cannot be read.
  const Contents *read(llvm::StringRef Path);

  /// Where \p Host might find a file: beside its source, where it is compiled
  /// and on the KernelPath.
  std::vector<std::string> folders(const ir::Module &Host);
  std::vector<std::string> kernelPath(const ir::Module &Host);
  /// The file that \p Host opens as \p Name; empty if there is none.
  std::string find(llvm::StringRef Name, const ir::Module &Host);
  /// The files that match \p Pattern, from the nearest folder that has any.
  std::vector<std::string> glob(llvm::StringRef Pattern,
                                const ir::Module &Host);

private:
  const Settings &Config;
  llvm::vfs::FileSystem &Disk;
  llvm::StringMap<std::optional<Contents>> Cache;
};

/// \p Name, taken from \p Folder unless it is absolute.
std::string joinPath(llvm::StringRef Folder, llvm::StringRef Name);

} // namespace ocltidy::binding

#endif
