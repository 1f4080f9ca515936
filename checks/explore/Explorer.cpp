#include "checks/explore/Explorer.h"
#include "checks/explore/Agreement.h"
#include "checks/models/HostModel.h"
#include "llvm/Support/SaveAndRestore.h"
#include <map>
#include <set>

using llvm::StringRef;
using namespace ocltidy::models;
using ocltidy::program::FunctionInfo;

namespace ocltidy::explore {

/// An entry point may take this many steps, and this many more for each of its
/// own nodes.
static constexpr uint64_t BaseBudget = 200000, BudgetPerNode = 8;
/// A program, its kernels and their uses may each be in a different function.
static constexpr unsigned MaxNesting = 4;
/// A longer evaluation is not repeated to learn a mere number.
static constexpr uint64_t CheapSteps = 3000;

namespace {

struct Question {
  StringRef Key;
  Position At;
  const ir::Type *Ty = nullptr;

  bool operator<(const Question &Other) const {
    return std::pair(Key, At.tie()) < std::pair(Other.Key, Other.At.tie());
  }
};

struct Stores : SeenStores {
  std::vector<const FunctionInfo *> Covered;
  /// The keys that it read while their own set-ups were being evaluated.
  std::set<Question> Unanswered;
  uint64_t Steps = 0;
};

class Explorer : public Invariants {
public:
  Explorer(const Setting &Shared,
           llvm::function_ref<void(const Evaluation &)> Judge)
      : Invariants(Shared), Shared(Shared), Judge(Judge) {}

  llvm::DenseSet<const ir::Node *> run(const FunctionSet &Entries) &&;

private:
  const Definition *find(StringRef Key, Position At,
                         const ir::Type &Ty) override;
  const Stores &evaluate(const FunctionInfo &Root);

  bool isStale(const Stores &Done);
  std::vector<const FunctionInfo *>
  callersFirst(const FunctionSet &Above) const;

  const Setting &Shared;
  llvm::function_ref<void(const Evaluation &)> Judge;
  std::deque<Stores> Evaluations;
  llvm::DenseMap<const FunctionInfo *, const Stores *> Latest;
  llvm::StringMap<FunctionSet> SetUps;
  std::map<Question, std::optional<Definition>> Answers;
  /// Of the innermost evaluation in progress.
  Stores *Current = nullptr;
  llvm::SmallPtrSet<const FunctionInfo *, 4> InProgress;
  /// The entry points that no other has covered so far.
  llvm::DenseSet<const FunctionInfo *> Uncovered;
};

} // namespace

const Stores &Explorer::evaluate(const FunctionInfo &Root) {
  Stores &Result = Evaluations.emplace_back();
  llvm::SaveAndRestore Inside(Current, &Result);
  InProgress.insert(&Root);
  Knowledge Known(Shared);
  HostModel Host(Known, *this,
                 (BaseBudget + BudgetPerNode * Root.Size) *
                     Shared.BudgetFactor);
  Host.Out.Root = &Root;
  eval::Evaluator &Eval = Host.Eval;
  Eval.run(Root);
  InProgress.erase(&Root);
  Result.Steps = Eval.Steps.spent();
  Result.Definitions = Host.Fields.takeDefinitions();
  Result.Covered.assign(Eval.Calls.Covered.begin(), Eval.Calls.Covered.end());
  for (auto [Call, Times] : Eval.Calls.FollowedCalls)
    Result.FollowedCalls.insert(Call);
  // A function without callers is an entry point whatever the others cover.
  bool IsJudged =
      Uncovered.contains(&Root) && (InProgress.empty() || Root.Callers.empty());
  Judge({Host.Out, IsJudged, Result.Covered,
         Eval.Steps.Cuts != 0 || Eval.Steps.FirstCut, Eval.Steps.FirstCut});
  return *(Latest[&Root] = &Result);
}

const Definition *Explorer::find(StringRef Key, Position At,
                                 const ir::Type &Ty) {
  Question Asked{Key, At, &Ty};
  if (auto Known = Answers.find(Asked); Known != Answers.end())
    return Known->second ? &*Known->second : nullptr;
  auto [Slot, New] = SetUps.try_emplace(Key);
  if (New)
    Slot->second = findSetUps(Shared.Code, Key, Ty);
  const FunctionSet &Roots = Slot->second;
  if (llvm::any_of(Roots, [&](const FunctionInfo *Root) {
        return !Latest.contains(Root) &&
               (InProgress.contains(Root) || InProgress.size() == MaxNesting);
      })) {
    Current->Unanswered.insert(Asked);
    return nullptr;
  }
  llvm::SmallVector<const SeenStores *> Seen;
  for (const FunctionInfo *Root : Roots) {
    const Stores *Done = Latest.lookup(Root);
    Seen.push_back(Done ? Done : &evaluate(*Root));
  }
  const std::optional<Definition> &Agreed =
      Answers.try_emplace(Asked, agreeOn(Arena, Key, At, Seen)).first->second;
  return Agreed ? &*Agreed : nullptr;
}

/// Whether \p Done would be worth repeating with what is known now.
bool Explorer::isStale(const Stores &Done) {
  Stores Ignored;
  llvm::SaveAndRestore Asking(Current, &Ignored);
  return llvm::any_of(Done.Unanswered, [&](const Question &Asked) {
    auto [Key, At, Ty] = Asked;
    return (Done.Steps <= CheapSteps || Ty->Handle != ir::HandleKind::None) &&
           find(Key, At, *Ty);
  });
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

llvm::DenseSet<const ir::Node *> Explorer::run(const FunctionSet &Entries) && {
  Uncovered.insert(Entries.begin(), Entries.end());
  for (const FunctionInfo *Entry : callersFirst(Entries)) {
    if (!Uncovered.contains(Entry))
      continue;
    // It may have been judged already, as another's set-up.
    const Stores *Done =
        Entry->Callers.empty() ? Latest.lookup(Entry) : nullptr;
    if (!Done)
      Done = &evaluate(*Entry);
    if (isStale(*Done))
      Done = &evaluate(*Entry);
    for (const FunctionInfo *Function : Done->Covered)
      Uncovered.erase(Function);
  }
  llvm::DenseSet<const ir::Node *> FollowedCalls;
  for (const Stores &Done : Evaluations)
    FollowedCalls.insert(Done.FollowedCalls.begin(), Done.FollowedCalls.end());
  return FollowedCalls;
}

llvm::DenseSet<const ir::Node *>
explore(const Setting &Shared, const FunctionSet &Entries,
        llvm::function_ref<void(const Evaluation &)> Judge) {
  return Explorer(Shared, Judge).run(Entries);
}

} // namespace ocltidy::explore
