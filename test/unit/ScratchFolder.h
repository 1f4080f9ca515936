// A folder for one test's files, which goes away with the object.

#ifndef OPENCL_TIDY_TEST_UNIT_SCRATCHFOLDER_H
#define OPENCL_TIDY_TEST_UNIT_SCRATCHFOLDER_H

#include "driver/support/AtomicFile.h"
#include "driver/support/Sources.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include <gtest/gtest.h>

namespace ocltidy::driver {

class ScratchFolder {
public:
  ScratchFolder() {
    EXPECT_FALSE(llvm::sys::fs::createUniqueDirectory("opencl-tidy", Root));
  }
  ScratchFolder(const ScratchFolder &) = delete;
  ~ScratchFolder() { EXPECT_FALSE(llvm::sys::fs::remove_directories(Root)); }

  std::string path(llvm::StringRef Name) const {
    return (Root + "/" + Name).str();
  }
  void write(llvm::StringRef Name, llvm::StringRef Text) const {
    EXPECT_FALSE(writeAtomically(path(Name), Text));
  }
  std::string read(llvm::StringRef Name) const {
    return Sources().text(path(Name)).str();
  }

private:
  llvm::SmallString<128> Root;
};

} // namespace ocltidy::driver

#endif
