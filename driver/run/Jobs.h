// Computes each result in a worker process, unless the cache has it.

#ifndef OPENCL_TIDY_DRIVER_RUN_JOBS_H
#define OPENCL_TIDY_DRIVER_RUN_JOBS_H

#include "driver/cache/Cache.h"
#include "llvm/Support/Error.h"
#include <functional>

namespace ocltidy::driver {

using FileSystemPtr = llvm::IntrusiveRefCntPtr<RecordingFileSystem>;

struct Job {
  /// All that the result depends on, other than the files that it reads.
  std::string Key;
  std::string Directory;
  /// Costly jobs start first, so that no worker is left alone with one.
  uint64_t Cost = 0;
  /// Jobs that have the same, unless it is empty, can share some of their work.
  std::string Kin;
  /// Must reach files only through the file system that it is given.
  std::function<llvm::Expected<std::string>(FileSystemPtr)> Compute;
};

struct JobResult {
  enum StatusKind : uint8_t { Done, Failed, Crashed };

  StatusKind Status = Done;
  /// The value, the error's message, or how the worker died.
  std::string Text;
};

/// Computes several jobs of one kin, by their indices. It forks, and each
/// process returns once: with the value of one job, or with nothing. A job that
/// gets no value this way is computed alone.
using SharedCompute =
    llvm::function_ref<std::optional<std::pair<size_t, std::string>>(
        llvm::ArrayRef<size_t> Batch, FileSystemPtr Files)>;

class JobRunner {
public:
  using Receiver = llvm::function_ref<void(size_t Index, JobResult Result)>;

  /// \p Store may be null.
  JobRunner(unsigned Workers, Cache *Store) : Workers(Workers), Store(Store) {}

  /// \p Finished gets each result, in no set order. \p Activity labels the
  /// progress line.
  void run(llvm::ArrayRef<Job> Jobs, llvm::StringRef Activity,
           Receiver Finished, SharedCompute Together = nullptr);

  /// May be null.
  Cache *cache() const { return Store; }
  /// Since it was last asked: how many jobs it computed, and how many it found.
  std::pair<size_t, size_t> takeCounts() { return std::exchange(Counts, {}); }

private:
  std::string compute(const Job &J) const;
  std::string compute(llvm::ArrayRef<Job> Jobs, llvm::ArrayRef<size_t> Batch,
                      SharedCompute Together) const;
  std::vector<std::vector<size_t>>
  formBatches(llvm::ArrayRef<Job> Jobs, llvm::ArrayRef<size_t> Missing) const;

  unsigned Workers;
  Cache *Store;
  std::pair<size_t, size_t> Counts;
};

} // namespace ocltidy::driver

#endif
