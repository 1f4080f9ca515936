// Reads guard bytes after launches, without making the program wait for
// anything that it would not wait for by itself.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_LAYER_GUARDS_H
#define OPENCL_TIDY_RUNTIME_VERIFY_LAYER_GUARDS_H

#include "runtime-verify/layer/Padding.h"

#include <set>

namespace ocltidy::verify {

class Guards {
public:
  explicit Guards(Padding &Buffers) : Buffers(Buffers) {}

  /// Whether calls of \p F can launch a kernel or wait for one.
  static bool concerns(const Function &F);
  static bool launches(const Function &F) {
    return F.Id == Api::clEnqueueNDRangeKernel || F.Id == Api::clEnqueueTask;
  }

  /// Makes the launch, and queues a copy of its buffers' guards behind it.
  void launch(Call &C, std::span<const Hit> Hits);
  /// If \p C has waited, judges the copies of the launches that are complete.
  void collect(const Call &C);

private:
  /// The latest copy of one buffer's guard.
  struct Snapshot {
    cl_mem Copy = nullptr;
    cl_device_id Device = nullptr;
    cl_event Launched = nullptr;
    cl_event Copied = nullptr;
    std::string Argument;
    /// The creations whose findings are about the launches since the last look.
    std::set<const Hit *> Owners;
  };
  using Snapshots = std::map<std::shared_ptr<PaddedBuffer>, Snapshot>;

  void enqueueCopy(const Call &Launch, cl_event Launched, size_t Index,
                   const std::shared_ptr<PaddedBuffer> &Buffer,
                   const std::vector<const Hit *> &Owners);
  static void judge(const cl_icd_dispatch &Driver, PaddedBuffer &Buffer,
                    const Snapshot &Taken);

  Padding &Buffers;
  /// Recursive, as the driver may call back into the program under it.
  std::recursive_mutex Lock;
  Snapshots Pending;
};

} // namespace ocltidy::verify

#endif
