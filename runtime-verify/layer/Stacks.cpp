#include "runtime-verify/layer/Stacks.h"

#include <unwind.h>

namespace ocltidy::verify {

static constexpr size_t DeepestStack = 128;
static constexpr size_t MostRecentStacks = 4096;

/// Calls \p Visit with each frame for as long as that returns true.
template <typename Visitor>
[[gnu::always_inline]] static inline void walkFrames(Visitor Visit) {
  _Unwind_Backtrace(
      [](_Unwind_Context *Frame, void *Data) {
        return _Unwind_GetIP(Frame) && (*static_cast<Visitor *>(Data))(Frame)
                   ? _URC_NO_REASON
                   : _URC_END_OF_STACK;
      },
      &Visit);
}

std::span<const uintptr_t> unwind(std::span<uintptr_t> Returns) {
  size_t Depth = 0;
  walkFrames([&](_Unwind_Context *Frame) {
    // A frame that a signal has interrupted is at its instruction, not past it.
    int IsAtInstruction = 0;
    const uintptr_t Address = _Unwind_GetIPInfo(Frame, &IsAtInstruction);
    Returns[Depth++] = Address + IsAtInstruction;
    return Depth < Returns.size();
  });
  return Returns.first(Depth);
}

bool Stacks::Unwound::isCurrent() const {
  // Innermost first: a frame that matches vouches for the next one's slot.
  for (size_t I = 0; I < Slots.size(); ++I)
    if (*Slots[I] != Returns[I])
      return false;
  return true;
}

[[gnu::always_inline]] inline Stacks::Unwound Stacks::unwindWithSlots() {
  Unwound Found;
  // The first slot is that of the unwinder's own call, and is soon gone.
  bool IsFirst = true;
  walkFrames([&](_Unwind_Context *Frame) {
    if (std::exchange(IsFirst, false))
      return true;
    Found.Returns.push_back(_Unwind_GetIP(Frame));
    Found.Slots.push_back(fromWord<const uintptr_t *>(_Unwind_GetCFA(Frame)) -
                          1);
    return Found.Returns.size() < DeepestStack;
  });
  return Found;
}

const Stack &Stacks::current(const Function &Callee) {
  const uintptr_t Key = toWord(__builtin_frame_address(0)) * ApiCount +
                        static_cast<size_t>(Callee.Id);
  // A prime, so that neighbouring frames and functions rarely share an entry.
  static thread_local std::array<const Unwound *, 31> Latest{};
  const Unwound *&Last = Latest[Key % Latest.size()];
  if (Last && Last->Key == Key && Last->isCurrent())
    return *Last->Is;

  const std::scoped_lock Held(Lock);
  for (auto [It, End] = Recent.equal_range(Key); It != End; ++It)
    if (It->second->isCurrent())
      return *(Last = It->second)->Is;

  Unwound Now = unwindWithSlots();
  const auto [Known, IsNew] = All.try_emplace({Callee.Id, Now.Returns});
  Stack &Found = Known->second;
  if (IsNew) {
    Found.Callee = &Callee;
    Found.Returns = Known->first.second;
    Found.Hits = Findings.match(Callee, Found.Returns);
  }
  if (Recent.size() == MostRecentStacks)
    Recent.clear();
  Now.Key = Key;
  Now.Is = &Found;
  // Not so on processors that keep return addresses elsewhere in the frame.
  if (Now.Slots.empty() || !Now.isCurrent())
    return Found;
  const Unwound &Kept =
      Placed.try_emplace({Key, &Found}, std::move(Now)).first->second;
  if (Kept.isCurrent())
    Recent.emplace(Key, &Kept);
  return Found;
}

} // namespace ocltidy::verify
