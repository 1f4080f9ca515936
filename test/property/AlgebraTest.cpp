// Quantities, conditions and paths agree with plain integer arithmetic. They
// may answer "unknown", so each property also counts its definite answers.

#include "test/property/World.h"
#include <gtest/gtest.h>

using ocltidy::ir::Op;

namespace ocltidy::symbolic {
namespace {

struct AlgebraTest : testing::TestWithParam<World::Scale> {
  void forEachWorld(llvm::function_ref<void(World &)> Property) {
    for (unsigned Seed = 0; Seed != seedCount() && !HasFailure(); ++Seed) {
      World W(Seed, GetParam());
      Property(W);
    }
    EXPECT_TRUE(HasFailure() || Answers > seedCount() / 4) << Answers;
  }

  static void assumeSome(World &W) {
    for (int64_t Left = W.pick(0, 3); Left != 0; --Left)
      W.assume(W.truth(W.pick(0, 1)));
  }

  /// A value may be missing only where one of its terms can overflow, which
  /// takes huge numbers or a shift.
  void expectValues(World &W, Quantity Q, const std::vector<Wide> &Values,
                    const std::string &Text) {
    if (Q.folded().has(Imprecise))
      return;
    for (const size_t Point : W.points()) {
      const std::optional<int64_t> Value = W.at(Point).evaluate(Q);
      if (!Value &&
          (GetParam() == World::Huge || llvm::StringRef(Text).contains("<<")))
        continue;
      ++Answers;
      ASSERT_EQ(Value, static_cast<int64_t>(Values[Point]))
          << Text << W.describe(Point);
    }
  }

  unsigned Answers = 0;
};

TEST_P(AlgebraTest, QuantitiesKeepTheirValue) {
  forEachWorld([&](World &W) {
    const Number N = W.number(W.pick(1, 3));
    expectValues(W, N.Made, N.Values, N.Text);
  });
}

TEST_P(AlgebraTest, ConditionsAndTheirOppositesKeepTheirTruth) {
  forEachWorld([&](World &W) {
    Truth T = W.truth(W.pick(0, 2));
    expectValues(W, W.Math.truth(T.Made), T.Values, T.Text);
    for (Wide &Value : T.Values)
      Value = !Value;
    expectValues(W, W.Math.truth(!T.Made), T.Values, "!" + T.Text);
  });
}

TEST_P(AlgebraTest, ExactDivisionUndoesMultiplication) {
  forEachWorld([&](World &W) {
    const Number A = W.number(2), B = W.number(1);
    const Number Product = W.apply(Op::Multiply, A, B);
    if (const Quantity Part = divideExactly(Product.Made, B.Made))
      expectValues(W, Part * B.Made, Product.Values, Product.Text);
  });
}

TEST_P(AlgebraTest, SimplifyingOnAPathKeepsTheValue) {
  forEachWorld([&](World &W) {
    assumeSome(W);
    const Number N = W.number(3);
    expectValues(W, W.Reached.simplify(N.Made), N.Values, N.Text);
  });
}

TEST_P(AlgebraTest, BoundsHoldEveryValue) {
  forEachWorld([&](World &W) {
    assumeSome(W);
    const Number N = W.number(W.pick(0, 2));
    const auto [Min, Max] = W.Reached.bounds(N.Made);
    for (const size_t Point : W.points()) {
      Answers += Min != INT64_MIN || Max != INT64_MAX;
      ASSERT_TRUE(Min <= N.Values[Point] && N.Values[Point] <= Max)
          << N.Text << " is outside " << Min << ".." << Max
          << W.describe(Point);
    }
  });
}

TEST_P(AlgebraTest, WhatAPathDecidesIsSo) {
  forEachWorld([&](World &W) {
    assumeSome(W);
    const Truth T = W.truth(W.pick(0, 2));
    const std::optional<bool> Decided = W.Reached.decide(T.Made);
    if (!Decided)
      return;
    for (const size_t Point : W.points()) {
      Answers += !T.Made.constant();
      ASSERT_EQ(*Decided, T.Values[Point] != 0) << T.Text << W.describe(Point);
    }
  });
}

TEST_P(AlgebraTest, ResiduesHoldForEveryValue) {
  forEachWorld([&](World &W) {
    const Number N = W.number(2);
    const int64_t Divisor = W.pick(2, 8);
    const std::optional<int64_t> Rest = residue(N.Made, Divisor);
    if (!Rest)
      return;
    for (const size_t Point : W.points()) {
      Answers += !N.Made.constant();
      ASSERT_TRUE((N.Values[Point] - *Rest) % Divisor == 0)
          << N.Text << " % " << Divisor << W.describe(Point);
    }
  });
}

std::string nameOf(const testing::TestParamInfo<World::Scale> &Info) {
  return std::array{"Natural", "Signed", "Huge"}[Info.param];
}

INSTANTIATE_TEST_SUITE_P(, AlgebraTest,
                         testing::Values(World::Natural, World::Signed,
                                         World::Huge),
                         nameOf);

} // namespace
} // namespace ocltidy::symbolic
