#include "checks/report/Analyze.h"
#include "checks/ir/Spelling.h"
#include "checks/report/Dump.h"
#include "checks/report/Fixes.h"
#include "checks/witness/Witness.h"
#include <set>

using llvm::StringRef;
using namespace ocltidy::rules;

namespace ocltidy {
namespace {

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

Report analyze(const Request &Job, ir::KernelCompiler &Kernels,
               llvm::vfs::FileSystem &Files) {
  binding::KernelBinder Binder(Job.Config.Analysis, Kernels, Files);
  report::Judgement Judged(Job, Binder);
  const explore::Exploration &Explored = Judged.Explored;
  auto Fixes = report::chooseFixes(Job, Judged, Binder);

  Scope Wanted(Job);
  Report Result{.Calls = countCalls(Judged.Code, Job),
                .Kernels = listKernels(Explored.Traces, Wanted),
                .Dump = report::dump(Job, Judged)};
  for (const report::Candidate &One : Judged.Candidates)
    if (const Violation &Found = One.Found;
        One.IsReported && Wanted.contains(Found.At))
      Result.Findings.push_back(
          {One.Check.str(), Found.At, Found.Message, Found.Notes,
           Fixes.lookup(&One),
           Job.WantWitnesses
               ? witness::buildWitness(Found, *One.Seen, Explored.Traces)
               : ""});
  llvm::sort(Result.Findings, [](const Finding &A, const Finding &B) {
    return std::tie(A.At, A.Check) < std::tie(B.At, B.Check);
  });
  for (const program::FunctionInfo *Root : Explored.Unfinished)
    Result.Unfinished.push_back(
        {ir::displayName(Root->Code->Name), positionOf(Root->Code->Loc)});
  if (Job.WantWrappers)
    for (const api::Wrapper &Inferred : explore::inferWrappers(Judged.Known))
      Result.InferredWrappers.push_back(Inferred.str());
  return Result;
}

} // namespace ocltidy
