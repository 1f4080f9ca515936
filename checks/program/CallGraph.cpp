#include "checks/program/CallGraph.h"
#include "llvm/ADT/SetVector.h"

namespace ocltidy::program {

/// A function that so few of its own file call is a part of them.
static constexpr size_t MaxOwners = 2;

/// A function that does much besides passing a parameter on is no wrapper.
static bool isThin(const Definition &Function) { return Function.Size <= 700; }

CallGraph::CallGraph(const SymbolTable &Symbols)
    : Symbols(Symbols), Nodes(Symbols.size()) {
  llvm::DenseSet<std::pair<llvm::StringRef, llvm::StringRef>> Seen;
  for (const LinkUnit &Unit : Symbols.units())
    for (const LoadedSymbol &Symbol : Unit.Contents->Loaded)
      if (Seen.insert({Symbol.Pointer, Symbol.Function}).second)
        LoadedPointers.insert(Loaded.emplace_back(Symbol).Pointer);
  for (DefinitionId Id = 0; Id < Symbols.size(); ++Id)
    addEdges(Id);
  for (Node &Function : Nodes) {
    llvm::sort(Function.Callees);
    Function.Callees.erase(llvm::unique(Function.Callees),
                           Function.Callees.end());
  }
  propagate();
  assignWaves();
}

bool CallGraph::isOpenCLCall(const Reference &Use, UnitId Unit) const {
  if (Use.Is == Reference::Kind::Mention)
    return false;
  const LinkUnit &In = Symbols.units()[Unit];
  const auto Lists = [&](const llvm::StringSet<> *Names) {
    return Names && Names->contains(Use.Name);
  };
  return Use.IsOpenCL == Reference::Api::Always || Lists(In.Described) ||
         (Use.Is == Reference::Kind::IndirectCall &&
          LoadedPointers.contains(Use.Name)) ||
         ((Use.IsOpenCL == Reference::Api::IfUndefined ||
           Lists(In.Fallbacks)) &&
          Symbols.resolve(Use.Key, Unit, Unit).empty());
}

void CallGraph::addEdges(DefinitionId Caller) {
  UnitId Unit = Symbols.unitOf(Caller);
  bool IsFunction = !Symbols[Caller].IsGlobal;
  for (const Reference &Use : Symbols[Caller].References) {
    if (isOpenCLCall(Use, Unit)) {
      node(Caller).UsesOpenCL = IsFunction;
      for (Reference::Forward Passed : Use.Forwards)
        node(Caller).Forwarded |= uint64_t{isThin(Symbols[Caller])}
                                  << Passed.From;
      continue;
    }
    llvm::SmallVector<DefinitionId, 1> Targets =
        Symbols.resolve(Use.Key, Unit, Unit);
    if (Use.Is == Reference::Kind::VirtualCall)
      llvm::copy_if(Symbols.overriders(Use.Key), std::back_inserter(Targets),
                    [&](DefinitionId Id) {
                      return Symbols.mayLink(Symbols.unitOf(Id), Unit) &&
                             (Symbols.original(Id) == Id ||
                              Symbols.unitOf(Id) == Unit);
                    });
    for (DefinitionId Callee : Targets) {
      Edge Added{Caller, Callee, &Use};
      node(Callee).Users.push_back(Added);
      if (Added.isCall())
        node(Caller).Callees.push_back(Symbols.original(Callee));
    }
  }
}

bool CallGraph::isLighterThan(DefinitionId Id, unsigned Limit) const {
  assert(Limit <= LightLimit && "weights are not counted that far");
  unsigned &Weight = node(Id).Weight;
  if (Weight != 0)
    return Weight <= Limit;
  llvm::SmallSetVector<DefinitionId, 32> Reached;
  Reached.insert(Symbols.original(Id));
  unsigned Sum = 1;
  for (size_t Next = 0; Next < Reached.size() && Sum <= LightLimit; ++Next) {
    const Node &Callee = Nodes[Reached[Next]];
    Sum += Callee.Weight > LightLimit ? Callee.Weight
                                      : Symbols[Reached[Next]].Size;
    Reached.insert(Callee.Callees.begin(), Callee.Callees.end());
  }
  return (Weight = std::min(Sum, LightLimit + 1)) <= Limit;
}

bool CallGraph::isWrapperFor(DefinitionId Callee, DefinitionId Caller) const {
  return usesOpenCL(Callee) &&
         ((Symbols.unitOf(Callee) == Symbols.unitOf(Caller) &&
           users(Callee).size() <= MaxOwners) ||
          Symbols[Callee].PassesHandles || node(Callee).Forwarded != 0 ||
          Symbols[Caller].isMain() || isLighterThan(Callee, LightLimit));
}

void CallGraph::propagate() {
  std::vector<DefinitionId> Work;
  for (DefinitionId Id = 0; Id < Nodes.size(); ++Id)
    if (Nodes[Id].UsesOpenCL)
      Work.push_back(Id);
  while (!Work.empty()) {
    const Node &Callee = node(Work.back());
    Work.pop_back();
    for (const Edge &Call : Callee.Users) {
      if (!Call.isCall() || Symbols[Call.Caller].IsGlobal ||
          !isWrapperFor(Call.Callee, Call.Caller))
        continue;
      Node &Caller = node(Call.Caller);
      uint64_t Before = Caller.Forwarded;
      for (Reference::Forward Passed : Call.Use->Forwards)
        Caller.Forwarded |= (Callee.Forwarded >> Passed.To &
                             uint64_t{isThin(Symbols[Call.Caller])})
                            << Passed.From;
      if (!std::exchange(Caller.UsesOpenCL, true) || Caller.Forwarded != Before)
        Work.push_back(Call.Caller);
    }
  }
}

/// Goes up from each function, without recursion. A caller that is on the way
/// closes a cycle, and is passed over.
void CallGraph::assignWaves() {
  enum Progress : uint8_t { Unseen, OnTheWay, Done };
  std::vector<Progress> State(Nodes.size(), Unseen);
  std::vector<std::pair<DefinitionId, size_t>> Way;
  for (DefinitionId Start = 0; Start < Nodes.size(); ++Start) {
    if (Nodes[Start].UsesOpenCL && State[Start] == Unseen)
      Way.emplace_back(Start, 0);
    while (!Way.empty()) {
      auto &[Id, Next] = Way.back();
      State[Id] = Next < Nodes[Id].Users.size() ? OnTheWay : Done;
      if (State[Id] == Done) {
        Way.pop_back();
        continue;
      }
      const Edge &Call = Nodes[Id].Users[Next];
      DefinitionId Caller = Symbols.original(Call.Caller);
      bool Counts = Call.isCall() && usesOpenCL(Caller) &&
                    isWrapperFor(Call.Callee, Call.Caller);
      if (Counts && State[Caller] == Unseen) {
        Way.emplace_back(Caller, 0);
        continue;
      }
      if (Counts && State[Caller] == Done)
        Nodes[Id].Wave = std::max(
            Nodes[Id].Wave, Nodes[Caller].Wave +
                                (Symbols.unitOf(Caller) != Symbols.unitOf(Id)));
      ++Next;
    }
  }
}

} // namespace ocltidy::program
