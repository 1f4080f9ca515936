// Computes each result in a worker process, unless the cache has it.

#ifndef OPENCL_TIDY_DRIVER_RUN_JOBS_H
#define OPENCL_TIDY_DRIVER_RUN_JOBS_H

#include "driver/cache/Cache.h"
#include "llvm/Support/Error.h"
#include <functional>

namespace ocltidy::driver {

using FileSystemPtr = llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>;

struct Job {
  /// All that the result depends on, other than the files that it reads.
  std::string Key;
  std::string Directory;
  /// Costly jobs start first, so that no worker is left alone with one.
  uint64_t Cost = 0;
  /// Must reach files only through the file system that it is given.
  std::function<llvm::Expected<std::string>(FileSystemPtr)> Compute;
};

struct JobResult {
  enum StatusKind : uint8_t { Done, Failed, Crashed };

  StatusKind Status = Done;
  /// The value, the error's message, or how the worker died.
  std::string Text;
  bool Cached = false;
};

class JobRunner {
public:
  /// \p Store may be null.
  JobRunner(unsigned Workers, Cache *Store) : Workers(Workers), Store(Store) {}

  /// The results are in the order of \p Jobs. \p Activity labels the progress
  /// line.
  std::vector<JobResult> run(llvm::ArrayRef<Job> Jobs,
                             llvm::StringRef Activity);

private:
  std::string compute(const Job &J) const;

  unsigned Workers;
  Cache *Store;
};

} // namespace ocltidy::driver

#endif
