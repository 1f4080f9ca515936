// The table of intercepted functions, and what can be done with any call.

#include "runtime-verify/layer/Call.h"

#include <algorithm>
#include <cstring>

namespace ocltidy::verify {
namespace {

template <typename T, typename... Choices>
constexpr bool IsOneOf = (std::is_same_v<T, Choices> || ...);

template <typename T> constexpr ValueKind kindOf() {
  if (std::is_same_v<T, cl_int>)
    return ValueKind::Status;
  if (std::is_integral_v<T>)
    return ValueKind::Number;
  if (std::is_same_v<T, const size_t *>)
    return ValueKind::Sizes;
  if (std::is_same_v<T, cl_event *>)
    return ValueKind::EventOut;
  if (IsOneOf<T, cl_context, cl_command_queue, cl_mem, cl_sampler, cl_program,
              cl_kernel, cl_event>)
    return ValueKind::Object;
  return ValueKind::Other;
}

template <typename Signature> struct Kinds;
template <typename R, typename... Ts> struct Kinds<R(Ts...)> {
  static constexpr ValueKind Result = kindOf<R>();
  static constexpr std::initializer_list<ValueKind> Parameters{kindOf<Ts>()...};
};

[[gnu::noinline]] void add(std::vector<Function> &Table, const char *Name,
                           Operation Does, ValueKind Result,
                           const char *Spelled,
                           std::initializer_list<ValueKind> Parameters) {
  Function Made{static_cast<Api>(Table.size()), Name, Does, Result};
  std::string_view Names = Spelled;
  for (const ValueKind Kind : Parameters) {
    const std::string_view Next = Names.substr(0, Names.find(' '));
    Made.Parameters.push_back({Next, Next, Kind});
    Names.remove_prefix(std::min(Next.size() + 1, Names.size()));
  }
  Made.StatusOut = Made.position("errcode_ret");
  Made.EventOut =
      std::ranges::find(Parameters, ValueKind::EventOut) - Parameters.begin();
  Made.WaitList =
      std::min(Made.position("event_wait_list"), Made.position("event_list"));
  Made.Blocking = std::ranges::find_if(Made.Parameters,
                                       [](const Parameter &P) {
                                         return P.Name.starts_with("blocking");
                                       }) -
                  Made.Parameters.begin();
  Table.push_back(std::move(Made));
}

/// Leaves out what no finding is about, and lists that a call does not have.
bool isWorthShowing(const Parameter &P, Word Value) {
  if (P.Name.starts_with("blocking") || P.Name == "sizes")
    return false;
  if (P.Kind == ValueKind::Sizes || P.Name == "num_events_in_wait_list" ||
      P.Name.ends_with("pitch"))
    return Value != 0 && P.Kind != ValueKind::Other;
  return P.Kind == ValueKind::Number && P.Name != "buffer_create_type";
}

} // namespace

const std::vector<Function> &functions() {
  // Never destroyed: static destructors of the program release objects.
  static const auto *const Table = [] {
    auto *Made = new std::vector<Function>;
#define FUNCTION(Name, Arity, Does, Names)                                     \
  add(*Made, #Name, Operation::Does, Kinds<decltype(Name)>::Result, Names,     \
      Kinds<decltype(Name)>::Parameters);
#include "spec/Functions.def"
    return Made;
  }();
  return *Table;
}

std::string_view familyOf(std::string_view Function) {
  for (const std::string_view Suffix :
       {"WithProperties", "WithWaitList", "FromType", "2D", "3D"})
    if (Function.ends_with(Suffix))
      Function.remove_suffix(Suffix.size());
  return Function;
}

bool Call::blocks() const {
  if (Callee.Blocking < Callee.Parameters.size())
    return Arguments[Callee.Blocking] != CL_FALSE;
  return is(Api::clFinish) || is(Api::clWaitForEvents);
}

cl_event Call::newEvent() const {
  if (Status != CL_SUCCESS || Callee.EventOut == Callee.Parameters.size())
    return nullptr;
  const auto *Out = fromWord<cl_event *>(Arguments[Callee.EventOut]);
  return Out ? *Out : nullptr;
}

std::span<const Word> Call::waitList() const {
  if (Callee.WaitList == Callee.Parameters.size() ||
      !Arguments[Callee.WaitList])
    return {};
  return {fromWord<const Word *>(Arguments[Callee.WaitList]),
          Arguments[Callee.WaitList - 1]};
}

Word Call::handleArgument() const {
  Word Handle = 0;
  if (const auto *Value = get<const void *>("arg_value");
      Value && get("arg_size") == sizeof Handle)
    std::memcpy(&Handle, Value, sizeof Handle);
  return Handle;
}

void Call::invoke() {
  if (Callee.StatusOut == Callee.Parameters.size()) {
    Result = Forward(*this);
    if (Callee.Result == ValueKind::Status)
      Status = fromWord<cl_int>(Result);
    else if (is(Api::clSVMAlloc))
      Status = Result ? CL_SUCCESS : CL_MEM_OBJECT_ALLOCATION_FAILURE;
    return;
  }
  Word &Slot = Arguments[Callee.StatusOut];
  auto *const Theirs = fromWord<cl_int *>(Slot);
  Slot = toWord(&Status);
  Result = Forward(*this);
  Slot = toWord(Theirs);
  if (Theirs)
    *Theirs = Status;
}

void Call::invokeAs(Call Variant) {
  Variant.invoke();
  Result = Variant.Result;
  Status = Variant.Status;
}

void Call::end(cl_int Outcome, Word Made) {
  Status = Outcome;
  Result = Callee.Result == ValueKind::Status ? toWord(Outcome) : Made;
  if (auto *Theirs = get<cl_int *>("errcode_ret"))
    *Theirs = Outcome;
}

void Call::answer(const void *Value, size_t Size) {
  auto *Into = get<void *>("param_value");
  if (Into && get("param_value_size") < Size)
    return end(CL_INVALID_VALUE);
  if (Into)
    std::memcpy(Into, Value, Size);
  if (auto *SizeOut = get<size_t *>("param_value_size_ret"))
    *SizeOut = Size;
  end(CL_SUCCESS);
}

std::string Call::describe() const {
  std::string Numbers;
  const auto Show = [&](std::string_view Name, const std::string &Value) {
    Numbers +=
        (Numbers.empty() ? "" : ", ") + std::string(Name) + " = " + Value;
  };
  for (size_t I = 0; I < Callee.Parameters.size(); ++I) {
    const Parameter &P = Callee.Parameters[I];
    if (!isWorthShowing(P, Arguments[I]))
      continue;
    if (P.Kind == ValueKind::Number) {
      Show(P.Name, std::to_string(Arguments[I]));
      continue;
    }
    std::string List;
    for (size_t D = 0; D < dimensions(); ++D)
      List += (D ? ", " : "") +
              std::to_string(fromWord<const size_t *>(Arguments[I])[D]);
    Show(P.Name, "{" + List + "}");
  }
  if (const auto *Part = get<const cl_buffer_region *>("buffer_create_info")) {
    Show("origin", std::to_string(Part->origin));
    Show("size", std::to_string(Part->size));
  }
  if (const auto *Name = get<const char *>("kernel_name"))
    Show("kernel_name", "'" + std::string(Name) + "'");
  return std::string(Callee.Name) +
         (Numbers.empty() ? "" : "(" + Numbers + ")");
}

} // namespace ocltidy::verify
