// Joins the reports of several analyses.

#include "driver/report/Results.h"
#include "checks/report/Analyze.h"
#include "llvm/ADT/STLExtras.h"
#include <map>

using namespace llvm;

namespace ocltidy::driver {

/// Sorts \p Items, and keeps the first of those with the same \p Key.
template <typename T> static void sortUnique(std::vector<T> &Items, auto Key) {
  std::map<decltype(Key(Items.front())), T> ByKey;
  for (T &Item : Items)
    ByKey.try_emplace(Key(Item), std::move(Item));
  Items.clear();
  for (auto &Entry : ByKey)
    Items.push_back(std::move(Entry.second));
}

StringRef nameOf(Severity Level) {
  static constexpr StringLiteral Names[] = {"low", "medium", "high"};
  return Names[static_cast<size_t>(Level)];
}

void Results::merge(Report Part) {
  for (Finding &F : Part.Findings)
    Findings.push_back({std::move(F)});
  Calls.takeFrom(Part);
  append_range(Kernels, Part.Kernels);
  append_range(UsedEntries, Part.UsedEntries);
  for (const CutShort &Cut : Part.Unfinished)
    (Cut.IsKernel ? UnfinishedKernels : Unfinished).push_back(Cut);
  append_range(InferredWrappers, Part.InferredWrappers);
  FilesRead.insert(Part.FilesRead.begin(), Part.FilesRead.end());
  Dump += Part.Dump;
}

void Results::keepOnly(const Scope &Reported) {
  StringMap<bool> Known;
  const auto IsWanted = [&](StringRef File) {
    const auto [Answer, IsNew] = Known.try_emplace(File);
    return IsNew ? Answer->second = Reported.contains(File) : Answer->second;
  };
  const auto IsElsewhere = [&](const auto &Item) {
    return !IsWanted(Item.At.File);
  };
  std::set<std::pair<Position, StringRef>> Hidden;
  for (const Finding &F : Findings)
    if (IsElsewhere(F) && Reported.isExcluded(F.At.File))
      Hidden.emplace(F.At, F.Check);
  Excluded = Hidden.size();
  std::erase_if(Findings, [&](const Finding &F) {
    return IsElsewhere(F) && !Reported.contains(F);
  });
  Calls.keepOnly(IsWanted);
  std::erase_if(Kernels, IsElsewhere);
  std::erase_if(Unfinished, IsElsewhere);
  std::erase_if(UnfinishedKernels, IsElsewhere);
}

void Results::finish() {
  const auto CheckOf = [](const Finding &F) {
    return find_if(allChecks(), [&](const CheckInfo &Check) {
      return Check.Name == F.Check;
    });
  };
  // Several analyses may see one mistake, and name it by different checks.
  sortUnique(Findings,
             [&](const Finding &F) { return std::pair(CheckOf(F), F.At); });
  sortUnique(Findings,
             [&](const Finding &F) { return placeOf(F, *CheckOf(F)); });
  sortUnique(Findings,
             [](const Finding &F) { return std::pair(F.At, F.Check); });
  // One call may get its program from source or from a cached binary. The
  // variant that is bound sorts first, and speaks for the call.
  sortUnique(Kernels, [](const KernelBinding &K) {
    return std::tuple(K.At, K.Name, K.WhyUnbound);
  });
  sortUnique(Kernels,
             [](const KernelBinding &K) { return std::pair(K.At, K.Name); });
  // A name is unbound if any of its bindings is, so those come first.
  sort(Kernels, [](const KernelBinding &A, const KernelBinding &B) {
    return std::tie(B.WhyUnbound, A.At) < std::tie(A.WhyUnbound, B.At);
  });
  sortUnique(Kernels, [](const KernelBinding &K) {
    return std::pair(K.Name, K.Name.empty() ? K.At : Position());
  });
  for (std::vector<CutShort> *Cuts : {&Unfinished, &UnfinishedKernels})
    sortUnique(*Cuts,
               [](const CutShort &C) { return std::pair(C.At, C.Function); });
  Calls.settle();
  sortUnique(InferredWrappers, [](const InferredWrapper &W) {
    return std::pair(W.Name, W.Line);
  });
}

std::vector<std::vector<const ReportedFinding *>>
Results::groups(Severity Level) const {
  std::vector<std::vector<const ReportedFinding *>> Groups;
  std::map<std::pair<StringRef, StringRef>, size_t> ByFunction;
  for (const ReportedFinding &F : Findings) {
    if (F.Level != Level)
      continue;
    size_t Index = Groups.size();
    if (Level == Severity::Low)
      Index =
          ByFunction.try_emplace({F.At.File, F.Function}, Index).first->second;
    Groups.resize(std::max(Groups.size(), Index + 1));
    Groups[Index].push_back(&F);
  }
  return Groups;
}

size_t Results::count(Severity Level) const {
  return count_if(Findings, [&](const Finding &F) { return F.Level == Level; });
}

size_t Results::failedFiles() const {
  return count_if(Failures, [](const Failure &F) { return !F.File.empty(); });
}

size_t Results::boundKernels() const {
  return count_if(Kernels, [](auto &K) { return K.WhyUnbound.empty(); });
}

} // namespace ocltidy::driver
