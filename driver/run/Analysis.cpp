// Links the parsed files, and analyses each with the slice that it needs.

#include "driver/run/Analysis.h"
#include "checks/ir/Records.h"
#include "checks/ir/Serialize.h"
#include "checks/program/Schedule.h"
#include "checks/program/Slice.h"
#include "driver/cache/KernelStore.h"
#include "driver/run/ReportBytes.h"
#include "driver/support/Paths.h"
#include <deque>
#include <map>
#include <set>

using namespace llvm;
using namespace ocltidy::program;

namespace ocltidy::driver {
namespace {

/// Each configuration is read once, however many files have it.
class Configurations {
public:
  struct Entry {
    Policy Wanted;
    StringSet<> Described, Fallbacks;
    Digest Hash;
  };

  const Entry &of(const CheckSettings &Settings) {
    ir::RecordWriter Text;
    Text(Settings.Checks);
    for (const auto &[Name, Value] : Settings.Values)
      Text(Name, Value);
    auto [Slot, New] = Entries.try_emplace(Text.Out.bytes());
    Entry &Read = Slot->second;
    if (New) {
      // The project's loader has turned away the files whose options are bad.
      Read.Wanted = {Settings.Checks, cantFail(Settings.options())};
      Read.Hash = Digest(Slot->first());
      for (const api::Wrapper &Wrapper : Read.Wanted.Config.Analysis.Wrappers)
        (Wrapper.IsFallback ? Read.Fallbacks : Read.Described)
            .insert(Wrapper.Name);
    }
    return Read;
  }

private:
  StringMap<Entry> Entries;
};

/// Files that may link together, and what is still to be evaluated of them.
struct LinkedFiles {
  LinkedFiles(ArrayRef<ParsedUnit> Units, Configurations &Configs);

  ArrayRef<ParsedUnit> Units;
  std::vector<const Configurations::Entry *> Settings;
  std::vector<UnitId> Judged;
  SymbolTable Symbols;
  CallGraph Graph{Symbols};
  Slicer Slices{Graph};
  Schedule Pending{Graph, Judged};
  /// Empty for one file alone, which looks around itself when it needs to.
  std::optional<binding::Catalogue> Kernels;
  Digest KernelsHash;

private:
  std::vector<LinkUnit> describeUnits(Configurations &Configs);
};

/// One call of analyze().
struct Task {
  LinkedFiles &Files;
  Slice Loaded;
  std::vector<std::string> Entries;

  const CompileCommand &command() const {
    return Files.Units[Loaded.Parts.front().first].Source->Command;
  }
};

class Analyser {
public:
  Analyser(const ParsedProject &Project, const LintSettings &Settings,
           JobRunner &Runner, ScratchFile &KernelLog, Results &Run)
      : Project(Project), Settings(Settings), Runner(Runner),
        KernelLog(KernelLog), Run(Run) {}

  void addTasks(LinkedFiles &Files, bool IsFirstWave);
  /// Returns whether there were any.
  bool runTasks();

private:
  Job jobOf(const Task &Work) const;
  Expected<std::string> compute(const Task &Work,
                                const FileSystemPtr &Disk) const;
  void take(const Task &Work, Report Part);
  void noteAmbiguities(const Task &Work);

