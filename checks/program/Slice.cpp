#include "checks/program/Slice.h"
#include <deque>

using llvm::StringRef;

namespace ocltidy::program {

/// A little more than an entry point's budget can evaluate, at about two steps
/// a node. What does not fit is an entry point of a later wave.
static constexpr uint64_t MaxSliceSize = 120000;
/// The evaluator goes no deeper, with room for the statuses of the last calls.
static constexpr unsigned MaxWrapperDepth = 32;
/// A function that does not use OpenCL is loaded for its effects if it is this
/// light with all that it calls.
static constexpr unsigned MaxHelperWeight = 4000;
/// Otherwise it is loaded for the sizes and texts that it computes, if it is as
/// small as the evaluator follows, and this near.
static constexpr unsigned MaxHelperSize = 700, MaxHelperDepth = 2;
/// A handle that more functions store is unlikely to have one creation.
static constexpr size_t MaxSetUps = 6;

Slicer::Slicer(const CallGraph &Graph) : Graph(Graph) {
  const SymbolTable &Symbols = Graph.Symbols;
  llvm::DenseSet<StringRef> Globals;
  for (DefinitionId Id = 0; Id < Symbols.size(); ++Id)
    if (Symbols[Id].IsGlobal)
      Globals.insert(Symbols[Id].Key);
  for (DefinitionId Id = 0; Id < Symbols.size(); ++Id) {
    if (Symbols.original(Id) == Id && Graph.usesOpenCL(Id))
      Copies[Symbols[Id].Origin >> 1].push_back(Id);
    for (const Mention &How : Symbols[Id].Mentions)
      if (How.HoldsHandles && Graph.usesOpenCL(Id))
        HoldHandles.insert(How.Use.Key);
    for (const Mention &How : Symbols[Id].Mentions)
      if (How.Use.Written || How.Use.Lent || How.Use.Tested ||
          Globals.contains(How.Use.Key))
        Users[How.Use.Key].push_back({Id, &How});
  }
}

class Slicer::Builder {
public:
  Builder(const Slicer &Project, UnitId Root, uint64_t Room)
      : Project(Project), Graph(Project.Graph), Symbols(Graph.Symbols),
        Root(Root), Room(Room) {}

  Slice build() &&;

private:
  /// How far a definition is from the file's own.
  struct Distance {
    unsigned Wrappers = 0, Helpers = 0;
  };

  bool isLoaded(DefinitionId Id) const {
    return Loaded.contains(Symbols.original(Id));
  }
  bool isLeftOut(DefinitionId Id) const {
    return !isLoaded(Id) && Symbols.mayLink(Symbols.unitOf(Id), Root);
  }
  FunctionUse &about(StringRef Key) {
    return Functions.insert({Key, {Key}}).first->second;
  }
  /// Each original once.
  llvm::SmallVector<User> usersLeftOut(StringRef Key) const;
  llvm::SmallVector<DefinitionId, 1> targets(const Reference &Use, UnitId From);
  DefinitionId load(DefinitionId Id);
  bool reach(DefinitionId Id, Distance Far);
  void follow(DefinitionId Id, Distance Far);
  void addSetUps(StringRef Key);
  void describeOmissions(DefinitionId Id);

