// The evaluator alone, with no knowledge of OpenCL or of any library. Each
// snippet calls see(), and the test says what it should be given.

#include "checks/eval/Evaluator.h"
#include "driver/parse/Parser.h"
#include <gtest/gtest.h>

namespace ocltidy::eval {
namespace {

using Seen = std::vector<std::string>;

class Observer : public Environment {
public:
  Seen Values;

private:
  std::optional<Value> call(Invocation &Call) override {
    if (Call.Callee->Name != "see")
      return std::nullopt;
    const Quantity Given = Call.Args.front().quantity();
    Values.push_back(!Given || Given.has(symbolic::Imprecise) ? "lost"
                     : Given.constant() ? std::to_string(*Given.constant())
                                        : symbolic::spell(Given));
    return Value();
  }
  size_t mark() override { return Values.size(); }
  void rollBack(size_t Mark) override { Values.resize(Mark); }
};

/// Evaluates the function `test` in \p Source.
Seen evaluate(const std::string &Source, uint64_t StepLimit = 100000) {
  auto Files = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  Files->setCurrentWorkingDirectory("/");
  Files->addFile(
      "/test.cpp", 0,
      llvm::MemoryBuffer::getMemBufferCopy(
          "void see(long); void other(); void keep(int *);\n" + Source));
  const auto Module =
      llvm::cantFail(driver::parseFile({"c++", "/test.cpp"}, Files));
  const program::Program Code(Module.get(), {});
  summary::Summaries Summaries(Code);
  Universe World;
  Observer Env;
  for (const FunctionInfo &Function : Code.functions())
    if (Function.Code->Name == "test")
      Evaluator(Summaries, World, Env, StepLimit).run(Function);
  return Env.Values;
}

TEST(EvaluatorTest, KeepsQuantitiesAsTheyAreWritten) {
  EXPECT_EQ(
      evaluate("void test(int n) { see(n * sizeof(float)); see(6 * 7); }"),
      (Seen{"n * sizeof(float)", "42"}));
}

TEST(EvaluatorTest, TiesAJoinedValueToItsCondition) {
  EXPECT_EQ(evaluate(R"(void test(int wide) {
                          int size = 4;
                          if (wide) size = 8;
                          if (wide) see(size); else see(size);
                        })"),
            (Seen{"8", "4"}));
}

TEST(EvaluatorTest, LeavesOutWhatCannotBeReached) {
  EXPECT_EQ(evaluate(R"(void test(int n) {
                          if (n > 5) { if (n < 3) see(1); see(2); return; }
                          if (n == 9) see(3);
                        })"),
            Seen{"2"});
}

TEST(EvaluatorTest, SumsUpALongLoop) {
  EXPECT_EQ(evaluate(R"(void test() {
                          int total = 0;
                          for (int i = 0; i < 1000; ++i) total += 3;
                          see(total);
                        })"),
            Seen{"3000"});
}

TEST(EvaluatorTest, FollowsCallsPointersAndCopies) {
  EXPECT_EQ(evaluate(R"(struct Extent { int width, height; };
                        static void widen(Extent *e) { e->width *= 2; }
                        void test() {
                          Extent first{3, 5}, second = first;
                          widen(&second);
                          see(first.width); see(second.width); see(second.height);
                        })"),
            (Seen{"3", "6", "5"}));
}

TEST(EvaluatorTest, RunsDestructorsInReverseOrder) {
  EXPECT_EQ(evaluate(R"(struct Guard { int id; ~Guard() { see(id); } };
                        void test() { { Guard a{1}, b{2}; } see(3); })"),
            (Seen{"2", "1", "3"}));
}

TEST(EvaluatorTest, AnEscapedAddressStaysEscaped) {
  EXPECT_EQ(evaluate(R"(void test() {
                          int kept = 0, own = 2;
                          keep(&kept);
                          kept = 1;
                          see(kept);
                          other();
                          see(kept); see(own);
                        })"),
            (Seen{"1", "lost", "2"}));
}

TEST(EvaluatorTest, RecursionForgetsOnlyWhatItWrites) {
  EXPECT_EQ(evaluate(R"(struct Tally { int count, limit; };
                        static void walk(Tally *t, int n) {
                          if (n > 0) { walk(t, n - 1); ++t->count; }
                        }
                        void test(int n) {
                          Tally t{0, 7};
                          walk(&t, n);
                          see(t.count); see(t.limit);
                        })"),
            (Seen{"lost", "7"}));
}

TEST(EvaluatorTest, TwoCallsAgreeOnlyIfTheFunctionIsPure) {
  const Seen Values = evaluate(R"([[gnu::const]] int area(int); int next(int);
                                  void test(int n) {
                                    see(area(n) - area(n));
                                    see(next(n) - next(n));
                                  })");
  ASSERT_EQ(Values.size(), 2U);
  EXPECT_EQ(Values[0], "0");
  EXPECT_NE(Values[1], "0");
}

TEST(EvaluatorTest, ASpentBudgetForgetsRatherThanKeeps) {
  const std::string Source = R"(static void set(int *p) { *p = 2; }
                                void test() {
                                  int a = 1, b = a + a + a + a + a + a + a;
                                  set(&a);
                                  see(a);
                                })";
  EXPECT_EQ(evaluate(Source), Seen{"2"});
  EXPECT_EQ(evaluate(Source, /*StepLimit=*/24), Seen{"lost"});
}

} // namespace
} // namespace ocltidy::eval
