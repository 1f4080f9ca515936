// Decides which functions are entry points. Callers go first, a wave at a time,
// and what their evaluations cover needs no evaluation of its own.

#ifndef OPENCL_TIDY_CHECKS_PROGRAM_SCHEDULE_H
#define OPENCL_TIDY_CHECKS_PROGRAM_SCHEDULE_H

#include "checks/program/CallGraph.h"
#include "llvm/ADT/MapVector.h"
#include <map>

namespace ocltidy::program {

class Schedule {
public:
  /// Takes in all that can run OpenCL code of the \p Wanted units.
  Schedule(const CallGraph &Graph, llvm::ArrayRef<UnitId> Wanted);

  using Wave = llvm::MapVector<UnitId, std::vector<DefinitionId>>;
  /// The functions that may be entry points next; empty at the end.
  Wave next();
  void cover(DefinitionId Id) { Covered.insert(Graph.Symbols.original(Id)); }

private:
  const CallGraph &Graph;
  /// By their wave.
  std::map<unsigned, std::vector<DefinitionId>> Waiting;
  llvm::DenseSet<DefinitionId> Covered;
};

} // namespace ocltidy::program

#endif
