#include "checks/report/Judgement.h"
#include "checks/ir/Spelling.h"
#include "checks/status/Expectations.h"
#include "llvm/Support/GlobPattern.h"

using llvm::StringRef;
using namespace ocltidy::rules;

namespace ocltidy::report {

namespace {

struct Rule {
  StringRef Name;
  void (*Run)(Context &);
  bool IsSizeCheck;
};

constexpr Rule Rules[] = {
#define SIZE_CHECK(Function, Name, Summary) {Name, Function, true},
#define CHECK(Function, Name, Summary) {Name, Function, false},
#include "checks/rules/Checks.def"
};

} // namespace

static std::vector<status::LostStatus> findLosses(summary::Summaries &Known,
                                                  const Request &Job) {
  std::vector<llvm::GlobPattern> Ignored;
  for (const std::string &Glob : Job.Config.IgnoredFunctions)
    Ignored.push_back(llvm::cantFail(llvm::GlobPattern::create(Glob)));
  return status::findLostStatuses(Known, Job.Judged, [&](StringRef Name) {
    return llvm::any_of(Ignored, [&](const llvm::GlobPattern &Glob) {
      return Glob.match(Name) || Glob.match(ir::unqualified(Name));
    });
  });
}

CallChain chainOf(const Event &Call) {
  CallChain Chain{Call.Call->At};
  // The calls that one functor call makes differ in their arguments.
  if (Call.Does == Operation::SetArg && Call[Role::Host])
    Chain.push_back(Call[Role::Host].At->At);
  for (const Frame *In = Call.Call->In; In; In = In->Caller)
    Chain.push_back(In->Call);
  return Chain;
}

bool Judgement::isFeasible(const Violation &Found) {
  const std::optional<Scenario> &Here = Found.Effect.Here;
  assert((Here ||
          std::holds_alternative<const status::LostStatus *>(Found.What)) &&
         "only a lost status has no path");
  return !Here ||
         Gate.check(Here->path(), Here->goal()) == symbolic::Feasibility::Sat;
}

bool Judgement::isMeantToFail(const Violation &Found) const {
  for (const Event *Call : {Found.About, Found.Effect.At}) {
    const ir::Node *At = Call ? Call->Call->At : nullptr;
    for (const Frame *In = Call ? Call->Call->In : nullptr; In && In->Function;
         At = In->Call, In = In->Caller)
      if (At->isCall() && status::demandsRefusal(Code, *In->Function, *At))
        return true;
  }
  return false;
}

/// Violations must come in the order of Rules.
void Judgement::admit(StringRef Check, bool IsSizeCheck, Violation Found,
                      const Trace &Seen) {
  std::pair<Position, StringRef> Place{Found.At, IsSizeCheck ? "" : Check};
  bool IsExplained = llvm::any_of(Found.Causes, [&](const Event *Cause) {
    return Faulty.contains(chainOf(*Cause));
  });
  bool IsCause = IsSizeCheck && Found.About && !IsExplained &&
                 !Faulty.contains(chainOf(*Found.About));
  bool IsReported = !IsExplained && !Places.contains(Place);
  if ((!IsCause && !IsReported && Found.Fixes.empty()) || !isFeasible(Found) ||
      isMeantToFail(Found))
    return;
  if (IsCause)
    Faulty.insert(chainOf(*Found.About));
  if (IsReported)
    Places.insert(Place);
  Candidates.push_back({Check, std::move(Found), &Seen, IsReported});
}

Judgement::Judgement(const Request &Job, binding::KernelBinder &Binder)
    : Code(Job.Modules, Job.Config.Analysis.Wrappers),
      Known(Code, Binder, Job.WantWitnesses),
      Explored(explore::explore(Known, Job.Judged)),
      Losses(findLosses(Known.Summaries, Job)) {
  Contexts.emplace_back(Job.Config, NoCalls, Losses);
  for (const Trace &Seen : Explored.Traces)
    Contexts.emplace_back(Job.Config, Seen,
                          llvm::ArrayRef<status::LostStatus>());
  for (const Rule &Check : Rules) {
    if (!llvm::is_contained(Job.Checks, Check.Name))
      continue;
    for (Context &One : Contexts) {
      Check.Run(One);
      for (Violation &Found : std::exchange(One.Violations, {}))
        admit(Check.Name, Check.IsSizeCheck, std::move(Found), One.Seen);
    }
  }
}

} // namespace ocltidy::report
