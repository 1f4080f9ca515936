// What the prover claims is borne out by trying the values.

#include "test/property/World.h"
#include <gtest/gtest.h>

using ocltidy::ir::Op;

namespace ocltidy::symbolic {
namespace {

/// The prover takes the factors of sizes to be at least one.
bool allFactorsPositive(const Model &Values, Quantity Q) {
  bool Positive = true;
  forEachSymbol(Q.folded(), [&](const Symbol &S) {
    Positive &= Values.evaluate(S.Self) > 0;
  });
  return Positive;
}

TEST(ProverTest, WhatIsProvedNonNegativeIsSo) {
  unsigned Answers = 0;
  for (unsigned Seed = 0; Seed != seedCount(); ++Seed) {
    World W(Seed, World::Natural);
    if (W.pick(0, 1))
      W.assume(W.truth(1));
    const Number A = W.number(3), B = W.number(1);
    const Number Gap = W.apply(Op::Subtract, A, B);
    if (!Scenario(W.Reached).isNonNegative(Gap.Made))
      continue;
    for (const size_t Point : W.points()) {
      Answers += !Gap.Made.constant();
      ASSERT_TRUE(Gap.Values[Point] >= 0) << Gap.Text << W.describe(Point);
    }
  }
  EXPECT_GT(Answers, seedCount());
}

TEST(ProverTest, WhatExceedsIsNeverLess) {
  unsigned Answers = 0;
  for (unsigned Seed = 0; Seed != seedCount(); ++Seed) {
    World W(Seed, World::Natural);
    if (W.pick(0, 1))
      W.assume(W.truth(1));
    const Number Need = W.number(3), Have = W.number(2);
    if (!Scenario(W.Reached).exceeds(Need.Made, Have.Made))
      continue;
    ASSERT_FALSE(Need.Made.sameValue(Have.Made)) << Need.Text;
    for (const size_t Point : W.points()) {
      const Model Values = W.at(Point);
      if (!allFactorsPositive(Values, Need.Made) ||
          !allFactorsPositive(Values, Have.Made))
        continue;
      Answers += !(Need.Made - Have.Made).constant();
      ASSERT_TRUE(Need.Values[Point] >= Have.Values[Point])
          << Need.Text << " against " << Have.Text << W.describe(Point);
    }
  }
  EXPECT_GT(Answers, seedCount());
}

/// for (i = First; i < n + Beyond; i += Step)
///   if (!Guarded || i + Margin < n) use(data[Stride * i + Offset]);
/// where data has `Rows * n + Spare` elements.
struct Loop {
  int64_t First, Beyond, Step, Guarded, Margin, Stride, Offset, Rows, Spare;

  bool overruns(int64_t N) const {
    for (int64_t I = First; I < N + Beyond; I += Step)
      if ((!Guarded || I + Margin < N) &&
          Stride * I + Offset >= Rows * N + Spare)
        return true;
    return false;
  }

  bool isReported(World &W) const {
    const Quantity N = W.Inputs[0].Made;
    const Quantity I = W.Math.fresh(Symbol::Ranged, 0) * Step + First;
    Path Inside = W.Start.with(W.Math.compare(Op::Less, I, N + Beyond));
    if (Guarded)
      Inside = Inside.with(W.Math.compare(Op::Less, I + Margin, N));
    const Quantity Size = W.Math.sizeOf(nullptr, 4);
    return findExcess(Inside, (I * Stride + Offset + 1) * Size,
                      (N * Rows + Spare) * Size)
        .has_value();
  }
};

TEST(ProverTest, AnExcessInALoopIsFoundIfAndOnlyIfItHappens) {
  unsigned Reported = 0, Silent = 0;
  for (unsigned Seed = 0; Seed != seedCount(); ++Seed) {
    World W(Seed, World::Natural);
    const Loop L{W.pick(0, 2), W.pick(-2, 2), W.pick(1, 3),
                 W.pick(0, 1), W.pick(0, 3),  W.pick(1, 3),
                 W.pick(0, 4), W.pick(1, 3),  W.pick(0, 4)};
    bool Sometimes = false, Always = true;
    for (int64_t N = 1; N != 64; ++N) {
      Sometimes |= L.overruns(N);
      Always &= L.overruns(N);
    }
    const bool Found = L.isReported(W);
    ++(Found ? Reported : Silent);
    ASSERT_TRUE(Sometimes || !Found) << "a false alarm, seed " << Seed;
    ASSERT_TRUE(Found || !Always || L.Step != 1) << "a miss, seed " << Seed;
  }
  EXPECT_GT(std::min(Reported, Silent), seedCount() / 20);
}

} // namespace
} // namespace ocltidy::symbolic
