#include "checks/explore/Explorer.h"
#include "checks/models/HostModel.h"

using namespace ocltidy::models;
using ocltidy::program::bit;
using ocltidy::program::FunctionInfo;

namespace ocltidy::explore {

/// An entry point may take this many steps, and this many more for each of its
/// own nodes.
static constexpr uint64_t BaseBudget = 200000, BudgetPerNode = 8;
/// Once all evaluations together have taken this many steps, and as many more
/// for each node of the functions that use OpenCL, an entry point gets the lean
/// budget.
static constexpr uint64_t BaseTotal = 1000000, TotalPerNode = 30;
static constexpr uint64_t LeanBudget = 500, CheapSteps = 3000;
/// A program, its kernels and their uses may each be in a different function.
static constexpr unsigned MaxRounds = 4;

namespace {

using FunctionSet = llvm::SetVector<const FunctionInfo *>;

struct Outcome {
  Trace Seen;
  std::vector<Definition> Definitions;
  llvm::StringMap<std::string> Asked;
  bool CutShort = false;
  uint64_t Steps = 0;
};

class Explorer {
public:
  explicit Explorer(Knowledge &Known) : Known(Known) {
    for (const FunctionInfo &Function : Known.Code.functions())
      if (Function.usesOpenCL())
        TotalLeft += static_cast<int64_t>(TotalPerNode * Function.Size);
  }

  Exploration run(llvm::ArrayRef<const ir::Module *> Judged);

private:
  void evaluate(const FunctionInfo &Root);
  void cover(const FunctionSet &Wanted);
  bool refine();

