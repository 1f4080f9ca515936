// Works out which files of a database link together, and so which definition a
// name means in each.

#ifndef OPENCL_TIDY_CHECKS_PROGRAM_SYMBOLTABLE_H
#define OPENCL_TIDY_CHECKS_PROGRAM_SYMBOLTABLE_H

#include "checks/program/Outline.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SparseBitVector.h"
#include "llvm/ADT/StringSet.h"

namespace ocltidy::program {

/// One file of a database.
struct LinkUnit {
  const Outline *Contents = nullptr;
  /// The paths of its source and, if known, its object file.
  llvm::StringRef Source, Object;
  /// Equal for files that are compiled alike.
  uint64_t Flags = 0;
  /// The functions that its configuration describes as OpenCL calls.
  const llvm::StringSet<> *Described = nullptr;
  /// The functions that are described for where they are not defined.
  const llvm::StringSet<> *Fallbacks = nullptr;
};

using UnitId = unsigned;
/// Counts through the definitions of all units.
using DefinitionId = unsigned;

class SymbolTable {
public:
  explicit SymbolTable(std::vector<LinkUnit> Units);

  llvm::ArrayRef<LinkUnit> units() const { return Units; }
  size_t size() const { return Definitions.size(); }
  const Definition &operator[](DefinitionId Id) const {
    return *Definitions[Id].Text;
  }
  UnitId unitOf(DefinitionId Id) const { return Definitions[Id].Unit; }
  auto definitionsIn(UnitId Unit) const {
    return llvm::seq(Starts[Unit], Starts[Unit + 1]);
  }
  /// The first of the copies of an inline definition that mean the same as \p
  /// Id.
  DefinitionId original(DefinitionId Id) const {
    return Definitions[Id].Original;
  }

  /// Whether one program can hold both units.
  bool mayLink(UnitId A, UnitId B) const;
  std::optional<DefinitionId> findIn(UnitId Unit, llvm::StringRef Key) const;
  /// What \p Key means in \p From when that is linked with \p Root: nothing,
  /// one definition, or several that are equally likely.
  llvm::SmallVector<DefinitionId, 1> resolve(llvm::StringRef Key, UnitId From,
                                             UnitId Root) const;
  /// In any unit.
  llvm::ArrayRef<DefinitionId> overriders(llvm::StringRef Method) const;

private:
  struct Entry {
    const Definition *Text;
    UnitId Unit;
    DefinitionId Original;
  };

  void keepNearest(llvm::SmallVectorImpl<DefinitionId> &Candidates,
                   UnitId To) const;
  void findExecutables();

  std::vector<LinkUnit> Units;
  std::vector<Entry> Definitions;
  std::vector<DefinitionId> Starts;
  llvm::DenseMap<std::pair<UnitId, llvm::StringRef>, DefinitionId> Local;
  llvm::DenseMap<llvm::StringRef, llvm::SmallVector<DefinitionId, 1>> Exported,
      Overriders;
  /// For each unit, the units with a `main` that need it. A library or plug-in
  /// that none needs may be loaded by any.
  std::vector<llvm::SparseBitVector<>> Executables;
};

} // namespace ocltidy::program

#endif
