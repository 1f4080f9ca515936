#include "checks/report/Judgement.h"
#include "checks/explore/FailurePaths.h"
#include "checks/ir/Spelling.h"
#include "checks/report/Footprint.h"
#include "checks/status/Expectations.h"
#include "checks/trace/Printer.h"
#include "checks/witness/Witness.h"

using llvm::StringRef;
using ocltidy::program::FunctionInfo;
using namespace ocltidy::rules;

namespace ocltidy::report {

/// In the order of allChecks().
static constexpr void (*Rules[])(Context &) = {
#define CHECK(Function, Name, Summary) Function,
#define SIZE_CHECK CHECK
#include "checks/rules/Checks.def"
};

static const CheckInfo &statusCheck() {
  return allChecks()[llvm::find(Rules, &checkUncheckedError) - Rules];
}

/// Whether \p Found can happen, and is no failure that a test asks for.
bool Judgement::holds(const Violation &Found) {
  const std::optional<Scenario> &Here = Found.Effect.Here;
  assert(Here && "only a lost status has no path");
  if (Gate.check(Here->path(), Here->goal()) != symbolic::Feasibility::Sat)
    return false;
  for (const Event *Call : {Found.About, Found.Effect.At})
    for (auto [At, In] : Call ? chainOf(*Call) : CallChain())
      if (In && At->isCall() && status::demandsRefusal(Code, *In, *At))
        return false;
  return true;
}

std::vector<Candidate> Judgement::runRules(const Trace &Seen, bool IsJudged) {
  std::deque<Context> Contexts;
  for (const Options *Config : Wanted.judges())
    Contexts.emplace_back(*Config, Seen, llvm::ArrayRef<status::LostStatus>());
  std::vector<Candidate> Kept;
  Precedence Order;
  for (auto [Check, Run] : llvm::zip_equal(allChecks(), Rules)) {
    if (!Wanted.isOnAnywhere(Check.Name) || (!IsJudged && !Check.IsSizeCheck))
      continue;
    for (Context &One : Contexts) {
      Run(One);
      for (const Violation &Found : std::exchange(One.Violations, {})) {
        const Policy &There = Wanted.at(Found.At);
        if (!There.Config.judgesLike(One.Config) ||
            !llvm::is_contained(There.Checks, Check.Name))
          continue;
        Candidate Added(Check, Found, *Seen.Root);
        Added.MayBeReported = IsJudged;
        if (!Order.matters(Added) || !holds(Found))
          continue;
        Order.admit(Added);
        Added.MayBeReported = Added.IsReported;
        if (Added.IsReported && Check.IsSizeCheck)
          Added.Found.Bytes = footprintOf(Found, One.Shortfalls);
        if (Added.IsReported && Job.WantWitnesses)
          Added.Found.Witness = witness::buildWitness(Found, Seen);
        Kept.push_back(std::move(Added));
      }
    }
  }
  return Kept;
}

void Judgement::findLosses(const FunctionInfo &Function) {
  const Policy &There = Wanted.at(positionOf(Function.Code->Loc));
  if (!llvm::is_contained(There.Checks, statusCheck().Name))
    return;
  const std::vector<std::string> &Ignored = There.Config.IgnoredFunctions;
  status::StatusFinder &Finder =
      Statuses.try_emplace(Ignored, Summaries, Ignored).first->second;
  const Trace NoCalls;
  Context Check(There.Config, NoCalls, Finder.summarise(Function).Losses);
  checkUncheckedError(Check);
  for (Violation &Found : Check.Violations)
    Losses.push_back({std::move(Found)});
}

static std::vector<KernelBinding> listKernels(const Trace &Seen) {
  std::set<std::tuple<Position, std::string, std::string>> Made;
  for (const Event *Call : Seen.Events)
    if (Call->Kernel && !(*Call)[Role::Kernel])
      Made.emplace(
          positionOf(
              inUsersCode(*blameCall(*Call, Role::Name).Reported).At->Loc),
          Call->Kernel->Name, Call->Kernel->WhyUnbound);
  std::vector<KernelBinding> Kernels;
  for (const auto &[At, Name, Why] : Made)
    Kernels.push_back({Name, At, Why});
  return Kernels;
}

static std::vector<CutShort> listCuts(const explore::Evaluation &Done) {
  std::vector<CutShort> Cuts;
  if (const ir::Function &Root = *Done.Seen.Root->Code; Done.IsCutShort)
    Cuts.push_back(
        {ir::displayName(Root.Name), positionOf(Root.Loc),
         Done.FirstCut ? positionOf(Done.FirstCut->Loc) : Position()});
  for (const Event *Call : Done.Seen.Events)
    if (Call->Run && !Call->Run->Complete)
      Cuts.push_back(
          {.Function = Call->Kernel->Name,
           .At = positionOf(blameCall(*Call, Role::Kernel).Reported->At->Loc),
           .IsKernel = true});
  return Cuts;
}

void Judgement::judge(const explore::Evaluation &Done) {
  const Trace &Seen = Done.Seen;
  assert((Done.IsJudged || !Outcomes.contains(Seen.Root)) &&
         "findings would be lost");
  Outcome &Result = Outcomes[Seen.Root] = {
      .IsJudged = Done.IsJudged, .Candidates = runRules(Seen, Done.IsJudged)};
  for (const Event *Call : Seen.Events)
    Result.Calls.insert(chainOf(*Call));
  if (!Done.IsJudged)
    return;
  Checked.add(Seen);
  Result.Kernels = listKernels(Seen);
  Result.Unfinished = listCuts(Done);
  if (llvm::raw_string_ostream OS(Result.Dump); Job.Dump == Stage::Trace)
    trace::print(OS, Seen);
  for (const FunctionInfo *Function : Done.Covered)
    if (Function->usesOpenCL() && Covered.insert(Function) &&
        !Function->isLibrary())
      findLosses(*Function);
  if (!Job.WantWitnesses)
    return;
  for (Loss &One : Losses)
    if ((!One.SeenUnder || One.SeenUnder == Seen.Root) &&
        witness::findCall(*std::get<const status::LostStatus *>(One.Found.What),
                          Seen)) {
      One.Witness = witness::buildWitness(One.Found, Seen);
      One.SeenUnder = Seen.Root;
    }
}

void Judgement::settle() {
  for (const CheckInfo &Check : allChecks())
    for (auto &[Root, Result] : Outcomes)
      for (Candidate &One : Result.Candidates)
        if (One.Check == &Check)
          Candidates.push_back(std::move(One));
  llvm::append_range(Candidates, OnFailure);
  for (Loss &One : Losses) {
    const FunctionInfo &In =
        *std::get<const status::LostStatus *>(One.Found.What)->In;
    if (Job.WantWitnesses && !One.SeenUnder)
      One.Witness = witness::buildWitness(One.Found, Trace());
    Finding &Added =
        Candidates.emplace_back(statusCheck(), One.Found, In).Found;
    Added.Witness = std::move(One.Witness);
    Added.Function = ir::displayName(In.Code->Name);
  }
  Precedence Order;
  for (Candidate &One : Candidates)
    Order.admit(One);
}

static std::vector<const ir::Module *> modulesOf(const Request &Job) {
  std::vector<const ir::Module *> Modules;
  for (const Source &One : Job.Sources)
    Modules.push_back(One.Code);
  return Modules;
}

Judgement::Judgement(const Request &Job, binding::KernelBinder &Binder)
    : Code(modulesOf(Job), Binder.settings().Wrappers, Job.LeftOut),
      Shared{Summaries, Binder, Job.WantWitnesses,
             Job.Sources.front().Wanted->Config.Budget},
      Job(Job), Wanted(Job.Sources) {
  llvm::DenseSet<StringRef> Keys;
  if (Job.Entries)
    Keys.insert(Job.Entries->begin(), Job.Entries->end());
  explore::FunctionSet Entries;
  for (const FunctionInfo &Function : Code.functions())
    if (Function.usesOpenCL() && !Function.isLibrary() &&
        Function.Home == Job.Sources.front().Code &&
        (!Job.Entries || Keys.contains(Function.Code->Key)))
      Entries.insert(&Function);
  FollowedCalls = explore::explore(
      Shared, Entries, [&](const explore::Evaluation &Done) { judge(Done); });
  for (const FunctionInfo *Function : Covered)
    explore::exploreFailures(Shared, *Function, [&](const Trace &Seen) {
      llvm::append_range(OnFailure, runRules(Seen, /*IsJudged=*/true));
    });
  settle();
}

} // namespace ocltidy::report