  const ParsedProject &Project;
  const LintSettings &Settings;
  JobRunner &Runner;
  ScratchFile &KernelLog;
  Results &Run;
  std::vector<Task> Tasks;
  StringSet<> Noted;
};

} // namespace

std::vector<LinkUnit> LinkedFiles::describeUnits(Configurations &Configs) {
  std::vector<LinkUnit> Described;
  for (const ParsedUnit &Parsed : Units) {
    const CompileCommand &Command = Parsed.Source->Command;
    if (Parsed.Source->Evaluated)
      Judged.push_back(Described.size());
    Settings.push_back(&Configs.of(Parsed.Source->Settings));
    Described.push_back({&Parsed.Outline, Command.File, Command.Output,
                         xxh3_64bits(ir::toBytes(Command.Flags)),
                         &Settings.back()->Described,
                         &Settings.back()->Fallbacks});
  }
  return Described;
}

LinkedFiles::LinkedFiles(ArrayRef<ParsedUnit> Units, Configurations &Configs)
    : Units(Units), Symbols(describeUnits(Configs)) {
  if (Units.size() < 2)
    return;
  Kernels.emplace();
  std::vector<StringRef> Sources;
  std::set<StringRef> Seen;
  ir::RecordWriter Described;
  for (const ParsedUnit &Parsed : Units) {
    Sources.push_back(Parsed.Source->Command.File);
    for (const KernelText &One : Parsed.Outline.KernelTexts)
      if (Seen.insert(One.Text).second) {
        Kernels->Texts.push_back(One);
        Described(One.Text, One.File, One.Offset, One.Line, One.Column);
      }
  }
  Kernels->addProject(Sources, Units.front().Source->Command.Directory,
                      *openDisk());
  Described(Kernels->Files);
  KernelsHash = Digest(Described.Out.bytes());
}

void Analyser::noteAmbiguities(const Task &Work) {
  for (const Ambiguity &Name : Work.Loaded.Ambiguities) {
    if (!Noted.insert(Name.Name).second)
      continue;
    const auto FileOf = [&](size_t Candidate) {
      return displayPath(
          Work.Files
              .Units[Work.Files.Symbols.unitOf(Name.Candidates[Candidate])]
              .Source->Command.File);
    };
    printNote(displayPath(Work.command().File) + ": '" + Name.Name +
              "' is ambiguous, and is not followed: " +
              counted(Name.Candidates.size(), "file") + " define it, such as " +
              FileOf(0) + " and " + FileOf(1));
  }
}

void Analyser::addTasks(LinkedFiles &Files, bool IsFirstWave) {
  Schedule::Wave Next = Files.Pending.next();
  // These stages are shown once for each file, whatever it does.
  const bool DumpsFiles =
      Settings.Dump == Stage::IR || Settings.Dump == Stage::Effects;
  if (DumpsFiles) {
    Next.clear();
    for (const UnitId Unit :
         IsFirstWave ? ArrayRef(Files.Judged) : ArrayRef<UnitId>())
      Next.insert({Unit, {}});
  }
  for (const auto &[Unit, Entries] : Next) {
    const unsigned Budget = Files.Settings[Unit]->Wanted.Config.Budget;
    Task &Added =
        Tasks.emplace_back(Task{Files, Files.Slices.slice(Unit, Budget)});
    for (const DefinitionId Id : Entries)
      Added.Entries.push_back(Files.Symbols[Id].Key.str());
    noteAmbiguities(Added);
  }
}

Expected<std::string> Analyser::compute(const Task &Work,
                                        const FileSystemPtr &Disk) const {
  Request Job{.LeftOut = Work.Loaded.LeftOut,
              .Kernels = Work.Files.Kernels ? &*Work.Files.Kernels : nullptr,
              .Entries = Work.Entries,
              .WantWitnesses = Settings.WantWitnesses,
              .WantWrappers = Settings.WantWrappers,
              .Dump = Settings.Dump};
  std::vector<std::unique_ptr<ir::Module>> Modules;
  for (const auto &[Unit, Definitions] : Work.Loaded.Parts) {
    auto Bytes = Project.Modules.read(Work.Files.Units[Unit].IR);
    if (!Bytes)
      return Bytes.takeError();
    const DefinitionId First = *Work.Files.Symbols.definitionsIn(Unit).begin();
    const auto IsWanted = [&](size_t Position) {
      return binary_search(Definitions, First + Position);
    };
    if (Error E = ir::deserialize((*Bytes)->getBuffer(), IsWanted)
                      .moveInto(Modules.emplace_back()))
      return E;
    Job.Sources.push_back(
        {Modules.back().get(), &Work.Files.Settings[Unit]->Wanted});
  }
  KernelStore Kernels(KernelLog, Runner.cache(), *Disk);
  Report Result = analyze(Job, Kernels, *Disk);
  Result.FilesRead = Disk->filesRead();
  return encodeReport(Result);
}

Job Analyser::jobOf(const Task &Work) const {
  ir::RecordWriter Key;
  Key("analyse", Settings.WantWitnesses, Settings.WantWrappers, Settings.Dump,
      Work.Entries, serialize(Work.Loaded.LeftOut),
      Work.Files.KernelsHash.bytes());
  for (const auto &[Unit, Definitions] : Work.Loaded.Parts) {
    Key(Work.Files.Units[Unit].Hash.bytes(),
        Work.Files.Settings[Unit]->Hash.bytes(), Definitions.size());
    for (const DefinitionId Id : Definitions)
      Key(Id - *Work.Files.Symbols.definitionsIn(Unit).begin());
  }
  return {.Key = Digest(Key.Out.bytes()).bytes().str(),
          .Directory = Work.command().Directory,
          .Cost = Work.Loaded.Size +
                  Work.Files.Units[Work.Loaded.Parts.front().first].IR.Size,
          .Compute = [this, &Work](const FileSystemPtr &Disk) {
            return compute(Work, Disk);
          }};
}

static Expected<Report> reportOf(const JobResult &Result) {
  if (Result.Status == JobResult::Crashed)
    return createStringError("the analysis crashed (" + Result.Text + ")");
  Expected<Report> Part = Result.Status == JobResult::Done
                              ? decodeReport(Result.Text)
                              : createStringError(Result.Text);
  if (!Part)
    return createStringError("the analysis failed (" +
                             toString(Part.takeError()) + ")");
  return Part;
}

void Analyser::take(const Task &Work, Report Part) {
  const auto Parts =
      ArrayRef(&Work.Loaded.Parts.front(), Work.Loaded.Parts.size());
  for (const CoveredFunction &Function : Part.Covered)
    if (Function.Source < Parts.size())
      if (const auto Id = Work.Files.Symbols.findIn(
              Parts[Function.Source].first, Function.Key);
          Id && !Work.Loaded.Incomplete.contains(*Id))
        Work.Files.Pending.cover(*Id);
  Run.merge(std::move(Part));
}

bool Analyser::runTasks() {
  std::vector<Job> Jobs;
  for (const Task &Work : Tasks)
    Jobs.push_back(jobOf(Work));
  // Of two findings at one place the first is kept, so they are merged in the
  // order of the tasks. The calls, which are the bulk, need not wait for that.
  std::map<size_t, Expected<Report>> Done;
  Runner.run(Jobs, "analysing", [&](size_t Index, const JobResult &Result) {
    if (auto &Part = Done.emplace(Index, reportOf(Result)).first->second)
      Run.Calls.takeFrom(*Part);
  });
  assert(Done.size() == Tasks.size() && "a job has no result");
  for (auto &[Index, Part] : Done)
    if (Part)
      take(Tasks[Index], std::move(*Part));
    else
      Run.Failures.push_back(
          {Tasks[Index].command().File, toString(Part.takeError())});
  Tasks.clear();
  return !Jobs.empty();
}

Error analyse(const ParsedProject &Project, const LintSettings &Settings,
              JobRunner &Runner, Results &Run) {
  Expected<ScratchFile> KernelLog = ScratchFile::create();
  if (!KernelLog)
    return KernelLog.takeError();
  Configurations Configs;
  std::deque<LinkedFiles> Programs;
  const ArrayRef<ParsedUnit> Linked =
      ArrayRef(Project.Units).take_while([](const ParsedUnit &Parsed) {
        return Parsed.Source->Linked;
      });
  if (!Linked.empty())
    Programs.emplace_back(Linked, Configs);
  for (const ParsedUnit &Parsed : drop_begin(Project.Units, Linked.size())) {
    assert(!Parsed.Source->Linked && "the linked units come first");
    Programs.emplace_back(Parsed, Configs);
  }

  Analyser Work(Project, Settings, Runner, *KernelLog, Run);
  for (bool IsFirstWave = true;; IsFirstWave = false) {
    for (LinkedFiles &Files : Programs)
      Work.addTasks(Files, IsFirstWave);
    if (!Work.runTasks())
      return Error::success();
  }
}

} // namespace ocltidy::driver
