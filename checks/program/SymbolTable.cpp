#include "checks/program/SymbolTable.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;

namespace ocltidy::program {

SymbolTable::SymbolTable(std::vector<LinkUnit> Given)
    : Units(std::move(Given)), Executables(Units.size()) {
  llvm::DenseMap<std::tuple<StringRef, uint64_t, uint64_t>, DefinitionId>
      Originals;
  for (auto [Index, Unit] : llvm::enumerate(Units)) {
    Starts.push_back(Definitions.size());
    for (const Definition &Text : Unit.Contents->Definitions) {
      DefinitionId Id = Definitions.size(), Original = Id;
      if (Text.Inline && !Text.Internal)
        Original =
            Originals.try_emplace({Text.Key, Text.Meaning, Text.Origin}, Id)
                .first->second;
      Definitions.push_back({&Text, static_cast<UnitId>(Index), Original});
      Local[{Index, Text.Key}] = Id;
      // What a call of a weak definition runs is up to the linker.
      if (!Text.Internal && !Text.Weak)
        Exported[Text.Key].push_back(Id);
      for (StringRef Base : Text.Overrides)
        Overriders[Base].push_back(Id);
    }
  }
  Starts.push_back(Definitions.size());
  findExecutables();
}

void SymbolTable::findExecutables() {
  // Each main is known before any is followed, so that none links another.
  std::vector<UnitId> Mains;
  for (DefinitionId Main : Exported.lookup("main"))
    Executables[Mains.emplace_back(unitOf(Main))].set(unitOf(Main));
  if (Mains.empty())
    return;
  // Most names have one definition, and need the same unit in any program.
  std::vector<llvm::SetVector<UnitId>> Needs(Units.size());
  std::vector<llvm::SetVector<StringRef>> Contested(Units.size());
  for (const Entry &User : Definitions)
    for (const Reference &Use : User.Text->References) {
      auto Found = Exported.find(Use.Key);
      if (Found == Exported.end() || findIn(User.Unit, Use.Key))
        continue;
      if (Found->second.size() == 1)
        Needs[User.Unit].insert(unitOf(Found->second.front()));
      else
        Contested[User.Unit].insert(Use.Key);
    }
  std::vector<llvm::SparseBitVector<>> Found = Executables;
  for (UnitId Main : Mains) {
    llvm::SetVector<UnitId> Linked;
    Linked.insert(Main);
    for (size_t Next = 0; Next < Linked.size(); ++Next) {
      UnitId Unit = Linked[Next];
      Found[Unit].set(Main);
      for (UnitId Needed : Needs[Unit])
        if (mayLink(Needed, Main))
          Linked.insert(Needed);
      for (StringRef Key : Contested[Unit])
        for (DefinitionId Target : resolve(Key, Unit, Main))
          Linked.insert(unitOf(Target));
    }
  }
  Executables = std::move(Found);
}

bool SymbolTable::mayLink(UnitId A, UnitId B) const {
  return Executables[A].empty() || Executables[B].empty() ||
         Executables[A].intersects(Executables[B]);
}

std::optional<DefinitionId> SymbolTable::findIn(UnitId Unit,
                                                StringRef Key) const {
  auto Found = Local.find({Unit, Key});
  return Found == Local.end() ? std::nullopt : std::optional(Found->second);
}

llvm::ArrayRef<DefinitionId> SymbolTable::overriders(StringRef Method) const {
  auto Found = Overriders.find(Method);
  return Found == Overriders.end() ? llvm::ArrayRef<DefinitionId>()
                                   : Found->second;
}

/// How many leading folders two files have in common, and whether \p A lies in
/// the last of them.
static std::pair<ptrdiff_t, bool> kinship(StringRef A, StringRef B) {
  namespace path = llvm::sys::path;
  A = path::parent_path(A);
  B = path::parent_path(B);
  auto Rest =
      std::mismatch(path::begin(A), path::end(A), path::begin(B), path::end(B))
          .first;
  return {std::distance(path::begin(A), Rest), Rest == path::end(A)};
}

/// Build systems give each program a folder for its objects, and its own flags;
/// people give it a folder for its sources.
void SymbolTable::keepNearest(llvm::SmallVectorImpl<DefinitionId> &Candidates,
                              UnitId To) const {
  auto Nearness = [&](DefinitionId Id) {
    const LinkUnit &Other = Units[unitOf(Id)], &Own = Units[To];
    return std::tuple(unitOf(Id) == To, kinship(Other.Object, Own.Object),
                      kinship(Other.Source, Own.Source),
                      Other.Flags == Own.Flags);
  };
  auto Best = Nearness(Candidates.front());
  for (DefinitionId Id : Candidates)
    Best = std::max(Best, Nearness(Id));
  llvm::erase_if(Candidates,
                 [&](DefinitionId Id) { return Nearness(Id) != Best; });
}

llvm::SmallVector<DefinitionId, 1>
SymbolTable::resolve(StringRef Key, UnitId From, UnitId Root) const {
  if (std::optional<DefinitionId> Own = findIn(From, Key))
    return (*this)[*Own].Weak ? llvm::SmallVector<DefinitionId, 1>()
                              : llvm::SmallVector<DefinitionId, 1>{*Own};
  llvm::SmallVector<DefinitionId, 1> Candidates = Exported.lookup(Key);
  llvm::erase_if(Candidates, [&](DefinitionId Id) {
    return !mayLink(unitOf(Id), Root) || !mayLink(unitOf(Id), From);
  });
  for (UnitId To : {Root, From})
    if (Candidates.size() > 1)
      keepNearest(Candidates, To);
  if (!Candidates.empty() && llvm::all_of(Candidates, [&](DefinitionId Id) {
        return original(Id) == original(Candidates.front());
      }))
    Candidates.truncate(1);
  return Candidates;
}

} // namespace ocltidy::program
