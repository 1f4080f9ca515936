// The conditions under which a point in the program is reached.

#ifndef OPENCL_TIDY_CHECKS_SYMBOLIC_PATH_H
#define OPENCL_TIDY_CHECKS_SYMBOLIC_PATH_H

#include "checks/symbolic/Quantity.h"
#include "llvm/Support/Allocator.h"

namespace ocltidy::symbolic {

/// Unbounded at INT64_MIN and INT64_MAX.
struct Interval {
  int64_t Min = INT64_MIN;
  int64_t Max = INT64_MAX;
};

struct Fact {
  enum Reason : uint8_t {
    /// The program branched on it.
    Tested,
    /// The analysis picked one of two values that a variable may have.
    Guessed,
    /// Follows from the fact before it.
    Implied,
  };

  Condition Holds;
  Reason Why = Tested;
  const Fact *Previous = nullptr;
  unsigned Length = 1;
  /// Holds, as bounds on (or, if Excludes, one value barred from) Subject.
  const Polynomial *Subject = nullptr;
  Interval Bounds;
  bool Excludes = false;
  /// One bit for each Subject up to here, to end a search early.
  uint64_t Subjects = 0;
};

/// An immutable list of facts, which is cheap to copy and to extend.
class Path {
public:
  Path(Algebra &Math, llvm::BumpPtrAllocator &Arena)
      : Math(&Math), Arena(&Arena) {}

  [[nodiscard]] Path with(Condition C, Fact::Reason Why = Fact::Tested) const;
  /// This path, for the runs that have also come along \p Earlier.
  [[nodiscard]] Path byWayOf(const Path &Earlier) const;
  /// The same, where each test of \p Earlier that this path leaves open is a
  /// guess. Empty if it rules one out.
  std::optional<Path> ifAlso(const Path &Earlier) const;
  std::optional<bool> decide(Condition C) const;
  Interval bounds(Quantity Q) const;
  /// \p Q without the choices that this path settles.
  Quantity simplify(Quantity Q) const;

  /// Older facts are not consulted, which keeps long functions linear.
  static constexpr unsigned MaxFacts = 256;
  /// The newest facts first, back to the end of \p Start.
  llvm::SmallVector<const Fact *> facts(const Path *Start = nullptr,
                                        unsigned AtMost = MaxFacts) const;
  unsigned length() const { return Last ? Last->Length : 0; }
  Algebra &algebra() const { return *Math; }
  bool operator==(const Path &) const = default;

  /// The path where \p A and \p B, which exclude each other, meet again, and
  /// the condition that tells there that A was taken.
  static std::pair<Path, Condition> join(Path A, Path B);

private:
  /// The tests of \p Earlier since it parted from this path, oldest first.
  llvm::SmallVector<const Fact *> testsOnlyOn(const Path &Earlier) const;
  Interval narrow(const Polynomial *Subject, Interval Known) const;

  Algebra *Math;
  llvm::BumpPtrAllocator *Arena;
  const Fact *Last = nullptr;
};

} // namespace ocltidy::symbolic

#endif
