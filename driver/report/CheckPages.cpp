// --explain and --list-checks.

#include "driver/report/CheckPages.h"
#include "checks/report/Analyze.h"
#include "driver/project/TidyConfig.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Format.h"

using namespace llvm;

namespace ocltidy::driver {

StringRef checkPage(StringRef Check) {
  return StringSwitch<StringRef>(Check)
#include "CheckPages.inc"
      .Default("");
}

Error explainCheck(StringRef Check, raw_ostream &OS) {
  const std::string Name =
      ((Check.starts_with("opencl-") ? "" : "opencl-") + Check).str();
  if (const StringRef Page = checkPage(Name); !Page.empty()) {
    OS << Page;
    return Error::success();
  }
  constexpr unsigned MostTypos = 3;
  for (const CheckInfo &Known : allChecks())
    if (Known.Name.edit_distance(Name) <= MostTypos)
      return createStringError("there is no check '" + Check +
                               "'; did you mean '" + Known.Name + "'?");
  return createStringError("there is no check '" + Check +
                           "'; see --list-checks");
}

void listChecks(StringRef Globs, raw_ostream &OS) {
  const std::vector<std::string> On = TidyConfig().settings(Globs).Checks;
  size_t Width = 0;
  for (const std::string &Name : On)
    Width = std::max(Width, Name.size());
  for (const CheckInfo &Check : allChecks())
    if (is_contained(On, Check.Name))
      OS << left_justify(Check.Name, Width + 2) << Check.Summary << '\n';
}

} // namespace ocltidy::driver
