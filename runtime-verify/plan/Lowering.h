// Lowers the steps of one run to calls. Private to plan/.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_PLAN_LOWERING_H
#define OPENCL_TIDY_RUNTIME_VERIFY_PLAN_LOWERING_H

#include "runtime-verify/format/Limits.h"
#include "runtime-verify/plan/Box.h"
#include "runtime-verify/plan/Pattern.h"
#include "runtime-verify/plan/Plan.h"
#include "runtime-verify/plan/Programs.h"

#include <CL/cl.h>
#include <deque>
#include <initializer_list>
#include <map>
#include <string>
#include <vector>

namespace ocltidy::verify {

/// Something that a step has made.
struct Object {
  enum class Kind : uint8_t {
    Host,
    Svm,
    Mapping,
    Buffer,
    Image,
    Sampler,
    Kernel,
    Event
  };

  Kind Is = Kind::Host;
  std::string Name;
  Slot Handle = Slot::Null;
  /// The size that the program knows of.
  uint64_t Size = 0;
  /// The size with guard bytes; for a mapping, what is left of its buffer.
  uint64_t Capacity = 0;
  ElementType Type;
  cl_mem_flags Flags = 0;
  /// The padded buffer around a guarded one, or the memory behind a mapping.
  Slot Parent = Slot::Null;
  /// Of an image: its width, height and depth, and the bytes of a pixel.
  Triple Extent{};
  uint64_t PixelSize = 0;
  /// References that the replayer holds besides the program's.
  uint64_t Spare = 0;
  /// Of an event: how many commands had been held back when it was made.
  size_t GatesBefore = 0;
  bool Freed = false;
  /// Its creation was made to fail.
  bool Missing = false;
};

class Lowering {
public:
  Lowering(Plan &Whole, SharedSetup &Shared, bool MayInject)
      : Whole(Whole), Shared(Shared), MayInject(MayInject) {}

  std::vector<Call> lower(std::vector<Step> Steps);

private:
  using Kind = Object::Kind;
  using Arguments = std::vector<Argument>;
  static constexpr Slot Null = Slot::Null;
  /// Enough to catch a driver that rounds a size up.
  static constexpr uint64_t MinimumGuard = 64;

  // Lowering.cpp
  void lowerStep(Step &S);
  /// A call of the replayer's own.
  void emit(std::string Function, Arguments Args, Slot Result = Null);
  /// The call that the step stands for. If it is to fail, argument \p Spoiled
  /// becomes zero, which is never valid there.
  void call(std::string Function, Arguments Args, Slot Result = Null,
            size_t Spoiled = 0);
  Object &define(const std::string &Name, Kind Is);
  Object &find(const std::string &Name, std::initializer_list<Kind> Kinds);
  Object &memObject(Step &S, Step::Key Key);
  void account(uint64_t Bytes);
  Slot scratch(uint64_t Size);
  void openQueues();

  // LowerHost.cpp
  void host(Step &S);
  void svm(Step &S);
  void set(Step &S);
  void free(Step &S);
  Object &defineHostMemory(Step &S, Kind Is);
  /// A pointer into host memory, whose guard grows to cover \p Reach bytes.
  Argument hostPointer(Step &S, uint64_t Reach, Step::Key Key = "host");
  /// Gives host memory its final size, once every step's reach is known.
  void sizeHostMemory();

  // LowerBuffers.cpp
  void buffer(Step &S);
  void createGuarded(Object &Buffer, const Argument &Contents);
  void subBuffer(Step &S);
  void transfer(Step &S);
  void transferRect(Step &S);
  void copy(Step &S);
  void copyRect(Step &S);
  void fill(Step &S);
  void map(Step &S);
  void unmap(Step &S);
  void svmCopy(Step &S);
  void svmFill(Step &S);
  void svmMap(Step &S);
  void svmUnmap(Step &S);
  /// The buffer under \p Key, for a command on these bytes of it.
  Slot bufferFor(Step &S, Step::Key Key, uint64_t Offset, uint64_t Size);

  // LowerImages.cpp
  void image(Step &S);
  void sampler(Step &S);
  void transferImage(Step &S);
  void copyImage(Step &S);
  void copyImageToBuffer(Step &S);
  void copyBufferToImage(Step &S);
  void fillImage(Step &S);
  void mapImage(Step &S);

  // LowerKernels.cpp
  void build(Step &S);
  void kernel(Step &S);
  void setArg(Step &S);
  void launch(Step &S);
  void useLocal(Step &S);
  Slot built(const ProgramText &Program);

  // LowerQueue.cpp
  void connect(Step &S);
  void marker(Step &S);
  void finish(Step &S);
  void wait(Step &S);
  /// Enqueues a command; \p Args lie between its queue and its wait list.
  void enqueue(Step &S, std::string Function, Arguments Args,
               Slot Result = Null);
  /// Reads `blocking`, and holds the coming command back if it is false.
  Argument blocking(Step &S);
  Arguments waitList(Step &S);
  void openGates(size_t Count);
  void drain();

  // LowerObjects.cpp
  void changeReferences(Step &S);
  void info(Step &S);
  void state(Step &S);
  void holdSpares(Object &Made);
  Object &counted(Step &S);

  // LowerObservations.cpp
  void observe(Step &S);
  /// Where the host can read \p Size bytes of \p Memory from \p Offset on.
  Argument fetch(const Object &Memory, uint64_t Offset, uint64_t Size);
  Slot readBuffer(Slot Buffer, uint64_t Offset, uint64_t Size);
  void checkGuards();

  Plan &Whole;
  SharedSetup &Shared;
  bool MayInject;

  std::vector<Call> Calls;
  /// A deque, so that references last while steps add to it.
  std::deque<Object> Objects;
  std::map<std::string, uint64_t> ReleaseCounts;
  std::map<ProgramText, Slot> OwnPrograms;
  Slot Context = Null;
  Slot Queue = Null;
  /// For the replayer's own commands, which must not wait behind a gate.
  Slot SideQueue = Null;
  /// User events that hold back non-blocking commands, oldest first.
  std::vector<Slot> Gates;
  size_t GatesOpened = 0;

  /// An argument that is to be a host allocation's capacity less Less bytes.
  struct PendingSize {
    const Object *Memory;
    size_t Call;
    size_t Argument;
    uint64_t Less;
  };
  std::vector<PendingSize> PendingSizes;
  uint64_t Allocated = 0;
  uint64_t Observed = 0;

  /// Of the step at hand.
  std::string Op;
  bool Injecting = false;
};

} // namespace ocltidy::verify

#endif
