// An intercepted OpenCL call as data, so that one tracer serves all functions.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_LAYER_CALL_H
#define OPENCL_TIDY_RUNTIME_VERIFY_LAYER_CALL_H

#include <CL/cl_icd.h>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace ocltidy::verify {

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

struct Parameter {
  std::string_view Name;
  ValueKind Kind;
};

struct Function {
  Api Id;
  std::string_view Name;
  ValueKind Result;
  std::vector<Parameter> Parameters;
  /// Positions; the number of parameters where there is no such one.
  size_t StatusOut = 0;
  size_t EventOut = 0;

  size_t position(std::string_view Wanted) const;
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

  bool is(Api Id) const { return Callee.Id == Id; }
  bool has(std::string_view Name) const {
    return Callee.position(Name) < Callee.Parameters.size();
  }
  /// Zero if the function has no such parameter.
  template <typename T = size_t> T get(std::string_view Name) const {
    return has(Name) ? fromWord<T>(Arguments[Callee.position(Name)]) : T{};
  }
  template <typename T> void set(std::string_view Name, T Value) {
    Arguments.at(Callee.position(Name)) = toWord(Value);
  }
  /// Whether it returns only when some command is complete.
  bool blocks() const;
  /// The event that it has produced, if any.
  cl_event newEvent() const;

  /// Makes the call, and learns its status even if the program does not ask.
  void invoke();
  /// Makes \p Variant, a copy with other arguments, in its place.
  void invokeAs(Call Variant);
  /// Answers with \p Error and leaves the driver alone.
  void fail(cl_int Error);

  /// With its numbers, as in `clEnqueueReadBuffer(offset = 1, size = 12)`.
  std::string describe() const;
};

} // namespace ocltidy::verify

#endif
