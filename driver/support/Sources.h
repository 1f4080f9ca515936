// The text of the files that have findings, each read once.

#ifndef OPENCL_TIDY_DRIVER_SUPPORT_SOURCES_H
#define OPENCL_TIDY_DRIVER_SUPPORT_SOURCES_H

#include "driver/support/Disk.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MemoryBuffer.h"

namespace ocltidy::driver {

class Sources {
public:
  /// Empty when the file cannot be read.
  llvm::StringRef text(llvm::StringRef Path) {
    const auto [It, IsNew] = Texts.try_emplace(Path);
    if (IsNew)
      if (const auto Buffer = openDisk()->getBufferForFile(Path))
        It->second = (*Buffer)->getBuffer();
    return It->second;
  }

private:
  llvm::StringMap<std::string> Texts;
};

} // namespace ocltidy::driver

#endif
