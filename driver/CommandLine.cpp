// The command line of opencl-tidy.

#include "driver/CommandLine.h"
#include "driver/support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Threading.h"

using namespace llvm;

namespace ocltidy::driver {
namespace {

cl::OptionCategory Category("opencl-tidy options");

cl::list<std::string> Files(cl::Positional,
                            cl::desc("[FILE...] [-- COMPILER FLAGS]"),
                            cl::cat(Category));
cl::opt<std::string> BuildPath(
    "p", cl::value_desc("build"),
    cl::desc(
        "The folder that holds compile_commands.json or compile_flags.txt"),
    cl::cat(Category));
cl::list<std::string>
    Checks("checks", cl::value_desc("globs"),
           cl::desc("Turn checks on or off, after .clang-tidy"),
           cl::cat(Category));
cl::opt<std::string> Config("config", cl::value_desc("yaml"),
                            cl::desc("Use this in place of .clang-tidy"),
                            cl::cat(Category));
cl::opt<std::string>
    ConfigFile("config-file", cl::value_desc("file"),
               cl::desc("Use this file in place of .clang-tidy"),
               cl::cat(Category));
cl::opt<OutputFormat>
    Format("format", cl::desc("How to write the findings"),
           cl::values(clEnumValN(OutputFormat::Text, "text",
                                 "As a compiler does (the default)"),
                      clEnumValN(OutputFormat::Json, "json",
                                 "One object, with witnesses"),
                      clEnumValN(OutputFormat::Sarif, "sarif",
                                 "SARIF 2.1.0, for code scanning"),
                      clEnumValN(OutputFormat::GitLab, "gitlab",
                                 "A GitLab Code Quality report"),
                      clEnumValN(OutputFormat::GitHub, "github",
                                 "Annotations for GitHub Actions"),
                      clEnumValN(OutputFormat::Html, "html",
                                 "One self-contained page")),
           cl::init(OutputFormat::Text), cl::cat(Category));
cl::opt<Severity> MinSeverity(
    "min-severity", cl::desc("Which findings to report"),
    cl::values(clEnumValN(Severity::Low, "low", "All (the default)"),
               clEnumValN(Severity::Medium, "medium",
                          "All but statuses that are merely not read"),
               clEnumValN(Severity::High, "high",
                          "Wrong results, refused calls and memory errors")),
    cl::init(Severity::Low), cl::cat(Category));
cl::list<std::string> Excludes(
    "exclude", cl::value_desc("glob"),
    cl::desc("Report nothing in these files or folders; they still lend facts"),
    cl::cat(Category));
cl::opt<std::string> Diff("diff", cl::value_desc("revision"),
                          cl::desc("Report only what the changes since this "
                                   "Git revision bring, on any line"),
                          cl::cat(Category));
cl::opt<bool> SideEffects("side-effects",
                          cl::desc("Also report what uncommitted changes bring "
                                   "to the files that are not named"),
                          cl::cat(Category));
cl::opt<Threshold> FailOn(
    "fail-on", cl::desc("Which findings make the exit code 1"),
    cl::values(
        clEnumValN(Threshold::Any, "any", "All (the default)"),
        clEnumValN(Threshold::Confirmed, "confirmed",
                   "Those that --verify confirms without injecting a failure"),
        clEnumValN(Threshold::Observed, "observed",
                   "Those that --verify-with sees in the program itself"),
        clEnumValN(Threshold::Never, "never", "None")),
    cl::init(Threshold::Any), cl::cat(Category));
cl::opt<bool> Coverage("coverage",
                       cl::desc("List each argument, launch and transfer that "
                                "was not checked, and why"),
                       cl::cat(Category));
cl::opt<double> MinCoverage("min-coverage", cl::value_desc("share"),
                            cl::desc("Exit with 1 if less than this share of "
                                     "them, from 0 to 1, was checked"),
                            cl::cat(Category));
cl::opt<std::string>
    Baseline("baseline", cl::value_desc("file"),
             cl::desc("Hide the findings that this file lists"),
             cl::cat(Category));
cl::opt<std::string>
    NewBaseline("write-baseline", cl::value_desc("file"),
                cl::desc("List today's findings in this file, and exit with 0"),
                cl::cat(Category));
cl::opt<bool>
    ListChecks("list-checks",
               cl::desc("Print each check with a line on what it finds"),
               cl::cat(Category));
cl::opt<std::string> Explain("explain", cl::value_desc("check"),
                             cl::desc("Print a check's page"),
                             cl::cat(Category));
cl::opt<bool> Fix("fix", cl::desc("Apply the suggested fixes"),
                  cl::cat(Category));
cl::opt<std::string> ExportFixes(
    "export-fixes", cl::value_desc("file"),
    cl::desc("Write the findings and fixes for clang-apply-replacements"),
    cl::cat(Category));
cl::opt<bool> Verify("verify",
                     cl::desc("Replay each finding on an OpenCL device"),
                     cl::cat(Category));
cl::opt<std::string> VerifyWith(
    "verify-with", cl::value_desc("command"),
    cl::desc("Run this, with no shell, to judge the findings and find more"),
    cl::cat(Category));
cl::opt<std::string> Device(
    "device", cl::value_desc("text"),
    cl::desc("Verify on the device whose name holds this text, or on 'all'"),
    cl::cat(Category));
cl::opt<unsigned>
    Jobs("j", cl::Prefix, cl::value_desc("N"),
         cl::desc("How many worker processes (default: one for each core)"),
         cl::cat(Category));
cl::opt<bool> NoCache("no-cache", cl::desc("Neither read nor write the cache"),
                      cl::cat(Category));
cl::opt<std::string> CacheDirectory(
    "cache-dir", cl::value_desc("folder"),
    cl::desc("Where the cache is (default: ~/.cache/opencl-tidy)"),
    cl::cat(Category));
cl::opt<bool>
    PrintWrappers("print-wrappers",
                  cl::desc("Describe the wrappers in view for .clang-tidy, in "
                           "place of the findings"),
                  cl::cat(Category));
cl::opt<bool>
    Init("init",
         cl::desc("Set up .clangd and .clang-tidy in this folder, for editors"),
         cl::cat(Category));
cl::opt<bool> Verbose("verbose",
                      cl::desc("Say which kernels are unbound and why, and "
                               "what came from the cache"),
                      cl::cat(Category));
cl::opt<bool> InProcess("in-process", cl::Hidden,
                        cl::desc("Start no workers, for a debugger's sake"),
                        cl::cat(Category));
cl::opt<bool> AnswerEditor(
    "answer-editor", cl::Hidden,
    cl::desc("Answer the question of opencl-clangd on standard input"),
    cl::cat(Category));
cl::opt<Stage>
    Dump("dump", cl::Hidden,
         cl::desc("Print a stage of the analysis in place of the findings"),
         cl::values(clEnumValN(Stage::IR, "ir", "Each function as a tree"),
                    clEnumValN(Stage::Effects, "effects",
                               "What each function may do"),
                    clEnumValN(Stage::Trace, "trace",
                               "The calls that each entry point makes")),
         cl::init(Stage::None), cl::cat(Category));

const cl::extrahelp Examples(R"(
EXAMPLES:

  opencl-tidy host.c -- -Iinclude   One file, with its compiler flags
  opencl-tidy .                     Every file under a folder
  opencl-tidy -p build              Every file of a project
  opencl-tidy -p build src/gpu.c    One file, with facts from all the others
  opencl-tidy -p build --diff=main  What a branch brings
  opencl-tidy --verify host.c --    Confirm each finding on a device
  opencl-tidy --init                Set this folder up for opencl-clangd
  opencl-tidy --explain byte-offset What a check finds, and why it matters

  opencl-tidy -p build --write-baseline=known.json
  opencl-tidy -p build --baseline=known.json --format=sarif > new.sarif
                                    In CI, report only what is new

The exit code is 0 when clean, 1 with findings, and 2 when something could not
be analysed.
)");

std::string chooseCacheDirectory() {
  if (NoCache)
    return "";
  if (!CacheDirectory.empty())
    return absolutePath(CacheDirectory);
  SmallString<128> UserCache;
  if (!sys::path::cache_directory(UserCache))
    return "";
  return absolutePath("opencl-tidy", absolutePath(UserCache));
}

unsigned chooseWorkers() {
  if (InProcess)
    return 0;
  return Jobs != 0 ? Jobs : hardware_concurrency().compute_thread_count();
}

Action chooseAction() {
  if (Init)
    return Action::Init;
  if (AnswerEditor)
    return Action::AnswerEditor;
  if (ListChecks)
    return Action::ListChecks;
  return Explain.getNumOccurrences() != 0 ? Action::Explain : Action::Lint;
}

bool verifies() { return Verify || !VerifyWith.empty(); }

std::vector<std::string> splitCommand() {
  BumpPtrAllocator Arena;
  StringSaver Saver(Arena);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(VerifyWith, Saver, Words);
  return {Words.begin(), Words.end()};
}

/// Empty when the options agree with each other.
StringRef findConflict() {
  const int Actions = Init + ListChecks + Explain.getNumOccurrences() +
                      (!Files.empty() || !BuildPath.empty());
  if (Actions > 1)
    return "--init, --list-checks and --explain each stand alone, with no "
           "files and no -p";
  for (const auto *Path : {&Baseline, &NewBaseline})
    if (Path->getNumOccurrences() != 0 && Path->empty())
      return "--baseline and --write-baseline need a file's name";
  if (ExportFixes.getNumOccurrences() != 0 && ExportFixes.empty())
    return "--export-fixes needs a file's name";
  if (!ExportFixes.empty() && Fix)
    return "--export-fixes and --fix exclude each other: the fixes would be "
           "applied twice";
  if (Diff.getNumOccurrences() != 0 && Diff.empty())
    return "--diff needs a revision, such as HEAD or origin/main";
  if (is_contained(Excludes, ""))
    return "--exclude needs a glob";
  if (!NewBaseline.empty() && !Diff.empty())
    return "--write-baseline lists all findings, so it does not go with --diff";
  if (!NewBaseline.empty() && (!Baseline.empty() || Fix))
    return "--write-baseline goes with neither --baseline nor --fix";
  if (VerifyWith.getNumOccurrences() != 0 && splitCommand().empty())
    return "--verify-with needs a command";
  if (FailOn == Threshold::Observed && VerifyWith.empty())
    return "--fail-on=observed needs --verify-with";
  if (FailOn == Threshold::Confirmed && !verifies())
    return "--fail-on=confirmed needs --verify";
  if (!(MinCoverage >= 0 && MinCoverage <= 1))
    return "--min-coverage takes a share from 0 to 1, such as 0.8";
  if (!Device.empty() && !verifies())
    return "--device needs --verify";
  if (PrintWrappers && (Fix || verifies() || Format != OutputFormat::Text))
    return "--print-wrappers goes with none of --fix, --verify and --format";
  return "";
}

} // namespace

std::optional<Invocation> parseCommandLine(ArrayRef<const char *> Arguments) {
  const ArrayRef<const char *> Own =
      Arguments.take_until([](StringRef Word) { return Word == "--"; });
  cl::HideUnrelatedOptions(Category);
  cl::SetVersionPrinter([](raw_ostream &OS) {
    OS << "opencl-tidy " OPENCL_TIDY_VERSION " (LLVM " LLVM_VERSION_STRING
          ")\n";
  });
  if (!cl::ParseCommandLineOptions(
          static_cast<int>(Own.size()), Own.data(),
          "finds size and status bugs in OpenCL host code\n", &errs()))
    return std::nullopt;
  if (const StringRef Conflict = findConflict(); !Conflict.empty()) {
    printError({"", Conflict.str()});
    return std::nullopt;
  }

  Invocation Result{
      .Task = chooseAction(),
      .Input = {.Files = {Files.begin(), Files.end()},
                .Excludes = {Excludes.begin(), Excludes.end()},
                .BuildPath = BuildPath,
                .Checks = join(Checks, ","),
                .ConfigText = Config,
                .ConfigFile = ConfigFile,
                .SourceFolder = SideEffects ? workingDirectory() : ""},
      .Lint = {.Workers = chooseWorkers(),
               .CacheDirectory = chooseCacheDirectory(),
               .WantWitnesses = verifies() || Format == OutputFormat::Json,
               .WantWrappers = PrintWrappers,
               .Dump = Dump,
               .Verbose = Verbose},
      .Format = Format,
      .Fix = Fix,
      .Verify = verifies(),
      .VerifyWith = splitCommand(),
      .Device = Device,
      .PrintWrappers = PrintWrappers,
      .ListUnchecked = Coverage,
      .MinCoverage = MinCoverage,
      .FailOn = FailOn,
      .Baseline = Baseline,
      .NewBaseline = NewBaseline,
      .ExportFixes = ExportFixes,
      .MinSeverity = MinSeverity,
      .Diff = Diff,
      .SideEffects = SideEffects,
      .CheckToExplain = Explain};
  if (Own.size() != Arguments.size())
    Result.Input.Flags.emplace(Own.end() + 1, Arguments.end());
  return Result;
}

} // namespace ocltidy::driver
