// Follows host memory while a device may use it: transfers in flight, mappings
// and CL_MEM_USE_HOST_PTR.

#ifndef OPENCL_TIDY_CHECKS_MODELS_SHAREDMEMORY_H
#define OPENCL_TIDY_CHECKS_MODELS_SHAREDMEMORY_H

#include "checks/eval/Evaluator.h"
#include "checks/models/Knowledge.h"

namespace ocltidy::models {

class SharedMemory {
public:
  SharedMemory(eval::Evaluator &Eval, Trace &Out) : Eval(Eval), Out(Out) {}

  void observe(Event &Call);
  void accessed(const Value &Pointer, const ir::Type &Ty, bool Writes,
                const ir::Node &At);
  void died(const Object &Memory, const ir::Node &At);
  /// A function that no visible code calls hands \p Buffer to its caller.
  void handedOut(const Event &Buffer);
  /// Unseen code may have waited for anything.
  void assumeWaited();
  /// Unknown code waits for what it can reach a queue or an event of.
  void mayHaveWaited(summary::Audience Reach);

private:
  struct Transfer {
    const Event *Call;
    const Object *Memory;
    /// Which of the call's pointers leads to it.
    Role Side;
    Quantity Offset, Size;
    /// It reaches from its start to the end of the memory.
    bool CoversRest;
    /// Null once another queue may wait for it.
    const Object *Queue;
    /// Its Active slot is 1 until something waits.
    Object *Progress;
  };

  void start(const Event &Call, const Object &Memory, const HostData &Data,
             Role Side = Role::Host);
  void checkMapped(const Event &Launch, unsigned Param, const Event &Buffer);
  void wait(Event &Call);
  void observeMapping(const Event &Call);
  void checkBacking(const Event *Buffer, const Event *Use);
  std::optional<Path> whileSet(const Object &Of, eval::Slot Which) const;
  bool overlaps(const Transfer &InFlight, const Value &Pointer) const;

  eval::Evaluator &Eval;
  Trace &Out;
  std::vector<Transfer> Transfers;
  /// The buffers that use each piece of host memory.
  llvm::DenseMap<const Object *, llvm::SmallVector<const Event *, 1>> Backed;
  llvm::DenseMap<const Object *, const Site *> Deaths;
  /// By the mapped memory: the last unmap. By the buffer: the last map.
  llvm::DenseMap<const Object *, const Event *> Mappings;
  /// The buffers that were ever mapped for reading alone.
  llvm::DenseSet<const Object *> MappedToRead;
  /// By a query and the call of its function: whether it may be polling.
  llvm::DenseMap<std::pair<const ir::Node *, const ir::Node *>, bool> Polls;
  /// How often each expression was seen to access a mapping.
  llvm::DenseMap<const ir::Node *, unsigned> MappedAccesses;
};

} // namespace ocltidy::models

#endif
