#include "checks/explore/Explorer.h"
#include "checks/models/HostModel.h"

using namespace ocltidy::models;
using ocltidy::program::bit;
using ocltidy::program::FunctionInfo;

namespace ocltidy::explore {

/// An entry point may take this many steps, and this many more for each of its
/// own nodes.
static constexpr uint64_t BaseBudget = 200000, BudgetPerNode = 8;
/// An evaluation of this many steps is cheap to repeat.
static constexpr uint64_t CheapSteps = 3000;
/// A program, its kernels and their uses may each be in a different function.
static constexpr unsigned MaxRounds = 4;

namespace {

struct Outcome {
  std::vector<Definition> Definitions;
  llvm::StringMap<std::string> Asked;
  uint64_t Steps = 0;
};

class Explorer {
public:
  Explorer(const Setting &Shared, const FunctionSet &Entries,
           llvm::function_ref<void(const Evaluation &)> Judge)
      : Shared(Shared), Entries(Entries), Judge(Judge), Lasting(Shared) {}

  llvm::DenseSet<const ir::Node *> run() &&;

private:
  void evaluate(const FunctionInfo &Root);
  std::vector<const FunctionInfo *>
  callersFirst(const FunctionSet &Above) const;
  void coverSetUps(FunctionSet SetUps);
  bool refine();

  const Setting &Shared;
  const FunctionSet &Entries;
  llvm::function_ref<void(const Evaluation &)> Judge;
  LastingFacts Lasting;
  llvm::MapVector<const FunctionInfo *, std::shared_ptr<Outcome>> Outcomes;
  /// Keeps alive what the invariants point into.
  std::vector<std::shared_ptr<Outcome>> Grounds;
  /// By any evaluation, and by one that is judged.
  llvm::DenseSet<const FunctionInfo *> Covered, Judged;
  llvm::DenseSet<const ir::Node *> FollowedCalls;
};

} // namespace

void Explorer::evaluate(const FunctionInfo &Root) {
  Knowledge Known(Shared);
  HostModel Host(Known, Lasting,
                 (BaseBudget + BudgetPerNode * Root.Size) *
                     Shared.BudgetFactor);
  Host.Out.Root = &Root;
  eval::Evaluator &Eval = Host.Eval;
  Eval.run(Root);
  bool IsJudged = Entries.contains(&Root);
  Covered.insert(Eval.Calls.Covered.begin(), Eval.Calls.Covered.end());
  if (IsJudged)
    Judged.insert(Eval.Calls.Covered.begin(), Eval.Calls.Covered.end());
  for (auto [Call, Times] : Eval.Calls.FollowedCalls)
    FollowedCalls.insert(Call);
  Outcomes[&Root] = std::make_shared<Outcome>(
      Outcome{Host.Fields.takeDefinitions(), std::move(Host.Fields.Asked),
              Eval.Steps.spent()});
  Judge({Host.Out, IsJudged, Eval.Calls.Covered.getArrayRef(),
         Eval.Steps.Cuts != 0, Eval.Steps.FirstCut});
}

/// Reversed post-order, without recursion.
std::vector<const FunctionInfo *>
Explorer::callersFirst(const FunctionSet &Above) const {

  std::vector<const FunctionInfo *> Order;
  llvm::DenseSet<const FunctionInfo *> Visited;
  for (const FunctionInfo &Start : llvm::reverse(Shared.Code.functions())) {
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
  std::reverse(Order.begin(), Order.end());
  return Order;
}

/// Evaluates \p SetUps, by way of their callers where they have any.
void Explorer::coverSetUps(FunctionSet SetUps) {
  for (size_t Next = 0; Next < SetUps.size(); ++Next)
    for (const FunctionInfo *Caller : SetUps[Next]->Callers)
      if (Caller->usesOpenCL())
        SetUps.insert(Caller);
  for (const FunctionInfo *Function : callersFirst(SetUps))
    if (!Covered.contains(Function))
      evaluate(*Function);
}

/// Learns from the evaluations so far, and repeats those that can use it.
bool Explorer::refine() {
  FunctionSet Storers;
  for (auto &[Root, Result] : Outcomes)
    for (auto &[Key, Identity] : Result->Asked)
      if (const program::StoreSites &Sites = Shared.Code.stores(Key);
          Sites.Stores.size() <= 4)
        for (const FunctionInfo *Storer : Sites.StoredBy) {
          constexpr uint32_t Creates =
              bit(Operation::CreateBuffer) | bit(Operation::CreateImage) |
              bit(Operation::CreateKernel) | bit(Operation::CreateProgram);
          if (!Covered.contains(Storer) &&
              ((Storer->Operations & Creates) ||
               Storer->Code->Name.ends_with("::new")))
            Storers.insert(Storer);
        }
  coverSetUps(std::move(Storers));

  Grounds.clear();
  std::vector<const std::vector<Definition> *> Definitions;
  for (auto &[Root, Result] : Outcomes) {
    Grounds.push_back(Result);
    Definitions.push_back(&Result->Definitions);
  }
  Lasting.Assumed = Invariants(Shared.Summaries, Definitions, FollowedCalls);
  std::vector<const FunctionInfo *> Stale;
  for (auto &[Root, Result] : Outcomes)
    if (llvm::any_of(Result->Asked, [&](const auto &Asked) {
          const Definition *Now = Lasting.Assumed.find(Asked.getKey());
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

llvm::DenseSet<const ir::Node *> Explorer::run() && {
  // A table can put a kernel in a field without any store naming that field.
  FunctionSet Makers;
  for (const FunctionInfo &Function : Shared.Code.functions())
    if ((Function.Operations & bit(Operation::CreateKernel)) &&
        llvm::none_of(Function.Callees, [](const FunctionInfo *Callee) {
          return Callee->Operations & bit(Operation::CreateKernel);
        }))
      Makers.insert(&Function);
  coverSetUps(std::move(Makers));
  refine();
  for (const FunctionInfo *Entry : callersFirst(Entries))
    if (!Judged.contains(Entry))
      evaluate(*Entry);
  for (unsigned Round = 1; Round < MaxRounds && refine(); ++Round) {
  }
  return std::move(FollowedCalls);
}

llvm::DenseSet<const ir::Node *>
explore(const Setting &Shared, const FunctionSet &Entries,
        llvm::function_ref<void(const Evaluation &)> Judge) {
  return Entries.empty() ? llvm::DenseSet<const ir::Node *>()
                         : Explorer(Shared, Entries, Judge).run();
}

} // namespace ocltidy::explore