  const Slicer &Project;
  const CallGraph &Graph;
  const SymbolTable &Symbols;
  UnitId Root;
  uint64_t Room;
  Slice Result;
  /// From each original to the copy that is loaded.
  llvm::MapVector<DefinitionId, DefinitionId> Loaded;
  /// With the fewest helpers on the way.
  llvm::DenseMap<DefinitionId, unsigned> Reached;
  std::deque<std::pair<DefinitionId, Distance>> Work;
  llvm::DenseSet<StringRef> SetUp, Described;
  llvm::MapVector<StringRef, FunctionUse> Functions;
};

/// Returns the copy of \p Id that is loaded.
DefinitionId Slicer::Builder::load(DefinitionId Id) {
  auto [Slot, New] = Loaded.insert({Symbols.original(Id), Id});
  if (New) {
    Result.Parts[Symbols.unitOf(Id)].push_back(Id);
    Result.Size += Symbols.unitOf(Id) == Root ? 0 : Symbols[Id].Size;
  }
  return Slot->second;
}

/// Returns whether there was room for it.
bool Slicer::Builder::reach(DefinitionId Id, Distance Far) {
  if (!isLoaded(Id) && (Result.Size > Room || Far.Wrappers > MaxWrapperDepth))
    return false;
  Id = load(Id);
  auto [Slot, New] = Reached.try_emplace(Id, Far.Helpers);
  if (New || Far.Helpers < Slot->second) {
    Slot->second = Far.Helpers;
    Work.emplace_back(Id, Far);
  }
  return true;
}

llvm::SmallVector<DefinitionId, 1>
Slicer::Builder::targets(const Reference &Use, UnitId From) {
  if (Graph.isOpenCLCall(Use, From))
    return {};
  llvm::SmallVector<DefinitionId, 1> Found =
      Symbols.resolve(Use.Key, From, Root);
  if (Found.size() > 1)
    Result.Ambiguities.push_back(
        {Use.Name.empty() ? Use.Key : Use.Name, std::exchange(Found, {})});
  if (Use.Is == Reference::Kind::VirtualCall)
    for (DefinitionId Overrider : Symbols.overriders(Use.Key))
      if (Symbols.mayLink(Symbols.unitOf(Overrider), Root))
        Found.push_back(Overrider);
  return Found;
}

void Slicer::Builder::follow(DefinitionId Id, Distance Far) {
  for (const Reference &Use : Symbols[Id].References)
    for (DefinitionId Target : targets(Use, Symbols.unitOf(Id))) {
      if (Symbols[Target].IsGlobal) {
        reach(Target, {Far.Wrappers, std::max(Far.Helpers, MaxHelperDepth)});
      } else if (Graph.isWrapperFor(Target, Id) &&
                 Use.Is != Reference::Kind::Mention) {
        if (!reach(Target, {Far.Wrappers + 1, 0})) {
          Result.Incomplete.insert(Id);
          about(Use.Key).DidNotFit = true;
        }
      } else if (Graph.isLighterThan(Target, MaxHelperWeight) ||
                 (Far.Helpers < MaxHelperDepth &&
                  Symbols[Target].Size <= MaxHelperSize &&
                  (!Graph.usesOpenCL(Target) ||
                   Graph.isWrapperFor(Target, Id)))) {
        reach(Target, {Far.Wrappers, Far.Helpers + 1});
      }
    }
  if (Graph.usesOpenCL(Id))
    for (const Mention &Place : Symbols[Id].Mentions)
      if (Project.HoldHandles.contains(Place.Use.Key) &&
          SetUp.insert(Place.Use.Key).second)
        addSetUps(Place.Use.Key);
}

llvm::SmallVector<Slicer::User>
Slicer::Builder::usersLeftOut(StringRef Key) const {
  llvm::SmallVector<User> Found;
  llvm::SmallDenseSet<DefinitionId, 8> Seen;
  if (auto All = Project.Users.find(Key); All != Project.Users.end())
    llvm::copy_if(All->second, std::back_inserter(Found), [&](const User &One) {
      return isLeftOut(One.By) && Seen.insert(Symbols.original(One.By)).second;
    });
  return Found;
}

/// Loads the functions that put handles in \p Key, and the callers that may
/// hand them those.
void Slicer::Builder::addSetUps(StringRef Key) {
  llvm::SmallVector<User> Writers = usersLeftOut(Key);
  llvm::erase_if(Writers, [](const User &One) {
    return !One.How->Use.Stores && !One.How->Use.Exposed;
  });
  if (Writers.size() > MaxSetUps)
    return;
  for (const User &Writer : Writers) {
    reach(Writer.By, {});
    llvm::ArrayRef<CallGraph::Edge> Callers = Graph.users(Writer.By);
    if (!Graph.usesOpenCL(Writer.By) && Callers.size() <= MaxSetUps)
      for (const CallGraph::Edge &Call : Callers)
        if (Graph.usesOpenCL(Call.Caller) && isLeftOut(Call.Caller))
          reach(Call.Caller, {});
  }
}

void Slicer::Builder::describeOmissions(DefinitionId Id) {
  const Definition &Text = Symbols[Id];
  for (const Mention &Place : Text.Mentions) {
    if (!Described.insert(Place.Use.Key).second)
      continue;
    llvm::SmallVector<User> Others = usersLeftOut(Place.Use.Key);
    if (!Others.empty())
      Result.LeftOut.Places.push_back({Place.Use.Key});
    for (const User &Other : Others)
      Result.LeftOut.Places.back().join(Other.How->Use);
  }
  auto IsLeftOut = [&](DefinitionId Other) { return isLeftOut(Other); };
  for (const Reference &Use : Text.References) {
    if (Use.Is == Reference::Kind::VirtualCall &&
        llvm::any_of(Symbols.overriders(Use.Key), IsLeftOut))
      about(Use.Key).Overridden = true;
    for (DefinitionId Target :
         Symbols.resolve(Use.Key, Symbols.unitOf(Id), Root))
      if (isLeftOut(Target)) {
        about(Use.Key).Defined = true;
        about(Use.Key).UsesOpenCL |= Graph.usesOpenCL(Target);
      }
  }
  if (Text.IsGlobal)
    return;
  for (const CallGraph::Edge &Use : Graph.users(Id))
    if (!isLoaded(Use.Caller))
      (Use.isCall() ? about(Text.Key).Called : about(Text.Key).AddressTaken) =
          true;
  if (auto All = Project.Copies.find(Text.Origin >> 1);
      All != Project.Copies.end() &&
      !llvm::all_of(All->second,
                    [&](DefinitionId Copy) { return isLoaded(Copy); }))
    about(Text.Key).Copied = true;
}

Slice Slicer::Builder::build() && {
  Result.Parts.insert({Root, {}});
  for (DefinitionId Id : Symbols.definitionsIn(Root))
    load(Id);
  for (DefinitionId Id : Symbols.definitionsIn(Root))
    if (Graph.usesOpenCL(Id))
      reach(Id, {});
  for (; !Work.empty(); Work.pop_front())
    follow(Work.front().first, Work.front().second);
  for (auto [Original, Id] : Loaded)
    describeOmissions(Id);
  for (auto &[Key, Use] : Functions)
    Result.LeftOut.Functions.push_back(Use);
  Result.LeftOut.AreAll = Symbols.units().size() > 1;
  Result.LeftOut.Loaded = Graph.Loaded;
  for (auto &[Unit, Definitions] : Result.Parts)
    llvm::sort(Definitions);
  return std::move(Result);
}

Slice Slicer::slice(UnitId Root, unsigned BudgetFactor) const {
  return Builder(*this, Root, MaxSliceSize * BudgetFactor).build();
}

} // namespace ocltidy::program
