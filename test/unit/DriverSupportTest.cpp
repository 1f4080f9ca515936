// Globs, command lines, worker processes and the summary.

#include "driver/project/CompileCommand.h"
#include "driver/project/TidyConfig.h"
#include "driver/report/Summary.h"
#include "driver/support/Workers.h"
#include <csignal>
#include <gtest/gtest.h>

namespace ocltidy::driver {
namespace {

using Words = std::vector<std::string>;

TEST(Globs, TheLastMatchDecides) {
  EXPECT_EQ(selectChecks(" -*, opencl-*sizeof\n-*-wrong-*,,"),
            Words{"opencl-missing-sizeof"});
}

TEST(CompileCommand, SplitsAsAShellDoes) {
  EXPECT_EQ(splitCommandLine(R"(cc  -DA=\"x\" "-Ia b" '-DB="\n"' "\n\"" '')"),
            (Words{"cc", R"(-DA="x")", "-Ia b", R"(-DB="\n")", R"(\n")", ""}));
}

TEST(CompileCommand, KeepsOnlyWhatAParserNeeds) {
  CompileCommand Command{"/build", "/src/a.c"};
  cantFail(Command.setCommandLine(splitCommandLine(
      "CCACHE_DIR=/c /usr/bin/ccache ../bin/gcc -MD -MF a.d -DA -o a.o -x c++ "
      "-include other/a.c -save-temps -c ../src/a.c")));
  EXPECT_EQ(Command.arguments(), (Words{"/bin/gcc", "-x", "c++", "/src/a.c",
                                        "-DA", "-include", "other/a.c"}));
}

TEST(Workers, ACrashCostsOneTask) {
  // More than a pipe holds, so that the workers must be drained as they run.
  constexpr size_t Size = 1 << 20;
  std::vector<TaskResult> Results(5);
  runInWorkers(
      5, 2,
      [](size_t Index) {
        if (Index == 1)
          std::raise(SIGKILL);
        return std::string(Size, static_cast<char>('a' + Index));
      },
      [&](size_t Index, TaskResult Done) { Results[Index] = std::move(Done); });
  EXPECT_EQ(Results[1].Crash, "Killed");
  for (const size_t Index : {0, 2, 3, 4}) {
    EXPECT_EQ(Results[Index].Crash, "");
    EXPECT_TRUE(Results[Index].Output ==
                std::string(Size, static_cast<char>('a' + Index)));
  }
}

TEST(Messages, TextCannotSteerATerminal) {
  EXPECT_EQ(printable("gr\xC3\xB6\xDF"
                      "e\n\x1B[2J\xE2"),
            "gr\xC3\xB6<DF>e<0A><1B>[2J<E2>");
}

TEST(Summary, CountsKernelsByNameAndNamesUnfinishedFunctions) {
  const Position Here{"/a.c", 1, 1, 0};
  const Position There{"/a.c", 2, 1, 9};
  Results Run{.Files = 2};
  Run.merge({.Calls = {{Here, "clFinish"}, {There, "clFlush"}},
             .Kernels = {{"blur", Here, "no source"}, {"", Here, "no name"}},
             .Unfinished = {{"huge", Here}}});
  Run.merge({.Calls = {{There, "clFlush"}},
             .Kernels = {{"blur", There, ""},
                         {"sharpen", There, ""},
                         {"", There, "no name"}},
             .Unfinished = {{"huge", Here}}});
  Run.finish();
  EXPECT_EQ(summaryLine(Run),
            "opencl-tidy: 2 files, 2 OpenCL calls, 1 kernel bound and 3 "
            "unbound, 0 findings; cut short: 'huge' (/a.c:1)");
}

TEST(CallLog, KeepsEachCallAtItsBestInAnyOrder) {
  const Position First{"/a.c", 1, 1, 0}, Second{"/b.c", 1, 1, 0},
      Third{"/c.c", 1, 1, 0};
  const auto Launch = [](const Position &At, const char *WhyUnchecked) {
    return CheckedCall{CallKind::Launch, At, At, 0, WhyUnchecked};
  };
  for (const size_t Leader : {0, 1}) {
    Report Parts[] = {
        {.Checked = {Launch(Third, "unbound"), Launch(Second, "unbound")}},
        {.Checked = {Launch(First, "unknown"), Launch(Second, "")}}};
    CallLog Log;
    Log.takeFrom(Parts[Leader]);
    Log.takeFrom(Parts[1 - Leader]);
    Log.settle();
    Words Gaps;
    Log.forEachGap([&](const CallLog::Gap &Call) {
      Gaps.push_back(Call.At.File + " " + Call.Why.str());
    });
    EXPECT_EQ(Gaps, (Words{"/a.c unknown", "/c.c unbound"}));
    EXPECT_EQ(Log.tally().Checked, 1U);
    EXPECT_EQ(Log.tally().Total, 3U);
  }
}

} // namespace
} // namespace ocltidy::driver
