// Random quantities, each built together with its plain value at many points.

#ifndef OPENCL_TIDY_TEST_PROPERTY_WORLD_H
#define OPENCL_TIDY_TEST_PROPERTY_WORLD_H

#include "checks/symbolic/Model.h"
#include <random>
#include <vector>

namespace ocltidy::symbolic {

/// Holds any sum or product of two 64-bit numbers.
using Wide = __int128;

/// What the algebra made, and what integer arithmetic gives at each point.
template <typename T> struct Sample {
  T Made;
  std::vector<Wide> Values;
  std::string Text;
};
using Number = Sample<Quantity>;
using Truth = Sample<Condition>;

/// Three inputs, and points that give each a value. A point is dropped once a
/// sample overflows there or leaves what the algebra assumes: that dividends
/// are at least zero and divisors at least one.
class World {
public:
  enum Scale : uint8_t { Natural, Signed, Huge };

  World(unsigned Seed, Scale Size);

  /// From \p Min to \p Max, alike with every standard library.
  int64_t pick(int64_t Min, int64_t Max) {
    return Min + static_cast<int64_t>(Random() % (Max - Min + 1));
  }
  Number number(unsigned Depth);
  Truth truth(unsigned Depth);
  Number apply(ir::Op Operator, const Number &A, const Number &B);

  /// Extends Reached, and drops the points where \p Fact is false.
  void assume(const Truth &Fact);
  /// Those that have not been dropped.
  std::vector<size_t> points() const;
  /// A model that knows nothing but the inputs' values.
  Model at(size_t Point) const;
  std::string describe(size_t Point) const;

  Algebra Math;
  llvm::BumpPtrAllocator Arena;
  const Path Start{Math, Arena};
  Path Reached = Start;
  std::vector<Number> Inputs;

private:
  static constexpr size_t PointCount = 48;

  int64_t value();
  Number leaf();

  unsigned Seed;
  Scale Size;
  std::mt19937_64 Random;
  std::vector<bool> Live = std::vector<bool>(PointCount, true);
  std::string Facts;
};

/// How many seeds a property tries: $OPENCL_TIDY_SEEDS, or else a few thousand.
unsigned seedCount();

} // namespace ocltidy::symbolic

#endif
