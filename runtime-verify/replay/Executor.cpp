// Interprets a plan. Every argument of the OpenCL API is an integer or a
// pointer, so one machine word carries any of them.

#include "runtime-verify/replay/Executor.h"

#include "runtime-verify/replay/Devices.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <map>
#include <stdexcept>
#include <thread>
#include <utility>

namespace ocltidy::verify {
namespace {

using Word = uint64_t;
using Kind = Record::Kind;

constexpr unsigned char UsualGuard = 0xA5;
constexpr unsigned char OtherGuard = 0x5A;

/// The helpers have C signatures, and a process runs one plan.
struct {
  const Sender *Send = nullptr;
  unsigned char Guard = UsualGuard;
} Current;

void *allocate(size_t Size) {
  constexpr size_t Page = 4096;
  const size_t Rounded = (Size / Page + 1) * Page;
  void *Memory = std::aligned_alloc(Page, Rounded);
  return Memory ? std::memset(Memory, 0, Rounded) : nullptr;
}

/// Stands in for the program's own copies, which may be through a null pointer.
__attribute__((no_sanitize("undefined"))) cl_int copyBytes(void *To,
                                                           const void *From,
                                                           size_t Size) {
  std::memcpy(To, From, Size);
  return CL_SUCCESS;
}

/// Stands in for the program's own stores, so after a failed map it must fault
/// on the null pointer as they would.
__attribute__((no_sanitize("undefined"))) cl_int
repeatBytes(char *To, size_t Size, const char *Pattern, size_t PatternSize,
            size_t Piece, size_t Stride) {
  size_t Next = 0;
  for (size_t Start = 0; Start < Size; Start += Stride)
    for (size_t At = Start; At < std::min(Start + Piece, Size); ++At) {
      To[At] = Pattern[Next++];
      Next = Next == PatternSize ? 0 : Next;
    }
  return CL_SUCCESS;
}

cl_int layGuard(void *To, size_t Size) {
  std::memset(To, Current.Guard, Size);
  return CL_SUCCESS;
}

cl_int requireSvm(cl_device_id Target) {
  cl_device_svm_capabilities Has = 0;
  clGetDeviceInfo(Target, CL_DEVICE_SVM_CAPABILITIES, sizeof Has, &Has,
                  nullptr);
  return Has != 0 ? CL_SUCCESS : CL_INVALID_OPERATION;
}

cl_int requireMipmaps(cl_device_id Target) {
  size_t Size = 0;
  clGetDeviceInfo(Target, CL_DEVICE_EXTENSIONS, 0, nullptr, &Size);
  std::string Names(Size, '\0');
  clGetDeviceInfo(Target, CL_DEVICE_EXTENSIONS, Size, Names.data(), nullptr);
  // The one longer name, cl_khr_mipmap_image_writes, implies this one.
  return Names.find("cl_khr_mipmap_image") != std::string::npos
             ? CL_SUCCESS
             : CL_INVALID_OPERATION;
}

cl_int settle() {
  std::this_thread::sleep_for(std::chrono::milliseconds(10));
  return CL_SUCCESS;
}

cl_int sawGuard(const char *Where, const unsigned char *Bytes, size_t Size) {
  int64_t Changed = 0;
  size_t First = 0;
  size_t Last = 0;
  for (size_t At = 0; At < Size; ++At)
    if (Bytes[At] != Current.Guard) {
      First = Changed++ == 0 ? At : First;
      Last = At;
    }
  if (Changed != 0)
    (*Current.Send)({Kind::Guard, Where, Changed,
                     "the first is byte " + std::to_string(First) +
                         " and the last byte " + std::to_string(Last) +
                         " of a guard of " + std::to_string(Size)});
  return CL_SUCCESS;
}

cl_int sawData(const char *Label, const char *Type, const char *Bytes,
               size_t Size) {
  (*Current.Send)(
      {Kind::Data, Label, 0, Type, std::string(std::string_view(Bytes, Size))});
  return CL_SUCCESS;
}

cl_int sawState(const char *Label, const char *What, const void *Value,
                cl_int Spare) {
  cl_int Seen = 0;
  std::memcpy(&Seen, Value, sizeof Seen);
  (*Current.Send)({Kind::State, Label, Seen - Spare, What});
  return CL_SUCCESS;
}

template <typename T> T fromWord(Word Value) {
  if constexpr (std::is_pointer_v<T>)
    return std::bit_cast<T>(Value);
  else
    return static_cast<T>(Value);
}

template <typename T> Word toWord(T Value) {
  if constexpr (std::is_pointer_v<T>)
    return std::bit_cast<Word>(Value);
  else
    return static_cast<Word>(Value);
}

template <typename Result, typename... Parameter>
Word callWith(Result (*Function)(Parameter...), const std::vector<Word> &Args) {
  if (Args.size() != sizeof...(Parameter))
    throw std::logic_error("a planned call has the wrong number of arguments");
  return [&]<size_t... I>(std::index_sequence<I...>) {
    return toWord(Function(fromWord<Parameter>(Args[I])...));
  }(std::index_sequence_for<Parameter...>());
}

template <auto Function> Word thunk(const std::vector<Word> &Args) {
  return callWith(Function, Args);
}

Word callByName(const std::string &Function, const std::vector<Word> &Args) {
  using Thunk = Word (*)(const std::vector<Word> &);
  static const std::map<std::string_view, Thunk> Functions{
#define FUNCTION(Name) {#Name, thunk<Name>},
#include "runtime-verify/replay/Functions.def"
#undef FUNCTION
  };
  return Functions.at(Function)(Args);
}

class Machine {
public:
  Machine(size_t SlotCount, const DeviceHandle &Target) : Slots(SlotCount) {
    slot(Slot::Platform) = toWord(Target.Platform);
    slot(Slot::Device) = toWord(Target.Device);
  }

