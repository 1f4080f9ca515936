// An intercepted OpenCL call as data, so that one tracer serves all functions.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_LAYER_CALL_H
#define OPENCL_TIDY_RUNTIME_VERIFY_LAYER_CALL_H

#include "spec/Operation.h"

#include <CL/cl_icd.h>
#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace ocltidy::verify {

using spec::Operation;
struct JournalEntry;
struct Stack;

enum class Api : uint8_t {
#define FUNCTION(Name, Arity, Operation, Parameters) Name,
#include "spec/Functions.def"
  Count
};
constexpr size_t ApiCount = static_cast<size_t>(Api::Count);

/// Holds any argument or result.
using Word = uintptr_t;

template <typename T> Word toWord(T Value) {
  if constexpr (std::is_pointer_v<T>)
    return reinterpret_cast<Word>(Value);
  else
    return static_cast<Word>(Value);
}

template <typename T> T fromWord(Word Value) {
  if constexpr (std::is_pointer_v<T>)
    return reinterpret_cast<T>(Value); // NOLINT(performance-no-int-to-ptr)
  else
    return static_cast<T>(Value);
}

enum class ValueKind : uint8_t {
  Other,
  Status,
  Number,
  /// An origin, a region or a range.
  Sizes,
  /// A handle with a reference count.
  Object,
  /// Where to store a new event.
  EventOut
};

/// The name of a parameter, as a number that is known when the code is
/// compiled.
struct ParameterKey {
  uint64_t Hash = 0;

  template <size_t Length>
  consteval ParameterKey(const char (&Name)[Length])
      : ParameterKey(std::string_view(Name)) {}
  constexpr ParameterKey(std::string_view Name) {
    for (const char C : Name)
      Hash = Hash * 131 + static_cast<unsigned char>(C);
  }
  bool operator==(const ParameterKey &) const = default;
};

struct Parameter {
  std::string_view Name;
  ParameterKey Key;
  ValueKind Kind;
};

struct Function {
  Api Id;
  std::string_view Name;
  Operation Does;
  ValueKind Result;
  std::vector<Parameter> Parameters;
  /// Positions; the number of parameters where there is no such one.
  size_t StatusOut = 0;
  size_t EventOut = 0;
  size_t Blocking = 0;
  size_t WaitList = 0;

  size_t position(ParameterKey Wanted) const {
    return std::ranges::find(Parameters, Wanted, &Parameter::Key) -
           Parameters.begin();
  }
};

const std::vector<Function> &functions();

/// The name without the suffix of a newer or older form of the same function.
/// The C++ bindings choose among those at run time.
std::string_view familyOf(std::string_view Function);

struct Call {
  const Function &Callee;
  /// The functions behind the layer.
  const cl_icd_dispatch &Driver;
  /// Passes the arguments on to the driver.
  Word (*Forward)(const Call &);
  std::array<Word, 14> Arguments;
  Word Result = 0;
  cl_int Status = CL_SUCCESS;
  const Stack *At = nullptr;
  /// A report, made before the call, that explains why it may be refused.
  JournalEntry *Explanation = nullptr;

  bool is(Api Id) const { return Callee.Id == Id; }
  bool has(ParameterKey Name) const {
    return Callee.position(Name) < Callee.Parameters.size();
  }
  /// Zero if the function has no such parameter.
  template <typename T = size_t> T get(ParameterKey Name) const {
    const size_t At = Callee.position(Name);
    return At < Callee.Parameters.size() ? fromWord<T>(Arguments[At]) : T{};
  }
  template <typename T> void set(ParameterKey Name, T Value) {
    Arguments.at(Callee.position(Name)) = toWord(Value);
  }
  /// Whether it returns only when some command is complete.
  bool blocks() const;
  /// The event that it has produced, if any.
  cl_event newEvent() const;
  std::span<const Word> waitList() const;
  /// What the value of a kernel's argument would be as a handle; else 0.
  Word handleArgument() const;

  /// Makes the call, and learns its status even if the program does not ask.
  void invoke();
  /// Makes \p Variant, a copy with other arguments, in its place.
  void invokeAs(Call Variant);
  /// Gives it this outcome, and leaves the driver alone.
  void end(cl_int Outcome, Word Made = 0);
  /// The same for a query.
  void answer(const void *Value, size_t Size);

  /// The length of its lists of sizes: three, or fewer in a launch.
  size_t dimensions() const {
    return has("work_dim") ? std::min<size_t>(get<cl_uint>("work_dim"), 3) : 3;
  }
  /// With its numbers, as in `clEnqueueReadBuffer(offset = 1, size = 12)`.
  std::string describe() const;
};

/// The answer of a clGet*Info function, or zeros.
template <typename T> T ask(const auto &Query, auto Object, cl_uint Name) {
  T Answer{};
  Query(Object, Name, sizeof(T), static_cast<void *>(&Answer), nullptr);
  return Answer;
}

std::string askBytes(const auto &Query, auto Object, cl_uint Name) {
  size_t Size = 0;
  Query(Object, Name, 0, nullptr, &Size);
  std::string Answer(Size, '\0');
  Query(Object, Name, Size, Answer.data(), nullptr);
  return Answer;
}

std::string askText(const auto &Query, auto Object, cl_uint Name) {
  return askBytes(Query, Object, Name).c_str();
}

} // namespace ocltidy::verify

#endif
