#include "checks/report/Candidate.h"

namespace ocltidy::report {

CallChain chainOf(const trace::Event &Call) {
  CallChain Chain{{Call.Call->At, Call.Call->In->Function}};
  // The calls that one functor call makes differ in their arguments.
  if (Call.Does == api::Operation::SetArg && Call[api::Role::Host])
    Chain.push_back({Call[api::Role::Host].At->At});
  for (const eval::Frame *In = Call.Call->In; In->Caller; In = In->Caller)
    Chain.push_back({In->Call, In->Caller->Function});
  return Chain;
}

Candidate::Candidate(const CheckInfo &Check, const rules::Violation &From,
                     const program::FunctionInfo &Root)
    : Check(&Check), Found{Check.Name.str(), From.At, From.Message, From.Notes},
      Fixes(From.Fixes), Root(&Root) {
  Found.Level = From.Level;
  if (From.About)
    About = chainOf(*From.About);
  for (const trace::Event *Cause : From.Causes)
    Causes.push_back(chainOf(*Cause));
}

bool Precedence::isExplained(const Candidate &One) const {
  return llvm::any_of(One.Causes, [&](const CallChain &Cause) {
    return Faulty.contains(Cause);
  });
}

bool Precedence::matters(const Candidate &One) const {
  bool IsCause = One.Check->IsSizeCheck && !One.About.empty() &&
                 !Faulty.contains(One.About);
  return !One.Fixes.empty() ||
         (!isExplained(One) &&
          (IsCause || !Places.contains(placeOf(One.Found, *One.Check))));
}

void Precedence::admit(Candidate &One) {
  One.IsReported = false;
  if (isExplained(One))
    return;
  if (One.Check->IsSizeCheck && !One.About.empty())
    Faulty.insert(One.About);
  One.IsReported =
      One.MayBeReported && Places.insert(placeOf(One.Found, *One.Check)).second;
}

} // namespace ocltidy::report
