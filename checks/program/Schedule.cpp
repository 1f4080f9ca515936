#include "checks/program/Schedule.h"
#include "llvm/ADT/SetVector.h"

namespace ocltidy::program {

Schedule::Schedule(const CallGraph &Graph, llvm::ArrayRef<UnitId> Wanted)
    : Graph(Graph) {
  const SymbolTable &Symbols = Graph.Symbols;
  llvm::SetVector<DefinitionId> Functions;
  for (UnitId Unit : Wanted)
    for (DefinitionId Id : Symbols.definitionsIn(Unit))
      if (Graph.usesOpenCL(Id))
        Functions.insert(Symbols.original(Id));
  for (size_t Next = 0; Next < Functions.size(); ++Next)
    for (const CallGraph::Edge &Use : Graph.users(Functions[Next]))
      if (Use.isCall() && Graph.usesOpenCL(Use.Caller) &&
          Graph.isWrapperFor(Use.Callee, Use.Caller))
        Functions.insert(Symbols.original(Use.Caller));
  for (DefinitionId Id : Functions)
    Waiting[Graph.wave(Id)].push_back(Id);
}

Schedule::Wave Schedule::next() {
  Wave Result;
  for (; Result.empty() && !Waiting.empty(); Waiting.erase(Waiting.begin())) {
    llvm::sort(Waiting.begin()->second);
    for (DefinitionId Id : Waiting.begin()->second)
      if (!Covered.contains(Id))
        Result[Graph.Symbols.unitOf(Id)].push_back(Id);
  }
  return Result;
}

} // namespace ocltidy::program
