// Compares a stack with the stacks in the findings.

#include "runtime-verify/layer/Sites.h"

#include "runtime-verify/layer/Modules.h"

#include <algorithm>
#include <filesystem>

namespace ocltidy::verify {
namespace {

namespace fs = std::filesystem;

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
    for (const OverrunBuffer &Buffer : C.Plan.Buffers) {
      Add({&C, Hit::Role::Creation, &Buffer.Creation, &Buffer});
      ByFunction[static_cast<size_t>(Api::clSVMAlloc)].push_back(
          {&C, Hit::Role::Creation, &Buffer.Creation, &Buffer});
    }
    if (!C.Plan.Mistake.Function.empty() &&
        std::ranges::none_of(functions(), [&](const Function &F) {
          return F.Name == C.Plan.Mistake.Function;
        }))
      C.Seen.Doubt.offer(C.Plan.Mistake.Function + " is not intercepted");
  }
}

std::vector<Hit> Sites::match(const Function &Callee,
                              std::span<const uintptr_t> Returns) {
  const std::vector<Hit> &Candidates =
      ByFunction[static_cast<size_t>(Callee.Id)];
  if (Candidates.empty())
    return {};
  std::vector<CodeAddress> Callers;
  for (const uintptr_t Return : Returns)
    if (const std::optional<CodeAddress> Caller = findCaller(Return))
      Callers.push_back(*Caller);
  const SourceStack Source = Lines.resolve(Callers, Callee.Name);
  std::vector<Hit> Hits;
  for (const Hit &Candidate : Candidates)
    if (passesThrough(Source.Lines, *Candidate.Where))
      Hits.push_back(Candidate);
    else if (Source.Unlocated && Candidate.Is == Hit::Role::Mistake)
      Candidate.Of->Seen.Unlocated = true;
  return Hits;
}

} // namespace ocltidy::verify
