// Unwinds the stack, and compares it with the stacks in the findings.

#include "runtime-verify/layer/Sites.h"

#include <algorithm>
#include <filesystem>
#include <unwind.h>

namespace ocltidy::verify {
namespace {

namespace fs = std::filesystem;

constexpr size_t DeepestStack = 128;
constexpr size_t MostKnownStacks = 4096;

/// A finding's path may be relative, or from another copy of the source.
bool isSameFile(const fs::path &Compiled, const fs::path &Named) {
  if (Compiled.filename() != Named.filename())
    return false;
  std::error_code Missing;
  if (fs::equivalent(Compiled, Named, Missing) ||
      !fs::exists(Compiled, Missing) || !fs::exists(Named, Missing))
    return true;
  return Named.is_relative() && Compiled.lexically_normal().native().ends_with(
                                    "/" + Named.lexically_normal().native());
}

/// Frames that the analyzer does not list, such as the bindings', may come
/// before, between and after those of \p Wanted.
bool passesThrough(const std::vector<SourceLine> &Stack, const Site &Wanted) {
  auto Next = Wanted.Stack.begin();
  for (const SourceLine &Frame : Stack)
    if (Next != Wanted.Stack.end() && Frame.Line >= Next->First &&
        Frame.Line <= Next->Last && isSameFile(Frame.File, Next->File))
      ++Next;
  return Next == Wanted.Stack.end();
}

} // namespace

Sites::Sites(const std::vector<Case> &Cases) {
  const auto Add = [&](const Hit &Candidate) {
    const std::string_view Family = familyOf(Candidate.Where->Function);
    for (const Function &F : functions())
      if (familyOf(F.Name) == Family)
        ByFunction[static_cast<size_t>(F.Id)].push_back(Candidate);
  };
  for (const Case &C : Cases) {
    Add({&C, Hit::Role::Mistake, &C.Plan.Mistake});
    Add({&C, Hit::Role::Focus, &C.Plan.Focus});
    for (const OverrunBuffer &Buffer : C.Plan.Buffers)
      Add({&C, Hit::Role::Creation, &Buffer.Creation, &Buffer});
    if (!C.Plan.Mistake.Function.empty() &&
        std::ranges::none_of(functions(), [&](const Function &F) {
          return F.Name == C.Plan.Mistake.Function;
        }))
      C.Seen.Doubt.offer(C.Plan.Mistake.Function + " is not intercepted");
  }
}

bool Sites::KnownStack::isCurrent() const {
  // Innermost first: a frame that matches vouches for the next one's slot.
  for (size_t I = 0; I < Slots.size(); ++I)
    if (*Slots[I] != Returns[I])
      return false;
  return true;
}

[[gnu::always_inline]] inline Sites::KnownStack Sites::unwind(Api Callee) {
  KnownStack Stack{Callee};
  _Unwind_Backtrace(
      [](_Unwind_Context *Frame, void *Data) {
        auto &Found = *static_cast<KnownStack *>(Data);
        const uintptr_t Return = _Unwind_GetIP(Frame);
        if (Return == 0 || Found.Returns.size() == DeepestStack)
          return _URC_END_OF_STACK;
        Found.Returns.push_back(Return);
        Found.Slots.push_back(
            fromWord<const uintptr_t *>(_Unwind_GetCFA(Frame)) - 1);
        return _URC_NO_REASON;
      },
      &Stack);
  // The first slot is that of the call above, and is gone by now.
  if (!Stack.Returns.empty()) {
    Stack.Returns.erase(Stack.Returns.begin());
    Stack.Slots.erase(Stack.Slots.begin());
  }
  return Stack;
}

std::vector<Hit> Sites::hitsOf(const Function &Callee,
                               const KnownStack &Stack) {
  const SourceStack Source = Lines.resolve(Stack.Returns, Callee.Name);
  std::vector<Hit> Hits;
  for (const Hit &Candidate : ByFunction[static_cast<size_t>(Callee.Id)])
    if (passesThrough(Source.Lines, *Candidate.Where))
      Hits.push_back(Candidate);
    else if (Source.Unlocated && Candidate.Is == Hit::Role::Mistake)
      Candidate.Of->Seen.Unlocated = true;
  return Hits;
}

std::vector<Hit> Sites::match(const Function &Callee) {
  if (!watches(Callee.Id))
    return {};
  const void *const Frame = __builtin_frame_address(0);
  const std::scoped_lock Held(Lock);
  for (auto [It, End] = Known.equal_range(Frame); It != End; ++It)
    if (It->second.Callee == Callee.Id && It->second.isCurrent())
      return It->second.Hits;

  KnownStack Stack = unwind(Callee.Id);
  Stack.Hits = hitsOf(Callee, Stack);
  if (Known.size() == MostKnownStacks)
    Known.clear();
  // Not so on processors that keep return addresses elsewhere in the frame.
  if (!Stack.Slots.empty() && Stack.isCurrent())
    Known.emplace(Frame, Stack);
  return Stack.Hits;
}

} // namespace ocltidy::verify
