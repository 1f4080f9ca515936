// Runs tasks in forked processes, so that a crash costs one task.

#ifndef OPENCL_TIDY_DRIVER_SUPPORT_WORKERS_H
#define OPENCL_TIDY_DRIVER_SUPPORT_WORKERS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include <string>

namespace ocltidy::driver {

struct TaskResult {
  std::string Output;
  /// How the process died; empty when the task finished.
  std::string Crash;
};

/// Starts the tasks 0 to \p Count - 1 in order, at most \p Workers at a time.
/// With no workers they run in this process, where a debugger sees them.
/// \p Finished gets each result as soon as it is there.
void runInWorkers(size_t Count, unsigned Workers,
                  llvm::function_ref<std::string(size_t Index)> Task,
                  llvm::function_ref<void(size_t Index, TaskResult)> Finished);

} // namespace ocltidy::driver

#endif
