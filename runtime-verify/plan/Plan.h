// A witness lowered to plain C calls. The replayer makes these calls and a
// reproducer prints them, so the two cannot disagree on what a step means.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_PLAN_PLAN_H
#define OPENCL_TIDY_RUNTIME_VERIFY_PLAN_PLAN_H

#include "runtime-verify/format/Witness.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ocltidy::verify {

static_assert(sizeof(void *) == sizeof(uint64_t), "needs a 64-bit host");

/// A `void *` variable, which starts as null.
enum class Slot : uint32_t { Null, Platform, Device };

struct Argument {
  enum class Kind : uint8_t {
    Number,
    /// The value of Variable, plus Number bytes.
    Pointer,
    AddressOf,
    /// The remaining kinds are pointers to arrays.
    Sizes,
    Bytes,
    Handles,
    Text,
    /// A list that holds one string.
    TextList,
    /// An `errcode_ret`.
    Status
  };

  Kind Is = Kind::Number;
  uint64_t Number = 0;
  Slot Variable = Slot::Null;
  /// The entries of Sizes, the padded data of Bytes, or the slots of Handles.
  std::vector<uint64_t> Words;
  std::string Text;

  // Implicit, so that a planned call reads like the call itself.
  // NOLINTBEGIN(google-explicit-constructor)
  Argument(uint64_t Value) : Number(Value) {}
  Argument(Slot Base, uint64_t Offset = 0)
      : Is(Kind::Pointer), Number(Offset), Variable(Base) {}
  // NOLINTEND(google-explicit-constructor)

  static Argument addressOf(Slot Variable);
  static Argument sizes(std::vector<uint64_t> Entries);
  static Argument bytes(std::string_view Data);
  static Argument handles(const std::vector<Slot> &Entries);
  static Argument text(std::string Text);
  static Argument textList(std::string Text);
  static Argument status();

private:
  explicit Argument(Kind Is) : Is(Is) {}
};

/// Calls an OpenCL function or one of these helpers, which both the replayer
/// and a reproducer define:
///
///     void  *allocate(size)                          zeroed, page-aligned
///     cl_int copyBytes(to, from, size)
///     cl_int repeatBytes(to, size, pattern, patternSize, piece, stride)
///     cl_int layGuard(to, size)
///     cl_int requireSvm(device)
///     cl_int requireMipmaps(device)
///     cl_int settle()                                lets driver threads idle
///     cl_int sawGuard(where, bytes, size)
///     cl_int sawData(label, type, bytes, size)
///     cl_int sawState(label, what, value, spare)
///
/// Its status is its Status argument; else, with a Result, whether that is
/// null; else what it returns.
struct Call {
  std::string Function;
  std::vector<Argument> Arguments;
  Slot Result = Slot::Null;
  /// Meant to fail, and the run goes on when it does.
  bool Injected = false;
};

/// The status of a call that has none, and returned null.
constexpr int ReturnedNull = 1;

struct Plan {
  /// Indexed by slot. Hints for people: neither unique nor identifiers.
  std::vector<std::string> SlotNames{"", "platform", "device"};
  /// Makes the context and builds the programs, once for all runs.
  std::vector<Call> Prologue;
  std::vector<Call> Control;
  std::vector<Call> Flagged;

  Slot addSlot(std::string Name);
};

/// Checks every step and limit. Throws InputError.
Plan makePlan(Witness W);

} // namespace ocltidy::verify

#endif
