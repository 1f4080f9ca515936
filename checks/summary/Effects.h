// What a piece of code may do to the memory and the handles that it can reach.

#ifndef OPENCL_TIDY_CHECKS_SUMMARY_EFFECTS_H
#define OPENCL_TIDY_CHECKS_SUMMARY_EFFECTS_H

#include "checks/program/Program.h"
#include "llvm/ADT/MapVector.h"

namespace ocltidy::summary {

/// Who can reach an object without being given it. Each takes in those before.
enum class Audience : uint8_t {
  /// A library or a callback, since its address has escaped.
  Anyone,
  /// The user's code that is out of view, which can name it.
  OtherFiles,
  /// The code in view, which can name every global.
  OwnCode,
};
inline constexpr size_t AudienceCount = 3;

enum Effect : uint16_t {
  /// Stores what is never a size, a handle or a pointer, such as pixels.
  Fills = 1 << 0,
  Writes = 1 << 1,
  /// Keeps its address, or gives it to code that may.
  Escapes = 1 << 2,
  /// The same, but for reading only. What it points to still escapes.
  Shares = 1 << 3,
  // What OpenCL does with a handle.
  /// Enqueues, flushes or waits for commands, on any queue.
  Waits = 1 << 4,
  SetsArguments = 1 << 5,
  Maps = 1 << 6,
  /// Retains or releases.
  Counts = 1 << 7,
  Builds = 1 << 8,
};
using EffectSet = uint16_t;
inline constexpr EffectSet HandleEffects =
    Waits | SetsArguments | Maps | Counts | Builds;

/// Memory as code reaches it: a root, the last member on the way, and the
/// number of pointers that it follows from there.
struct AccessPath {
  enum RootKind : uint8_t {
    /// The value of argument Index, or the address of one that is an aggregate.
    Argument,
    /// The address of variable Index, in the function of a statement.
    Local,
    /// The address of Variable.
    Global,
    /// Any pointer that has escaped.
    Unknown,
  };
  /// Stands for this depth and all beyond it.
  static constexpr uint8_t Deepest = 3;

  RootKind Root = Unknown;
  /// 1 is what the root points to or, with Member, that member itself.
  uint8_t Depth = 1;
  unsigned Index = 0;
  const program::GlobalInfo *Variable = nullptr;
  /// In any record that the root leads to.
  const ir::Field *Member = nullptr;

  static AccessPath argument(size_t Index, uint8_t Depth = 1) {
    return {Argument, Depth, static_cast<unsigned>(Index)};
  }
  /// What the pointers that lie here point to.
  AccessPath deeper() const;
  AccessPath at(const ir::Field *Field, uint8_t NewDepth) const {
    return {Root, NewDepth, Index, Variable, Field};
  }
  bool operator==(const AccessPath &) const = default;
};

struct AccessPathInfo {
  static AccessPath getEmptyKey() { return {.Depth = 0, .Index = 0}; }
  static AccessPath getTombstoneKey() { return {.Depth = 0, .Index = 1}; }
  static unsigned getHashValue(const AccessPath &P) {
    return llvm::hash_combine(P.Root, P.Depth, P.Index, P.Variable, P.Member);
  }
  static bool isEqual(const AccessPath &A, const AccessPath &B) {
    return A == B;
  }
};

struct Effects {
  /// Every call site has these, and most have a handful.
  llvm::MapVector<AccessPath, EffectSet,
                  llvm::SmallDenseMap<AccessPath, unsigned, 8, AccessPathInfo>>
      Paths;
  /// What the result may point to.
  llvm::SmallVector<AccessPath, 2> Returns;
  /// It runs code of unknown effect, which reaches all that this audience does.
  std::optional<Audience> Clobbers;
  /// It reads something that can change and is not reached from an argument.
  bool ReadsOutside = false;

  // Each of these returns whether it added anything.
  bool add(const AccessPath &Path, EffectSet Does);
  bool clobber(Audience Reach);
  bool addReturn(const AccessPath &Path);
  bool join(const Effects &Other);
  /// Gives up detail where there is too much of it, and never an effect.
  void widen();

  /// Whether two calls with the same inputs give the same result.
  bool isPure() const { return Paths.empty() && !Clobbers && !ReadsOutside; }
  /// \p Owner names the arguments and the locals.
  void print(llvm::raw_ostream &OS, const ir::Function &Owner) const;

private:
  bool Widened = false;
};

} // namespace ocltidy::summary

#endif
