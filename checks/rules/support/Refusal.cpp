#include "checks/rules/support/Refusal.h"
#include "checks/rules/support/Wording.h"
#include "spec/Errors.h"

namespace ocltidy::rules {

std::string Refusal::message() const {
  return Error == CL_SUCCESS ? Reason
                             : say("{0} ({1})", Reason, spec::errorName(Error));
}

bool restsOnGuess(const Path &Reached) {
  return llvm::any_of(Reached.facts(), [](const symbolic::Fact *F) {
    return F->Why == symbolic::Fact::Guessed;
  });
}

} // namespace ocltidy::rules
