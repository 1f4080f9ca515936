#include "checks/report/Policies.h"
#include "llvm/ADT/SetVector.h"

namespace ocltidy::report {

static llvm::SetVector<const Policy *>
distinct(llvm::ArrayRef<Source> Sources) {
  llvm::SetVector<const Policy *> All;
  for (const Source &One : Sources)
    All.insert(One.Wanted);
  return All;
}

Policies::Policies(llvm::ArrayRef<Source> Sources)
    : Own(*Sources.front().Wanted) {
  for (const Source &One : Sources) {
    ByFile[One.Code->MainFile->Path] = One.Wanted;
    for (const ir::Function *Function : One.Code->Functions)
      if (Function->Loc.In)
        ByFile.try_emplace(Function->Loc.In->Path, One.Wanted);
  }
  for (const Policy *One : distinct(Sources)) {
    Checks.insert(One->Checks.begin(), One->Checks.end());
    if (llvm::none_of(Judges, [&](const Options *Other) {
          return Other->judgesLike(One->Config);
        }))
      Judges.push_back(&One->Config);
  }
}

const Policy &Policies::at(const Position &Place) const {
  const Policy *Found = ByFile.lookup(Place.File);
  return Found ? *Found : Own;
}

binding::Settings mergeSettings(llvm::ArrayRef<Source> Sources) {
  binding::Settings All;
  auto Add = [](auto &To, const auto &More, auto Key) {
    size_t Before = To.size();
    for (const auto &Item : More)
      if (llvm::none_of(llvm::ArrayRef(To).take_front(Before),
                        [&](const auto &Old) { return Key(Old) == Key(Item); }))
        To.push_back(Item);
  };
  for (const Policy *One : distinct(Sources)) {
    const binding::Settings &Own = One->Config.Analysis;
    Add(All.KernelPath, Own.KernelPath,
        [](const std::string &Path) { return llvm::StringRef(Path); });
    Add(All.Programs, Own.Programs, [](const binding::ProgramFiles &Entry) {
      return llvm::StringRef(Entry.Where);
    });
    Add(All.Wrappers, Own.Wrappers, [](const api::Wrapper &Entry) {
      return std::pair(llvm::StringRef(Entry.Name), Entry.IsFallback);
    });
  }
  return All;
}

} // namespace ocltidy::report
