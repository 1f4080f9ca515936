// --fix changes the bytes that a fix names, whole or not at all.

#include "driver/run/Fix.h"
#include "test/unit/ScratchFolder.h"

namespace ocltidy::driver {
namespace {

struct FixTest : testing::Test {
  Edit edit(unsigned Offset, unsigned Length, const char *Text) const {
    return {{Folder.path("a.c"), 1, Offset + 1, Offset}, Length, Text};
  }
  void propose(std::vector<Edit> Fix) {
    Run.Findings.push_back({{.At = Fix.front().At, .Fix = Fix}});
  }
  size_t
  apply(llvm::sys::TimePoint<> Start = std::chrono::system_clock::now()) {
    Sources Files;
    return applyFixes(Run, Files, Start);
  }

  ScratchFolder Folder;
  Results Run;
};

TEST_F(FixTest, AppliesEditsInAnyOrder) {
  Folder.write("a.c", "f(a + b, c)");
  propose({edit(9, 1, "d")});
  propose({edit(7, 0, ") * 4"), edit(2, 0, "(")});
  EXPECT_EQ(apply(), 2U);
  EXPECT_EQ(Folder.read("a.c"), "f((a + b) * 4, d)");
}

TEST_F(FixTest, AppliesASharedEditOnce) {
  Folder.write("a.c", "n;");
  propose({edit(1, 0, " * 4")});
  propose({edit(1, 0, " * 4")});
  EXPECT_EQ(apply(), 2U);
  EXPECT_EQ(Folder.read("a.c"), "n * 4;");
}

TEST_F(FixTest, SkipsAllOfAFixThatOverlaps) {
  Folder.write("a.c", "one two three");
  propose({edit(4, 3, "2")});
  propose({edit(0, 3, "1"), edit(5, 4, "?")});
  EXPECT_EQ(apply(), 1U);
  EXPECT_EQ(Folder.read("a.c"), "one 2 three");
}

TEST_F(FixTest, WritesTheFilesOwnLineEnds) {
  Folder.write("a.c", "a\r\nb\r\n");
  propose({edit(3, 0, "new\n")});
  EXPECT_EQ(apply(), 1U);
  EXPECT_EQ(Folder.read("a.c"), "a\r\nnew\r\nb\r\n");
}

TEST_F(FixTest, LeavesAFileThatWasSavedDuringTheRun) {
  Folder.write("a.c", "n");
  propose({edit(0, 1, "m")});
  EXPECT_EQ(apply(std::chrono::system_clock::now() - std::chrono::hours(1)),
            0U);
  EXPECT_EQ(Folder.read("a.c"), "n");
  ASSERT_EQ(Run.Failures.size(), 1U);
  EXPECT_TRUE(Run.Failures[0].Message.ends_with("it changed during the run"));
}

} // namespace
} // namespace ocltidy::driver
