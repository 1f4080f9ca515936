// A folder of results, each valid while the files that it read are unchanged.

#ifndef OPENCL_TIDY_DRIVER_CACHE_CACHE_H
#define OPENCL_TIDY_DRIVER_CACHE_CACHE_H

#include "driver/cache/Inputs.h"
#include <optional>
#include <string>

namespace ocltidy::driver {

/// Any number of processes may use one folder at once, and may be killed at
/// any time. A cache never fails: what cannot be read or written is a miss.
class Cache {
public:
  /// Entries of a program with another \p ToolIdentity are never found.
  Cache(std::string Directory, std::string ToolIdentity);

  std::optional<std::string> find(llvm::StringRef Key,
                                  std::string *Inputs = nullptr);

  /// \p Inputs comes from the RecordingFileSystem that \p Value was made with.
  void store(llvm::StringRef Key, llvm::StringRef Inputs,
             llvm::StringRef Value) const;

  /// Removes the least recently used entries once the folder is too large.
  void prune() const;

private:
  std::string pathOf(llvm::StringRef Key) const;

  std::string Directory;
  std::string ToolIdentity;
  InputChecker Checker;
};

} // namespace ocltidy::driver

#endif
