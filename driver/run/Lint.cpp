// Two rounds of jobs: each file becomes IR, then each program becomes a report.
// This process only passes bytes along, so no input can crash it.

#include "driver/run/Lint.h"
#include "checks/frontend/Frontend.h"
#include "checks/ir/ByteStream.h"
#include "checks/ir/Serialize.h"
#include "checks/report/Analyze.h"
#include "driver/cache/Digest.h"
#include "driver/parse/Parser.h"
#include "driver/run/Jobs.h"
#include "driver/run/ReportBytes.h"
#include "driver/support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace ocltidy::driver {
namespace {

struct ParsedUnit {
  const Unit *Source;
  std::string IR;
  Digest Hash;
};

/// One call of analyze().
struct Analysis {
  std::vector<const ParsedUnit *> Modules;
  /// Those of Modules to report on, which all have the same settings.
  std::vector<const ParsedUnit *> Judged;

  const Unit &first() const { return *Judged.front()->Source; }
};

Job parseJob(const CompileCommand &Command) {
  const std::vector<std::string> Arguments = Command.arguments();
  ir::ByteWriter Key;
  Key.text("parse");
  Key.text(Command.Directory);
  for (const std::string &Argument : Arguments)
    Key.text(Argument);
  sys::fs::file_status Status;
  const uint64_t Size =
      sys::fs::status(Command.File, Status) ? 0 : Status.getSize();
  return {Key.take(), Command.Directory, Size,
          [Arguments](FileSystemPtr Files) -> Expected<std::string> {
            auto Module = parseFile(Arguments, std::move(Files));
            if (!Module)
              return Module.takeError();
            return ir::serialize(**Module);
          }};
}

Expected<std::string> runAnalysis(const Analysis &A, const LintSettings &Wanted,
                                  const FileSystemPtr &Files) {
  const CheckSettings &Settings = A.first().Settings;
  Request Job{.Checks = Settings.Checks,
              .WantWitnesses = Wanted.WantWitnesses,
              .WantWrappers = Wanted.WantWrappers,
              .Dump = Wanted.Dump};
  if (Error E = Settings.options().moveInto(Job.Config))
    return E;
  std::vector<std::unique_ptr<ir::Module>> Modules;
  for (const ParsedUnit *Parsed : A.Modules) {
    if (Error E = ir::deserialize(Parsed->IR).moveInto(Modules.emplace_back()))
      return E;
    Job.Modules.push_back(Modules.back().get());
    if (is_contained(A.Judged, Parsed))
      Job.Judged.push_back(Modules.back().get());
  }
  return encodeReport(
      analyze(Job, *frontend::makeKernelCompiler(Files), *Files));
}

Job analysisJob(const Analysis &A, const LintSettings &Wanted) {
  ir::ByteWriter Key;
  Key.text(Wanted.WantWitnesses ? "analyse with witnesses" : "analyse");
  Key.text(Wanted.WantWrappers ? "and infer wrappers" : "");
  Key.number(static_cast<uint64_t>(Wanted.Dump));
  uint64_t Cost = 0;
  for (const auto *List : {&A.Modules, &A.Judged}) {
    Key.number(List->size());
    for (const ParsedUnit *Parsed : *List) {
      Key.raw(Parsed->Hash.bytes());
      Cost += Parsed->IR.size();
    }
  }
  Key.text(join(A.first().Settings.Checks, ","));
  for (const auto &[Name, Value] : A.first().Settings.Values) {
    Key.text(Name);
    Key.text(Value);
  }
  return {Key.take(), A.first().Command.Directory, Cost,
          [&A, &Wanted](const FileSystemPtr &Files) {
            return runAnalysis(A, Wanted, Files);
          }};
}

std::vector<Analysis> plan(ArrayRef<ParsedUnit> Units, bool Linked) {
  std::vector<Analysis> Plan;
  for (const ParsedUnit &Parsed : Units) {
    if (!Parsed.Source->Judged)
      continue;
    if (!Linked) {
      Plan.push_back({{&Parsed}, {&Parsed}});
      continue;
    }
    auto Same = find_if(Plan, [&](const Analysis &A) {
      return A.first().Settings == Parsed.Source->Settings;
    });
    if (Same == Plan.end()) {
      Same = Plan.emplace(Same);
      append_range(Same->Modules, make_pointer_range(Units));
    }
    Same->Judged.push_back(&Parsed);
  }
  return Plan;
}

/// Nothing when there is to be no cache, or this program cannot be told apart
/// from another version of it.
std::optional<Cache> openCache(const std::string &Directory) {
  if (Directory.empty())
    return std::nullopt;
  const auto Self = MemoryBuffer::getFile(executablePath(), /*IsText=*/false,
                                          /*RequiresNullTerminator=*/false);
  if (!Self)
    return std::nullopt;
  return Cache(Directory,
               Digest((*Self)->getBuffer()).bytes().str() + parserIdentity());
}

/// Shortens the paths that lead the lines of Clang's diagnostics.
std::string withDisplayPaths(StringRef Diagnostics) {
  std::vector<std::string> Lines;
  for (const StringRef Line : split(Diagnostics, '\n'))
    Lines.push_back(displayPath(Line));
  return join(Lines, "\n");
}

class Linter {
public:
  explicit Linter(const LintSettings &Settings)
      : Settings(Settings), Store(openCache(Settings.CacheDirectory)),
        Runner(Settings.Workers, Store ? &*Store : nullptr) {}

