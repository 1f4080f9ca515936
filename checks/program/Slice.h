// Chooses the part of a project that is loaded to evaluate one file's entry
// points. It depends only on what that file reaches.

#ifndef OPENCL_TIDY_CHECKS_PROGRAM_SLICE_H
#define OPENCL_TIDY_CHECKS_PROGRAM_SLICE_H

#include "checks/program/CallGraph.h"
#include "llvm/ADT/MapVector.h"

namespace ocltidy::program {

/// A name that has several definitions, none of which is the likeliest.
struct Ambiguity {
  llvm::StringRef Name;
  llvm::SmallVector<DefinitionId, 1> Candidates;
};

struct Slice {
  /// The definitions to load, in order. The file's own unit comes first.
  llvm::MapVector<UnitId, std::vector<DefinitionId>> Parts;
  /// The functions that are loaded without some wrapper that they call.
  llvm::DenseSet<DefinitionId> Incomplete;
  Omissions LeftOut;
  std::vector<Ambiguity> Ambiguities;
  /// In nodes.
  uint64_t Size = 0;
};

class Slicer {
public:
  explicit Slicer(const CallGraph &Graph);

  Slice slice(UnitId Root, unsigned BudgetFactor) const;

private:
  class Builder;
  struct User {
    DefinitionId By;
    const Mention *How;
  };

  const CallGraph &Graph;
  /// By the key of a field or global. One that only reads a field is left out.
  llvm::DenseMap<llvm::StringRef, std::vector<User>> Users;
  /// The fields and globals whose set-ups are worth loading.
  llvm::DenseSet<llvm::StringRef> HoldHandles;
  /// By half of Definition::Origin, which is never a key that the map reserves.
  llvm::DenseMap<uint64_t, llvm::SmallVector<DefinitionId, 1>> Copies;
};

} // namespace ocltidy::program

#endif