  bool run(const std::vector<Call> &Calls, unsigned char Guard) {
    Current.Guard = Guard;
    (*Current.Send)({Kind::RunBegan});
    const bool Succeeded =
        std::ranges::all_of(Calls, [&](const Call &C) { return perform(C); });
    (*Current.Send)({Kind::RunEnded});
    return Succeeded;
  }

private:
  Word &slot(Slot Which) { return Slots[static_cast<size_t>(Which)]; }

  /// \p Array receives what an argument points at, if that is made here.
  Word evaluate(const Argument &A, std::vector<Word> &Array) {
    switch (A.Is) {
    case Argument::Kind::Number:
      return A.Number;
    case Argument::Kind::Pointer:
      return slot(A.Variable) + A.Number;
    case Argument::Kind::AddressOf:
      return toWord(&slot(A.Variable));
    case Argument::Kind::Sizes:
    case Argument::Kind::Bytes:
      return toWord(A.Words.data());
    case Argument::Kind::Text:
      return toWord(A.Text.c_str());
    case Argument::Kind::Status:
      return toWord(&Status);
    case Argument::Kind::Handles:
      for (const uint64_t Entry : A.Words)
        Array.push_back(Slots[Entry]);
      break;
    case Argument::Kind::TextList:
      Array.push_back(toWord(A.Text.c_str()));
      break;
    }
    return toWord(Array.data());
  }

  /// Returns whether the run goes on.
  bool perform(const Call &C) {
    std::vector<std::vector<Word>> Arrays(C.Arguments.size());
    std::vector<Word> Args(C.Arguments.size());
    for (size_t I = 0; I < Args.size(); ++I)
      Args[I] = evaluate(C.Arguments[I], Arrays[I]);

    (*Current.Send)({Kind::Calling, C.Function});
    Status = CL_SUCCESS;
    const Word Returned = callByName(C.Function, Args);
    if (C.Result == Slot::Null) {
      Status = fromWord<cl_int>(Returned);
    } else {
      slot(C.Result) = Returned;
      if (Returned == 0 && Status == CL_SUCCESS)
        Status = ReturnedNull;
    }

    if (C.Injected)
      (*Current.Send)({Kind::Injected, C.Function, Status});
    else if (Status != CL_SUCCESS)
      (*Current.Send)(
          {Kind::Failed, C.Function, Status,
           C.Function == "clBuildProgram" ? buildLog(Args[0]) : ""});
    return C.Injected || Status == CL_SUCCESS;
  }

  std::string buildLog(Word Program) {
    const auto Query = [&](size_t Size, char *Into, size_t *Needed) {
      clGetProgramBuildInfo(fromWord<cl_program>(Program),
                            fromWord<cl_device_id>(slot(Slot::Device)),
                            CL_PROGRAM_BUILD_LOG, Size, Into, Needed);
    };
    size_t Size = 0;
    Query(0, nullptr, &Size);
    std::string Log(Size, '\0');
    Query(Size, Log.data(), nullptr);
    std::erase(Log, '\0');
    return Log;
  }

  std::vector<Word> Slots;
  cl_int Status = CL_SUCCESS;
};

} // namespace

void execute(const Plan &Calls, size_t DeviceIndex, const Sender &Send) {
  Current.Send = &Send;
  Machine Target(Calls.SlotNames.size(), openDevices().at(DeviceIndex));
  for (const auto &[Run, Guard] : {std::pair{&Calls.Prologue, UsualGuard},
                                   {&Calls.Control, UsualGuard},
                                   {&Calls.Control, OtherGuard},
                                   {&Calls.Flagged, UsualGuard},
                                   {&Calls.Flagged, OtherGuard},
                                   {&Calls.Flagged, UsualGuard}})
    if (!Target.run(*Run, Guard))
      return;
}

} // namespace ocltidy::verify
