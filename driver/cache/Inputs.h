// What a computation asked of the file system, and whether the answers hold.

#ifndef OPENCL_TIDY_DRIVER_CACHE_INPUTS_H
#define OPENCL_TIDY_DRIVER_CACHE_INPUTS_H

#include "driver/support/Disk.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <string>

namespace ocltidy::driver {

/// The real file system, which remembers every question and its answer: the
/// contents that were read, the folders listed and the look-ups that failed.
class RecordingFileSystem : public llvm::vfs::ProxyFileSystem {
public:
  RecordingFileSystem();

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  bool exists(const llvm::Twine &Path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;
  llvm::vfs::directory_iterator dir_begin(const llvm::Twine &Path,
                                          std::error_code &Error) override;
  std::error_code getRealPath(const llvm::Twine &Path,
                              llvm::SmallVectorImpl<char> &Output) override;

  /// Those whose content was asked for, whether or not they exist.
  std::vector<std::string> filesRead() const;
  /// The record, for InputChecker.
  std::string inputs() const;
  /// Adds the record of another.
  void include(llvm::StringRef Inputs);

private:
  class RecordedFile;

  std::string question(char Kind, const llvm::Twine &Path) const;

  /// The first answer to each question: a letter for its kind, then a path.
  llvm::StringMap<std::string> Answers;
};

/// Asks recorded questions again, each at most once in its life.
class InputChecker {
public:
  bool unchanged(llvm::StringRef Inputs);

private:
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk = openDisk();
  llvm::StringMap<std::string> Answers;
};

} // namespace ocltidy::driver

#endif
