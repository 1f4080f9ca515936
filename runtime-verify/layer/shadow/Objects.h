// What the layer knows of each object that the program has made.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_LAYER_SHADOW_OBJECTS_H
#define OPENCL_TIDY_RUNTIME_VERIFY_LAYER_SHADOW_OBJECTS_H

#include "runtime-verify/layer/Stacks.h"

#include <variant>

namespace ocltidy::verify {

struct GuardedMemory;
struct Object;
struct Signature;
using ObjectRef = std::shared_ptr<Object>;

struct ContextFacts {
  std::vector<cl_device_id> Devices;
  /// All devices work in this process's memory, and can call its functions.
  bool IsOnHost = false;
  unsigned QueuesMade = 0;
  /// It has had two queues, or an out-of-order one.
  bool MayReorder = false;
};

struct QueueFacts {
  bool IsOutOfOrder = false;
};

struct Mapping {
  Word Pointer;
  const Stack *Made;
  bool IsForWriting;
  bool IsWhole;
};

struct MemoryFacts {
  /// As the program asked.
  cl_mem_flags Flags = 0;
  /// 0 for an image or a pipe.
  size_t Size = 0;
  bool IsImage = false;
  /// For a sub-buffer or an image of a buffer: that buffer, and where in it.
  ObjectRef Parent;
  size_t Origin = 0;
  /// Of one without a parent: something may have given it contents.
  bool IsWritten = true;
  std::vector<Mapping> Mappings;
  std::shared_ptr<GuardedMemory> Guarded;
};

struct ProgramFacts {
  std::string Options;
  std::map<std::string, std::shared_ptr<const Signature>> Kernels;
};

struct Argument {
  const Stack *Set = nullptr;
  ObjectRef Memory;
  std::shared_ptr<GuardedMemory> SvmBlock;
};

/// OpenCL lets only one thread at a time change a kernel, so these need no
/// lock.
struct KernelFacts {
  ObjectRef Program;
  /// Null until it is first needed.
  std::shared_ptr<const Signature> Declared;
  std::vector<Argument> Arguments;
};

struct EventFacts {
  /// A user event that the host has yet to set.
  bool AwaitsHost = false;
  /// The event whose times the program is given in place of this one's.
  cl_event Timed = nullptr;
};

struct Object {
  Word Handle = 0;
  const Stack *Made = nullptr;
  /// Null for a context, and where it is not known.
  ObjectRef Context;
  /// The program's own, without those that other objects hold.
  uint64_t References = 1;
  /// The last release, and an earlier one that a finding is about.
  const Stack *Released = nullptr, *BlamedRelease = nullptr;
  /// The driver has handed it to the program without a reference.
  bool IsBorrowed = false;
  std::variant<std::monostate, ContextFacts, QueueFacts, MemoryFacts,
               ProgramFacts, KernelFacts, EventFacts>
      Facts;

  /// Such as "buffer".
  const char *noun() const;
};

/// Null if \p Of is null or another kind of object.
template <typename Facts> Facts *factsOf(const ObjectRef &Of) {
  return Of ? std::get_if<Facts>(&Of->Facts) : nullptr;
}

/// The object whose bytes \p Memory names.
const ObjectRef &rootOf(const ObjectRef &Memory);

class Objects {
public:
  /// Guards the objects too. It is never held across a call of the driver,
  /// whose callbacks take it.
  std::unique_lock<std::recursive_mutex> lock() {
    return std::unique_lock(Lock);
  }

  /// Null for a handle whose creation was not seen. An object stays after its
  /// last release, until its address is used again.
  ObjectRef find(Word Handle);
  /// For the argument of \p C that has this name.
  ObjectRef find(const Call &C, ParameterKey Name) {
    return find(C.get<Word>(Name));
  }
  /// The same, for as long as the caller holds the lock.
  const ObjectRef &peek(Word Handle) const;
  void forget(Word Handle);

  /// Adds what \p C has made, and returns it.
  std::vector<ObjectRef> addResults(const Call &C);

  /// The program can make objects and commands that the layer does not see.
  std::atomic<bool> UsesExtensions = false;

private:
  ObjectRef add(const Call &C, Word Handle, const ObjectRef &Owner);
  void describe(const Call &C, Object &Made, const ObjectRef &Owner);

  std::recursive_mutex Lock;
  std::unordered_map<Word, ObjectRef> ByHandle;
};

/// Whether \p Handle starts with the same dispatch table as \p Genuine, as all
/// objects of one driver do. Any address may be given.
bool looksLikeObject(Word Handle, Word Genuine);

} // namespace ocltidy::verify

#endif
