#include "checks/summary/Summaries.h"
#include "checks/summary/Collector.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/Support/SaveAndRestore.h"

using ocltidy::program::FunctionInfo;

template <> struct llvm::GraphTraits<ocltidy::summary::Summaries::Node *> {
  using NodeRef = ocltidy::summary::Summaries::Node *;
  using ChildIteratorType = std::vector<NodeRef>::iterator;
  static NodeRef getEntryNode(NodeRef Root) { return Root; }
  // NOLINTBEGIN(readability-identifier-naming): GraphTraits' names.
  static ChildIteratorType child_begin(NodeRef N) { return N->Callees.begin(); }
  static ChildIteratorType child_end(NodeRef N) { return N->Callees.end(); }
  // NOLINTEND(readability-identifier-naming)
};

namespace ocltidy::summary {

/// Real cycles settle in a few rounds; one that does not is given up on.
static constexpr unsigned MaxRounds = 12;

const ir::Field *Summaries::canonical(const ir::Field &Member) {
  return Fields.try_emplace(Member.Key, &Member).first->second;
}

/// The summary that says nothing about \p Function.
static Effects anything(const FunctionInfo &Function) {
  Effects Result;
  Result.clobber(Audience::OwnCode);
  for (size_t Index = 0; Index < Function.Code->ParamCount; ++Index)
    Result.add(AccessPath::argument(Index), Escapes);
  Result.add({}, Waits);
  Result.addReturn({});
  return Result;
}

void Summaries::summariseComponent(llvm::ArrayRef<Node *> Component,
                                   bool IsRecursive) {
  llvm::SaveAndRestore Growing(Unsettled, Unsettled + IsRecursive);
  bool Changed = true;
  for (unsigned Round = 0; Changed && Round < MaxRounds; ++Round) {
    Changed = false;
    for (Node *Member : Component) {
      Changed |= Member->Does.join(collectFunction(*this, *Member->Function));
      Member->Does.widen();
    }
    Changed &= IsRecursive;
  }
  if (Changed)
    for (Node *Member : Component)
      Member->Does = anything(*Member->Function);
}

void Summaries::summariseBelow(Node &Root) {
  std::vector<Node *> Found{&Root};
  Root.Started = true;
  llvm::DenseSet<const Node *> IsNew{&Root};
  for (size_t Next = 0; Next < Found.size(); ++Next)
    for (const FunctionInfo *Callee : Found[Next]->Function->Callees) {
      Node &Below = Functions.try_emplace(Callee, Node{Callee}).first->second;
      if (!std::exchange(Below.Started, true)) {
        Found.push_back(&Below);
        IsNew.insert(&Below);
      }
      if (IsNew.contains(&Below))
        Found[Next]->Callees.push_back(&Below);
    }
  for (auto Component = llvm::scc_begin(&Root); !Component.isAtEnd();
       ++Component)
    summariseComponent(*Component, Component.hasCycle());
}

const Effects &Summaries::ofFunction(const FunctionInfo &Function) {
  Node &Entry = Functions.try_emplace(&Function, Node{&Function}).first->second;
  if (!Entry.Started)
    summariseBelow(Entry);
  return Entry.Does;
}

const Effects &Summaries::ofStatement(const FunctionInfo &In,
                                      const ir::Node &Statement) {
  assert(!Unsettled && "only the evaluator asks about statements");
  auto [Slot, New] = Statements.try_emplace(&Statement);
  if (New) {
    Slot->second = collectStatement(*this, In, Statement);
    Slot->second.widen();
  }
  return Slot->second;
}

/// Adds what \p Callee does when its argument \p Own is argument \p Index, and
/// its others are anything that the \p Others lead to.
static void addCall(Effects &To, const Effects &Callee,
                    std::optional<unsigned> Own, size_t Index,
                    llvm::ArrayRef<size_t> Others) {
  if (Callee.Clobbers)
    To.clobber(*Callee.Clobbers);
  To.ReadsOutside |= Callee.ReadsOutside;
  for (auto [Path, Does] : Callee.Paths) {
    if (Path.Root != AccessPath::Argument || Path.Index == Own) {
      Path.Index = Path.Root == AccessPath::Argument ? Index : Path.Index;
      To.add(Path, Does);
      continue;
    }
    for (size_t Other : Others)
      for (uint8_t Depth = Path.Depth;
           Depth <= (Path.Member ? Path.Depth : AccessPath::Deepest); ++Depth)
        To.add(AccessPath::argument(Other).at(Path.Member, Depth), Does);
  }
}

const Effects &Summaries::ofCall(const CallSite &Site,
                                 const FunctionInfo *Body) {
  if (Body && !Body->Code->Coroutine)
    return ofFunction(*Body);
  if (auto Known = Calls.find({&Site.Call, &Site.Callee}); Known != Calls.end())
    return Known->second;
  llvm::SmallVector<size_t> Called, Data;
  for (auto [Index, Arg] : llvm::enumerate(Site.Arguments))
    (callsBackAtOnce(Site) && !Code.callables(Site.Home, *Arg).empty() ? Called
                                                                       : Data)
        .push_back(Index);
  Effects Result =
      effectsBySignature(Site, Code.target(Site.Callee).Api, Called);
  for (size_t Index : Called)
    for (const FunctionInfo *Callable :
         Code.callables(Site.Home, *Site.Arguments[Index])) {
      bool HasObject = !Site.Arguments[Index]->Ty->CallOperators.empty();
      addCall(Result, ofFunction(*Callable),
              HasObject ? std::optional(0U) : std::nullopt, Index, Data);
    }
  // A coroutine starts now, and may go on at any later call.
  if (Body)
    Result.join(ofFunction(*Body));
  return (Unsettled ? Scratch : Calls[{&Site.Call, &Site.Callee}]) =
             std::move(Result);
}

const Effects &Summaries::ofCall(const ir::Module &Home, const ir::Node &Call) {
  llvm::SmallVector<const ir::Node *> Arguments(Call.Target->Constructor,
                                                &Call);
  llvm::append_range(Arguments, Call.arguments());
  return ofCall({Home, Call, *Call.Target, Arguments},
                Code.target(*Call.Target).Body);
}

const Effects &Summaries::ofDestruction(const ir::Module &Home,
                                        const ir::Type &Ty) {
  if (auto Known = Destructions.find(&Ty); Known != Destructions.end())
    return Known->second;
  const program::Teardown &Runs = Code.teardown(Home, Ty);
  Effects Result;
  for (const FunctionInfo *Destructor : Runs.Destructors)
    addCall(Result, ofFunction(*Destructor), std::nullopt, 0, size_t{0});
  if (Runs.Dispatches || Runs.IsOpen) {
    Result.add(AccessPath::argument(0, 2), Escapes);
    Result.clobber(Runs.IsOpen ? Audience::OtherFiles : Audience::Anyone);
  }
  return (Unsettled ? Scratch : Destructions[&Ty]) = std::move(Result);
}

} // namespace ocltidy::summary
