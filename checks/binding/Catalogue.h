// The kernel sources of a project, among which a kernel is looked for by name.

#ifndef OPENCL_TIDY_CHECKS_BINDING_CATALOGUE_H
#define OPENCL_TIDY_CHECKS_BINDING_CATALOGUE_H

#include "checks/program/KernelTexts.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace ocltidy::binding {

struct Catalogue {
  /// Absolute, and in order.
  std::vector<std::string> Files;
  std::vector<program::KernelText> Texts;

  /// Adds the kernel files in and under \p Folder.
  void addFolder(llvm::StringRef Folder, llvm::vfs::FileSystem &Disk);
  /// The same for the project that has \p Sources, which are compiled in
  /// \p Directory.
  void addProject(llvm::ArrayRef<llvm::StringRef> Sources,
                  llvm::StringRef Directory, llvm::vfs::FileSystem &Disk);
};

/// Whether \p Source looks as if it defined a function called \p Name.
bool seemsToDefine(llvm::StringRef Source, llvm::StringRef Name);

} // namespace ocltidy::binding

#endif
