// Puts a status into words.

#include "runtime-verify/replay/ErrorNames.h"

#include "runtime-verify/plan/Plan.h"
#include "spec/Errors.h"

namespace ocltidy::verify {

std::string describeStatus(int64_t Status) {
  if (Status == ReturnedNull)
    return "a null pointer";
  if (const char *Name = spec::errorName(Status))
    return Name + (" (" + std::to_string(Status) + ")");
  return "error " + std::to_string(Status);
}

} // namespace ocltidy::verify
