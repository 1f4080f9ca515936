// The directives that lead a file, in a form that means the same in any file.

#ifndef OPENCL_TIDY_DRIVER_PARSE_PREAMBLE_H
#define OPENCL_TIDY_DRIVER_PARSE_PREAMBLE_H

#include "llvm/Support/VirtualFileSystem.h"
#include <string>
#include <vector>

namespace ocltidy::driver {

/// An include, a definition, or a conditional that holds nothing but such.
struct Directive {
  /// Whole lines. A header of the project is named by its path.
  std::string Text;
  /// Where the file has it.
  size_t Begin = 0, End = 0;
};

/// \p Source ends in a null. \p Folders are where it looks for a quoted header,
/// before the system's folders: its own first.
std::vector<Directive> readPreamble(llvm::StringRef Source,
                                    llvm::ArrayRef<std::string> Folders,
                                    llvm::vfs::FileSystem &Files);

} // namespace ocltidy::driver

#endif
