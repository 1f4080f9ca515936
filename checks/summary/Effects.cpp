#include "checks/summary/Effects.h"
#include "checks/ir/Spelling.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/raw_ostream.h"

using llvm::StringRef;

namespace ocltidy::summary {

/// Applying a summary costs a step for each path, at every call. A function
/// with more paths than this has written most of what it reaches anyway.
static constexpr size_t MaxPaths = 160;
/// Each global on a path is made and initialised when the summary is applied.
static constexpr size_t MaxGlobals = 48;

AccessPath AccessPath::deeper() const {
  return at(Member, std::min<uint8_t>(Depth + 1, Deepest));
}

bool Effects::add(const AccessPath &Path, EffectSet Does) {
  assert(Path.Depth >= 1 && Path.Depth <= AccessPath::Deepest &&
         "no such depth");
  // A clobber already stands for whatever happens to these.
  if (!Does ||
      (Path.Root == AccessPath::Global && Clobbers == Audience::OwnCode))
    return false;
  if (Widened && Path.Member) {
    bool Added = false;
    for (uint8_t Depth = Path.Depth; Depth <= AccessPath::Deepest; ++Depth)
      Added |= add(Path.at(nullptr, Depth), Does);
    return Added;
  }
  EffectSet &Known = Paths[Path];
  bool Added = (Does & ~Known) != 0;
  Known |= Does;
  return Added;
}

bool Effects::clobber(Audience Reach) {
  if (Clobbers >= Reach)
    return false;
  Clobbers = Reach;
  return true;
}

bool Effects::addReturn(const AccessPath &Path) {
  if (llvm::is_contained(Returns, Path))
    return false;
  Returns.push_back(Path);
  return true;
}

bool Effects::join(const Effects &Other) {
  bool Added = Other.Clobbers && clobber(*Other.Clobbers);
  Added |= Other.ReadsOutside && !ReadsOutside;
  ReadsOutside |= Other.ReadsOutside;
  for (const auto &[Path, Does] : Other.Paths)
    Added |= add(Path, Does);
  for (const AccessPath &Path : Other.Returns)
    Added |= addReturn(Path);
  return Added;
}

void Effects::widen() {
  llvm::SmallPtrSet<const program::GlobalInfo *, 16> Globals;
  for (const auto &[Path, Does] : Paths)
    Globals.insert(Path.Variable);
  if (Globals.size() <= MaxGlobals && Paths.size() <= MaxPaths)
    return;
  if (Globals.size() > MaxGlobals)
    clobber(Audience::OwnCode);
  else
    Widened = true;
  for (const auto &[Path, Does] : std::exchange(Paths, {}))
    add(Path, Does);
  if (Paths.size() > MaxPaths && !Widened)
    widen();
}

static std::string spell(const AccessPath &Path, const ir::Function &Owner) {
  StringRef Root =
      Path.Root == AccessPath::Global    ? ir::unqualified(Path.Variable->Key)
      : Path.Root == AccessPath::Unknown ? "<escaped>"
      : Path.Index < Owner.Locals.size() ? Owner.Locals[Path.Index].Name
                                         : "...";
  bool IsAddress = Path.Member || Path.Root == AccessPath::Global ||
                   Path.Root == AccessPath::Local;
  std::string Text = std::string(Path.Depth - IsAddress, '*') + Root.str();
  if (Path.Member)
    Text += ".." + Path.Member->Name.str();
  return Path.Depth == AccessPath::Deepest ? Text + " and beyond" : Text;
}

void Effects::print(llvm::raw_ostream &OS, const ir::Function &Owner) const {
  static constexpr StringRef Verbs[] = {"fills",  "writes", "escapes",
                                        "shares", "waits",  "sets-arguments",
                                        "maps",   "counts", "builds"};
  static constexpr StringRef Reaches[] = {
      "escaped memory", "what other files reach", "all globals"};
  if (isPure())
    OS << "  pure\n";
  for (const auto &[Path, Does] : Paths) {
    OS << " ";
    for (auto [Bit, Verb] : llvm::enumerate(Verbs))
      if (Does >> Bit & 1)
        OS << " " << Verb;
    OS << " " << spell(Path, Owner) << "\n";
  }
  for (const AccessPath &Path : Returns)
    OS << "  may point to " << spell(Path, Owner) << "\n";
  if (Clobbers)
    OS << "  clobbers " << Reaches[static_cast<size_t>(*Clobbers)] << "\n";
}

} // namespace ocltidy::summary
