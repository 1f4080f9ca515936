// Looks at the guards of the memory that kernels have used, and blames a launch
// for what it finds. The program waits for nothing that it would not wait for.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_LAYER_GUARDS_GUARDS_H
#define OPENCL_TIDY_RUNTIME_VERIFY_LAYER_GUARDS_GUARDS_H

#include "runtime-verify/layer/guards/Fence.h"
#include "runtime-verify/layer/shadow/Signature.h"

#include <list>
#include <set>

namespace ocltidy::verify {

/// The launches from one place that pass some memory as one argument.
struct KernelUse {
  const Stack *Launch;
  cl_command_queue Queue;
  std::shared_ptr<const Signature> Kernel;
  size_t Index;
  /// Nothing had written the memory, and its first access is being watched.
  bool MayReadUnwritten = false;
  /// Such as "argument 0 of kernel 'k'", as a crash leaves no room to make it.
  std::string Description;
  /// The numbers of the first and the last launch, and of the last that a probe
  /// follows.
  uint64_t First = 0, Last = 0, Probed = 0;
};

/// A buffer or SVM block, with a guard before and after it.
struct GuardedMemory {
  /// How much of a guard on a device is looked at.
  static constexpr size_t BytesBefore = 4096, BytesAfter = 65536;

  const Stack *Made;
  size_t Size;
  bool IsSvm = false;
  /// It has Pages while it lives. Otherwise the data starts BytesBefore into
  /// Block or Whole.
  bool IsOnHost = false;
  std::optional<Fence> Pages;
  char *Block = nullptr;
  size_t BlockSize = 0;
  cl_mem Whole = nullptr;
  /// The call that has given it up.
  std::atomic<const Stack *> Freed = nullptr;

  /// The rest belongs to Guards. This is the layer's reference to Whole, which
  /// a probe shares until it is enqueued.
  std::shared_ptr<void> WholeOwner;
  std::vector<KernelUse> Uses;
  /// Guard bytes on a device are not restored.
  std::array<bool, 2> IsSpoilt{};
};
using GuardedRef = std::shared_ptr<GuardedMemory>;

class Guards {
public:
  void add(const GuardedRef &Memory);
  /// Takes a last look, and takes down the fence.
  void remove(const GuardedRef &Memory);

  /// Blames the host, at \p At, for what no launch can have done.
  void checkHost(const GuardedRef &Memory, const Stack &At);
  void noteUse(const GuardedRef &Memory, KernelUse Use);
  /// Queues a look at what the launches on \p Queue have used, behind them. If
  /// it is null, on all queues.
  void probe(const cl_icd_dispatch &Driver, cl_command_queue Queue);

  /// Around a call that waits. \p Drained is the queue that it empties, if any.
  uint64_t beforeWait(const Call &C, bool IsOnHost);
  void afterWait(const Call &C, cl_command_queue Drained, uint64_t Upto);

  /// The process is about to exit: gives launches a moment to end.
  void finish(const cl_icd_dispatch &Driver);
  /// Reports what shows without the driver, and neither allocates nor blocks.
  void salvage();

private:
  struct Probe {
    Guards *Owner;
    GuardedRef Memory;
    cl_command_queue Queue;
    uint64_t Upto;
    /// For a guard on a device.
    std::vector<char> Bytes;
    cl_event Copied = nullptr;
    std::shared_ptr<void> WholeOwner;
  };

  void enqueue(const cl_icd_dispatch &Driver, Probe Look, cl_event After);
  void harvest(const cl_icd_dispatch &Driver);
  /// Ends the uses on \p Queue up to launch \p Upto, if \p Queue is not null.
  void judge(const GuardedRef &Memory, const Strays &Found,
             cl_command_queue Queue, uint64_t Upto);

  /// Never held across a call of the driver, whose threads take it.
  std::mutex Lock;
  uint64_t Launches = 0;
  std::set<GuardedRef> All, InUse;
  std::list<Probe> Copies;
};

} // namespace ocltidy::verify

#endif
