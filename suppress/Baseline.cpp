#include "suppress/Baseline.h"

#include <set>
#include <unordered_map>

namespace ocltidy::suppress {

std::vector<bool> match(const Baseline &Known, const Baseline &Found) {
  const auto Identity = [](const BaselineEntry &E) {
    return identity(E.File, E.Check, E.Place.Code);
  };
  std::unordered_map<std::string, std::multiset<std::string_view>> Unused;
  for (const BaselineEntry &Entry : Known)
    Unused[Identity(Entry)].insert(Entry.Place.Context);

  // Of equal lines, those that kept their neighbours are the old ones.
  std::vector<bool> Matched(Found.size());
  for (const bool SameContext : {true, false}) {
    for (size_t Index = 0; Index < Found.size(); ++Index) {
      std::multiset<std::string_view> &Contexts =
          Unused[Identity(Found[Index])];
      const auto It = SameContext ? Contexts.find(Found[Index].Place.Context)
                                  : Contexts.begin();
      if (Matched[Index] || It == Contexts.end())
        continue;
      Matched[Index] = true;
      Contexts.erase(It);
    }
  }
  return Matched;
}

} // namespace ocltidy::suppress
