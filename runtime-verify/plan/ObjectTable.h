// The objects that the steps of one run have made, by name.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_PLAN_OBJECTTABLE_H
#define OPENCL_TIDY_RUNTIME_VERIFY_PLAN_OBJECTTABLE_H

#include "runtime-verify/format/Step.h"
#include "runtime-verify/plan/Emitter.h"
#include "runtime-verify/plan/ImageShape.h"

#include <CL/cl.h>
#include <deque>
#include <initializer_list>
#include <string>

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
    Event,
    Context,
    Program,
    Queue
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
  /// Of an image, whose Size is that of its first mip level.
  ImageShape Shape;
  /// References that the replayer holds besides the program's.
  uint64_t Spare = 0;
  /// Of an event: how many commands had been held back when it was made.
  size_t GatesBefore = 0;
  bool Freed = false;
  /// Its creation was made to fail.
  bool Missing = false;
};

/// A name that is taken, unknown or of the wrong kind throws InputError.
class ObjectTable {
public:
  using Kinds = std::initializer_list<Object::Kind>;

  explicit ObjectTable(Emitter &Calls) : Calls(Calls) {}

  Object &define(const std::string &Name, Object::Kind Is);

  /// The object that \p Key of \p S names.
  Object &find(Step &S, Step::Key Key, Kinds Allowed);
  Object &findNamed(Step &S, const std::string &Name, Kinds Allowed);
  /// A buffer or an image.
  Object &memObject(Step &S, Step::Key Key);
  /// Anything that the host has a pointer to.
  Object &hostMemory(Step &S, Step::Key Key);

  /// In the order of their making.
  const std::deque<Object> &all() const { return Objects; }

private:
  Emitter &Calls;
  /// A deque, so that references last while steps add to it.
  std::deque<Object> Objects;
};

} // namespace ocltidy::verify

#endif
