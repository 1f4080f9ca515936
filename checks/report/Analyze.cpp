#include "checks/report/Analyze.h"
#include "checks/explore/Explorer.h"
#include "checks/ir/Spelling.h"
#include "checks/rules/Rule.h"
#include "checks/witness/Witness.h"
#include "llvm/Support/GlobPattern.h"
#include <set>

using llvm::StringRef;
using namespace ocltidy::rules;

namespace ocltidy {
namespace {

struct Rule {
  StringRef Name;
  void (*Run)(Context &);
  bool IsSizeCheck;
};

constexpr Rule Rules[] = {
#define SIZE_CHECK(Function, Name, Summary) {Name, Function, true},
#define CHECK(Function, Name, Summary) {Name, Function, false},
#include "checks/rules/Checks.def"
};

/// Keeps one finding for each mistake.
class Precedence {
public:
  /// Violations must come in the order of Rules.
  bool admits(const Rule &By, const Violation &Made) {
    bool Explained = llvm::any_of(Made.Causes, [&](const Event *Cause) {
      return Faulty.contains(stackOf(*Cause));
    });
    if (By.IsSizeCheck && Made.About && !Explained)
      Faulty.insert(stackOf(*Made.About));
    return !Explained &&
           Places.emplace(Made.At, By.IsSizeCheck ? "" : By.Name).second;
  }

private:
  /// The same for every pass and variant of one call.
  static std::vector<const ir::Node *> stackOf(const Event &Call) {
    std::vector<const ir::Node *> Stack{Call.Call->At};
    // The calls that one functor call makes differ in their arguments.
    if (Call.Does == Operation::SetArg && Call[Role::Host])
      Stack.push_back(Call[Role::Host].At->At);
    for (const Frame *In = Call.Call->In; In; In = In->Caller)
      Stack.push_back(In->Call);
    return Stack;
  }

  std::set<std::vector<const ir::Node *>> Faulty;
  std::set<std::pair<Position, StringRef>> Places;
};

/// The files whose findings are wanted.
class Scope {
public:
  explicit Scope(const Request &Job)
      : All(Job.Judged.size() == Job.Modules.size()) {
    for (const ir::Module *Module : Job.Judged) {
      Files.insert(Module->MainFile->Path);
      for (const ir::Function *Function : Module->Functions)
        if (Function->Loc.In)
          Files.insert(Function->Loc.In->Path);
    }
  }
  bool contains(const Position &At) const {
    return !At.File.empty() && (All || Files.contains(At.File));
  }

private:
  bool All;
  llvm::StringSet<> Files;
};

} // namespace

llvm::ArrayRef<CheckInfo> allChecks() {
  static constexpr CheckInfo Checks[] = {
#define CHECK(Function, Name, Summary) {Name, Summary},
#define SIZE_CHECK CHECK
#include "checks/rules/Checks.def"
  };
  return Checks;
}

static unsigned countCalls(const program::Program &Code, const Request &Job) {
  llvm::DenseSet<const ir::Module *> Judged(Job.Judged.begin(),
                                            Job.Judged.end());
  // The instances of a template share their call sites.
  std::set<std::tuple<StringRef, uint32_t, StringRef>> Sites;
  for (const program::FunctionInfo &Function : Code.functions())
    if (Function.usesOpenCL() && Judged.contains(Function.Home))
      ir::walk(*Function.Code->Body, [&](const ir::Node &Part) {
        auto [Api, Body] =
            Part.isCall() ? Code.target(*Part.Target) : program::Target();
        bool Counts =
            Api ? Api->Does != Operation::Adopt
                : Body && Body->usesOpenCL() && Body->Home != Function.Home;
        if (Counts && Part.Loc.In)
          Sites.emplace(Part.Loc.In->Path, Part.Loc.Offset, Part.Target->Name);
      });
  return Sites.size();
}

static std::vector<KernelBinding> listKernels(llvm::ArrayRef<Trace> Traces,
                                              const Scope &Wanted) {
  std::set<std::tuple<Position, std::string, std::string>> Seen;
  for (const Trace &One : Traces)
    for (const Event *Call : One.Events)
      if (Call->Kernel && !(*Call)[Role::Kernel]) {
        Position At =
            positionOf(blameCall(*Call, Role::Name).Reported->At->Loc);
        if (Wanted.contains(At))
          Seen.emplace(At, Call->Kernel->Name, Call->Kernel->WhyUnbound);
      }
  std::vector<KernelBinding> Kernels;
  // One call may get its program from source or from a cached binary. The
  // variant that is bound sorts first, and speaks for the call.
  for (const auto &[At, Name, Why] : Seen)
    if (Kernels.empty() || Kernels.back().At != At ||
        Kernels.back().Name != Name)
      Kernels.push_back({Name, At, Why});
  return Kernels;
}

static std::vector<status::LostStatus> findLosses(const program::Program &Code,
                                                  const Request &Job) {
  std::vector<llvm::GlobPattern> Ignored;
  for (const std::string &Glob : Job.Config.IgnoredFunctions)
    Ignored.push_back(llvm::cantFail(llvm::GlobPattern::create(Glob)));
  return status::findLostStatuses(Code, Job.Judged, [&](StringRef Name) {
    return llvm::any_of(Ignored, [&](const llvm::GlobPattern &Glob) {
      return Glob.match(Name) || Glob.match(ir::unqualified(Name));
    });
  });
}

Report analyze(const Request &Job, ir::KernelCompiler &Kernels,
               llvm::vfs::FileSystem &Files) {
  program::Program Code(Job.Modules, Job.Config.Analysis.Wrappers);
  binding::KernelBinder Binder(Job.Config.Analysis, Kernels, Files);
  models::Knowledge Known(Code, Binder, Job.WantWitnesses);
  explore::Exploration Explored = explore::explore(Known, Job.Judged);
  std::vector<status::LostStatus> Losses = findLosses(Code, Job);

  const Trace NoCalls;
  std::deque<Context> Contexts;
  Contexts.emplace_back(Job.Config, NoCalls, Losses);
  for (const Trace &Seen : Explored.Traces)
    Contexts.emplace_back(Job.Config, Seen,
                          llvm::ArrayRef<status::LostStatus>());

  Scope Wanted(Job);
  Precedence Order;
  Report Result{.Calls = countCalls(Code, Job),
                .Kernels = listKernels(Explored.Traces, Wanted)};
  for (const Rule &Check : Rules) {
    if (!llvm::is_contained(Job.Checks, Check.Name))
      continue;
    for (Context &One : Contexts) {
      Check.Run(One);
      for (Violation &Made : std::exchange(One.Violations, {})) {
        if (!Order.admits(Check, Made) || !Wanted.contains(Made.At))
          continue;
        Result.Findings.push_back(
            {Check.Name.str(), Made.At, Made.Message, Made.Notes, Made.Fix,
             Job.WantWitnesses
                 ? witness::buildWitness(Made, One.Seen, Explored.Traces)
                 : ""});
      }
    }
  }
  llvm::sort(Result.Findings, [](const Finding &A, const Finding &B) {
    return std::tie(A.At, A.Check) < std::tie(B.At, B.Check);
  });
  for (const program::FunctionInfo *Root : Explored.Unfinished)
    Result.Unfinished.push_back(
        {Root->Code->Name.str(), positionOf(Root->Code->Loc)});
  if (Job.WantWrappers)
    for (const api::Wrapper &Inferred : explore::inferWrappers(Known))
      Result.InferredWrappers.push_back(Inferred.str());
  return Result;
}

} // namespace ocltidy
