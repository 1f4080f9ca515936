// Feeds any text to each option in turn. A wrapper description that is accepted
// must print as a line that reads back the same.

#include "checks/rules/Options.h"
#include <cassert>

using namespace ocltidy;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  for (const OptionInfo &Option : allOptions()) {
    const auto Read = llvm::expectedToOptional(
        Options::read([&](llvm::StringRef Key) -> std::optional<std::string> {
          if (Key != Option.Key)
            return std::nullopt;
          return std::string(Data, Size);
        }));
    if (!Read)
      continue;
    for (const api::Wrapper &Wrapper : Read->Analysis.Wrappers) {
      assert(Wrapper.describe().Params.size() == Wrapper.Params.size());
      auto Again = llvm::expectedToOptional(api::parseWrappers(Wrapper.str()));
      assert(Again && Again->size() == 1 &&
             Again->front().str() == Wrapper.str());
    }
  }
  return 0;
}
