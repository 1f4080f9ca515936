#include "checks/rules/support/Blame.h"

namespace ocltidy::rules {

/// The argument of a caller that \p From only passes on, or null.
static const Site *callersArgument(const Site &From) {
  const Site *Up = From.From;
  while (Up && Up->In == From.In)
    Up = Up->From;
  // A list of variable arguments skips the calls that hand it along.
  for (const Frame *Call = From.In; Up && Call->Caller; Call = Call->Caller)
    if (Call->Caller == Up->In)
      return llvm::is_contained(Call->Call->Operands, Up->At) ? Up : nullptr;
  return nullptr;
}

static const Site *ascend(const Site *From, const Frame *Evidence) {
  while (!Evidence || !Evidence->isWithin(From->In) ||
         (From->In->Function && From->In->Function->isLibrary())) {
    const Site *Up = callersArgument(*From);
    if (!Up || !Up->At->Loc.In)
      break;
    From = Up;
  }
  return From;
}

Blame blame(const Operand &Given, const Frame *Evidence) {
  assert(Given && "the call has no such operand");
  if (!Given.Within) {
    const Site *Written = ascend(Given.At, Evidence);
    return {Written, Written};
  }
  // An element is reported at its array, unless a caller supplies it.
  const Site *Array = ascend(Given.Within, Evidence);
  Site Element{Array->At, Array->In, Given.At};
  const Site *Supplied = ascend(&Element, Evidence);
  if (Supplied != &Element)
    return {Supplied, Supplied};
  return {Array, Given.At->In == Array->In ? Given.At : nullptr};
}

Site inUsersCode(Site At) {
  while (At.In->Caller && At.In->Function->isLibrary())
    At = {At.In->Call, At.In->Caller};
  return At;
}

Blame blameCall(const Event &Call, Role Subject) {
  const Site *Top =
      Call[Subject] ? ascend(Call[Subject].At, nullptr) : Call.Call;
  return {Top->In == Call.Call->In ? Call.Call : Top, nullptr};
}

} // namespace ocltidy::rules