  Results lint(const Project &Input) {
    Run.Failures = Input.Failures;
    const size_t Judged =
        count_if(Input.Units, [](auto &U) { return U.Judged; });
    Run.Files = Run.failedFiles() + Judged;
    if (Judged != 0) {
      const std::vector<ParsedUnit> Units = parse(Input.Units);
      analyse(plan(Units, Input.Linked));
    }
    Run.finish();
    return std::move(Run);
  }

private:
  std::vector<JobResult> runJobs(ArrayRef<Job> Jobs, StringRef Activity,
                                 StringRef Verb, StringRef Noun) {
    std::vector<JobResult> Done = Runner.run(Jobs, Activity);
    const size_t Cached = count_if(Done, [](auto &R) { return R.Cached; });
    if (Settings.Verbose)
      printNote(Verb + " " + counted(Done.size() - Cached, Noun) + "; " +
                Twine(Cached) + " came from the cache");
    return Done;
  }

  std::vector<ParsedUnit> parse(ArrayRef<Unit> Units) {
    std::vector<Job> Jobs;
    for (const Unit &U : Units)
      Jobs.push_back(parseJob(U.Command));
    std::vector<JobResult> Done = runJobs(Jobs, "parsing", "parsed", "file");

    std::vector<ParsedUnit> Parsed;
    for (auto [U, Result] : zip_equal(Units, Done)) {
      if (Result.Status != JobResult::Done) {
        reportUnparsed(U, Result);
        continue;
      }
      const Digest Hash(Result.Text);
      Parsed.push_back({&U, std::move(Result.Text), Hash});
    }
    return Parsed;
  }

  void reportUnparsed(const Unit &U, const JobResult &Result) {
    const std::string &File = U.Command.File;
    if (Result.Status == JobResult::Crashed) {
      const std::string Message = "the parser crashed (" + Result.Text + ")";
      // Only a judged file counts as failed.
      Run.Failures.push_back(
          U.Judged ? Failure{File, Message}
                   : Failure{"", displayPath(File) + ": " + Message});
    } else if (U.Judged) {
      Run.Failures.push_back(
          {File, "it does not parse", withDisplayPaths(Result.Text)});
    } else {
      printNote(displayPath(File) +
                " does not parse, so what it defines is unknown");
    }
  }

  void analyse(ArrayRef<Analysis> Plan) {
    std::vector<Job> Jobs;
    for (const Analysis &A : Plan)
      Jobs.push_back(analysisJob(A, Settings));
    const std::vector<JobResult> Done =
        runJobs(Jobs, "analysing", "analysed", "program");

    std::vector<Analysis> OneByOne;
    for (const auto &[A, Result] : zip_equal(Plan, Done)) {
      const std::string Problem = takeReport(Result);
      if (Problem.empty())
        continue;
      if (A.Modules.size() == 1) {
        Run.Failures.push_back(
            {A.first().Command.File, "the analysis " + Problem});
        continue;
      }
      Run.Failures.push_back({"", "the analysis of the whole program " +
                                      Problem + ", so each file stands alone"});
      for (const ParsedUnit *Parsed : A.Judged)
        OneByOne.push_back({{Parsed}, {Parsed}});
    }
    if (!OneByOne.empty())
      analyse(OneByOne);
  }

  /// Returns what went wrong, if anything.
  std::string takeReport(const JobResult &Result) {
    if (Result.Status == JobResult::Crashed)
      return "crashed (" + Result.Text + ")";
    if (Result.Status == JobResult::Failed)
      return "failed (" + Result.Text + ")";
    Expected<Report> Part = decodeReport(Result.Text);
    if (!Part)
      return "failed (" + toString(Part.takeError()) + ")";
    Run.merge(std::move(*Part));
    return "";
  }

  const LintSettings &Settings;
  std::optional<Cache> Store;
  JobRunner Runner;
  Results Run;
};

} // namespace

Results lint(const Project &Input, const LintSettings &Settings) {
  return Linter(Settings).lint(Input);
}

} // namespace ocltidy::driver