  Knowledge &Known;
  int64_t TotalLeft = BaseTotal;
  llvm::MapVector<const FunctionInfo *, std::shared_ptr<Outcome>> Outcomes;
  /// Keeps alive what Assumed points into.
  std::vector<std::shared_ptr<Outcome>> Witnesses;
  Invariants Assumed;
  llvm::StringMap<Value> Stable;
  llvm::DenseSet<const FunctionInfo *> Entered;
  llvm::DenseSet<const ir::Node *> FollowedCalls;
};

} // namespace

void Explorer::evaluate(const FunctionInfo &Root) {
  HostModel Host(Known, Assumed, Stable,
                 (TotalLeft > 0 ? BaseBudget : LeanBudget) +
                     BudgetPerNode * Root.Size);
  Host.Out.Root = &Root;
  Host.Eval.run(Root);
  TotalLeft -= static_cast<int64_t>(Host.Eval.Steps.spent());
  Entered.insert(Host.Eval.Calls.Entered.begin(),
                 Host.Eval.Calls.Entered.end());
  FollowedCalls.insert(Host.Eval.Calls.FollowedCalls.begin(),
                       Host.Eval.Calls.FollowedCalls.end());
  Outcomes[&Root] = std::make_shared<Outcome>(
      Outcome{std::move(Host.Out), std::move(Host.Fields.Definitions),
              std::move(Host.Fields.Asked), Host.Eval.Steps.CutShort,
              Host.Eval.Steps.spent()});
}

/// Evaluates entry points until each of \p Wanted has been entered.
void Explorer::cover(const FunctionSet &Wanted) {
  FunctionSet Above = Wanted;
  for (size_t Next = 0; Next < Above.size(); ++Next)
    for (const FunctionInfo *Caller : Above[Next]->Callers)
      if (Caller->usesOpenCL())
        Above.insert(Caller);
  // Callers come before their callees: reversed post-order, without recursion.
  std::vector<const FunctionInfo *> Order;
  llvm::DenseSet<const FunctionInfo *> Visited;
  for (const FunctionInfo &Start : llvm::reverse(Known.Code.functions())) {
    if (!Above.contains(&Start) || !Visited.insert(&Start).second)
      continue;
    std::vector<std::pair<const FunctionInfo *, size_t>> Stack{{&Start, 0}};
    while (!Stack.empty()) {
      auto [Function, Next] = Stack.back();
      if (Stack.back().second++ == Function->Callees.size()) {
        Order.push_back(Function);
        Stack.pop_back();
      } else if (const FunctionInfo *Callee = Function->Callees[Next];
                 Above.contains(Callee) && Visited.insert(Callee).second) {
        Stack.emplace_back(Callee, 0);
      }
    }
  }
  for (const FunctionInfo *Function : llvm::reverse(Order))
    if (!Entered.contains(Function))
      evaluate(*Function);
}

/// Learns from the evaluations so far, and repeats those that can use it.
bool Explorer::refine() {
  FunctionSet Storers;
  for (auto &[Root, Result] : Outcomes)
    for (auto &[Key, Identity] : Result->Asked)
      if (const program::StoreSites &Sites = Known.Code.stores(Key);
          Sites.Stores.size() <= 4)
        for (const FunctionInfo *Storer : Sites.StoredBy) {
          constexpr uint32_t Creates =
              bit(Operation::CreateBuffer) | bit(Operation::CreateImage) |
              bit(Operation::CreateKernel) | bit(Operation::CreateProgram);
          if (!Entered.contains(Storer) &&
              ((Storer->Operations & Creates) ||
               Storer->Code->Name.ends_with("::new")))
            Storers.insert(Storer);
        }
  cover(Storers);

  Witnesses.clear();
  std::vector<const std::vector<Definition> *> Definitions;
  for (auto &[Root, Result] : Outcomes) {
    Witnesses.push_back(Result);
    Definitions.push_back(&Result->Definitions);
  }
  Assumed = Invariants(Known.Summaries, Definitions, FollowedCalls);
  std::vector<const FunctionInfo *> Stale;
  for (auto &[Root, Result] : Outcomes)
    if (llvm::any_of(Result->Asked, [&](const auto &Asked) {
          const Definition *Now = Assumed.find(Asked.getKey());
          // Learning a mere number is not worth a second long evaluation.
          bool IsMinor = Now && Now->Holds.is(Value::Integer) &&
                         Asked.getValue().empty() && Result->Steps > CheapSteps;
          return !IsMinor && Asked.getValue() != (Now ? Now->Identity : "");
        }))
      Stale.push_back(Root);
  for (const FunctionInfo *Root : Stale)
    evaluate(*Root);
  return !Stale.empty();
}

Exploration Explorer::run(llvm::ArrayRef<const ir::Module *> Judged) {
  llvm::DenseSet<const ir::Module *> IsJudged(Judged.begin(), Judged.end());
  FunctionSet Wanted, Makers;
  for (const FunctionInfo &Function : Known.Code.functions()) {
    if (Function.usesOpenCL() && IsJudged.contains(Function.Home))
      Wanted.insert(&Function);
    // A table can put a kernel in a field without any store naming that field.
    if ((Function.Operations & bit(Operation::CreateKernel)) &&
        llvm::none_of(Function.Callees, [](const FunctionInfo *Callee) {
          return Callee->Operations & bit(Operation::CreateKernel);
        }))
      Makers.insert(&Function);
  }
  if (Wanted.empty())
    return {};
  cover(Makers);
  refine();
  cover(Wanted);
  for (unsigned Round = 1; Round < MaxRounds && refine(); ++Round) {
  }
  Exploration Result{.FollowedCalls = std::move(FollowedCalls)};
  for (auto &[Root, Last] : Outcomes) {
    Result.Traces.push_back(std::move(Last->Seen));
    if (Last->CutShort && IsJudged.contains(Root->Home))
      Result.Unfinished.push_back(Root);
  }
  return Result;
}

Exploration explore(Knowledge &Known,
                    llvm::ArrayRef<const ir::Module *> Judged) {
  return Explorer(Known).run(Judged);
}

/// The one call in \p Seen that is worth describing, or null.
static const Event *mainCall(const Trace &Seen) {
  const Event *Found = nullptr;
  for (const Event *Call : Seen.Events) {
    bool IsBookkeeping =
        Call->Does == Operation::Other || Call->Does == Operation::Query ||
        Call->Does == Operation::Finish || Call->Does == Operation::Wait ||
        Call->Does == Operation::Release;
    if (IsBookkeeping &&
        (Seen.Events.size() > 1 || Call->Does == Operation::Other))
      continue;
    if (Found && Found->Call->At != Call->Call->At)
      return nullptr;
    Found = Call;
  }
  return Found && api::findFunction(Found->Api->Name) ? Found : nullptr;
}

std::vector<api::Wrapper> inferWrappers(Knowledge &Known) {
  std::vector<api::Wrapper> Wrappers;
  Invariants None;
  llvm::StringMap<Value> Stable;
  for (const FunctionInfo &Function : Known.Code.functions()) {
    const ir::Function &Code = *Function.Code;
    if (!Function.usesOpenCL() || Code.Internal || Code.Instantiated ||
        Function.isMain())
      continue;
    llvm::SmallVector<Value> Args;
    for (const ir::Variable &Param : Code.params())
      Args.push_back(Known.World.unknown(*Param.Ty, /*IsInput=*/true, nullptr));
    HostModel Host(Known, None, Stable, BaseBudget / 20);
    Host.Eval.run(Function, Args);
    const Event *Call = mainCall(Host.Out);
    if (!Call)
      continue;
    api::Wrapper Found{Code.Name.str(), Call->Api->Name.str()};
    Found.Params.assign(Args.size(), "_");
    bool PassesAny = false;
    for (const api::Parameter &Param :
         api::findFunction(Call->Api->Name)->Params) {
      const Operand &Given = (*Call)[Param.Is];
      const auto *Source = llvm::find_if(Args, [&](const Value &Arg) {
        return Given && !Arg.is(Value::Unknown) && Arg.sameAs(Given.V);
      });
      if (Source != Args.end() && Found.Params[Source - Args.begin()] == "_") {
        Found.Params[Source - Args.begin()] = Param.Name.str();
        PassesAny = true;
      } else if (Given.constant() && Param.Is < Role::WaitCount) {
        Found.Constants.emplace_back(Param.Name.str(), *Given.constant());
      }
    }
    if (!Args.empty() && Code.params().front().Name == "this")
      Found.Params.erase(Found.Params.begin());
    if (PassesAny)
      Wrappers.push_back(std::move(Found));
  }
  return Wrappers;
}

} // namespace ocltidy::explore
