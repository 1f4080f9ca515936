#include "checks/summary/Exposure.h"
#include "checks/summary/Summaries.h"

using ocltidy::program::FunctionInfo;
using ocltidy::program::GlobalInfo;

namespace ocltidy::summary {

void GlobalExposure::findEntrances() {
  Ways.emplace();
  std::vector<const FunctionInfo *> Work;
  for (const FunctionInfo &Function : Known.Code.functions()) {
    Entrances &Own = (*Ways)[&Function];
    Own.AsCallback = Function.AddressTaken || Function.Code->Implicit ||
                     Function.Code->Coroutine;
    if ((!Function.Code->Internal || Function.HasOtherCallers) &&
        !Function.isMain())
      Own.Named.push_back(&Function);
    Work.push_back(&Function);
  }
  while (!Work.empty()) {
    const FunctionInfo &Caller = *Work.back();
    Work.pop_back();
    Entrances Above = Ways->lookup(&Caller);
    for (const FunctionInfo *Callee : Caller.Callees) {
      Entrances &Below = (*Ways)[Callee];
      bool Changed = Above.AsCallback && !std::exchange(Below.AsCallback, true);
      for (const FunctionInfo *Named : Above.Named)
        if (Below.Named.size() < 2 && !llvm::is_contained(Below.Named, Named)) {
          Below.Named.push_back(Named);
          Changed = true;
        }
      if (Changed)
        Work.push_back(Callee);
    }
  }
}

bool GlobalExposure::letsAddressEscape(const FunctionInfo &User,
                                       const GlobalInfo &Global) {
  const Effects &Does = Known.ofFunction(User);
  auto IsOwnStorage = [&](const AccessPath &Path) {
    return Path.Variable == &Global && Path.Depth == 1;
  };
  return Does.Clobbers == Audience::OwnCode ||
         llvm::any_of(Does.Returns, IsOwnStorage) ||
         llvm::any_of(Does.Paths, [&](const auto &Entry) {
           return (Entry.second & Escapes) && IsOwnStorage(Entry.first);
         });
}

Exposure GlobalExposure::of(const GlobalInfo &Global,
                            const FunctionInfo &Root) {
  if (!Global.Definition)
    return {Audience::Anyone, Audience::Anyone};
  if (!Ways)
    findEntrances();
  Exposure Result;
  if (!Global.Definition->Internal)
    Result = {Audience::OtherFiles, Audience::OtherFiles};
  const program::StoreSites &Sites = Known.Code.stores(Global.Key);
  // Code that is left out may be a callback.
  if (Sites.Elsewhere) {
    Result.Readers = Audience::Anyone;
    if (Sites.Elsewhere->Written)
      Result.Writers = Audience::Anyone;
  }
  bool IsExposed = Sites.Exposed;
  for (auto [User, MayWrite] : Global.Uses) {
    Audience Reach = Audience::OwnCode;
    // From main on, the evaluation itself sees an address escape.
    if (!User || (MayWrite && IsExposed && !Root.isMain() && User != &Root &&
                  letsAddressEscape(*User, Global))) {
      Reach = MayWrite ? Audience::Anyone : Audience::OwnCode;
    } else if (const Entrances &Way = (*Ways)[User];
               Way.AsCallback && User != &Root) {
      Reach = Audience::Anyone;
    } else if (llvm::any_of(Way.Named, [&](const FunctionInfo *Named) {
                 return Named != &Root;
               })) {
      Reach = Audience::OtherFiles;
    }
    Result.Readers = std::min(Result.Readers, Reach);
    if (MayWrite)
      Result.Writers = std::min(Result.Writers, Reach);
  }
  return Result;
}

} // namespace ocltidy::summary
