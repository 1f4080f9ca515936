#include "checks/report/Analyze.h"
#include "checks/explore/Wrappers.h"
#include "checks/ir/Spelling.h"
#include "checks/report/Dump.h"
#include "checks/report/Fixes.h"

using ocltidy::program::FunctionInfo;
using ocltidy::rules::positionOf;

namespace ocltidy {

llvm::ArrayRef<CheckInfo> allChecks() {
  static constexpr CheckInfo Checks[] = {
#define CHECK(Function, Name, Summary) {Name, Summary, false},
#define SIZE_CHECK(Function, Name, Summary) {Name, Summary, true},
#include "checks/rules/Checks.def"
  };
  return Checks;
}

static void addCalls(const program::Program &Code, const FunctionInfo &Function,
                     std::vector<CallSite> &Calls) {
  ir::walk(*Function.Code->Body, [&](const ir::Node &Part) {
    auto [Api, Body] =
        Part.isCall() ? Code.target(*Part.Target) : program::Target();
    bool Counts =
        Api    ? Api->Does != api::Operation::Adopt
        : Body ? Body->usesOpenCL() &&
                     (Body->isLibrary() ||
                      (Body->Home != Function.Home && !Body->Code->Inline))
               : Part.isCall() && Code.elsewhere(Part.Target->Key).UsesOpenCL;
    if (Counts && Part.Loc.In)
      Calls.push_back({positionOf(Part.Loc), Part.Target->Name.str()});
  });
}

Report analyze(const Request &Job, ir::KernelCompiler &Kernels,
               llvm::vfs::FileSystem &Files) {
  assert(!Job.Sources.empty() && "there is nothing to analyse");
  const binding::Settings Settings = report::mergeSettings(Job.Sources);
  binding::KernelBinder Binder(Settings, Kernels, Files, Job.Kernels);
  report::Judgement Judged(Job, Binder);
  auto Fixes = report::chooseFixes(Job, Judged, Binder);

  Report Result{.Dump = report::dump(Job, Judged)};
  for (const report::Candidate &One : Judged.Candidates)
    if (One.IsReported && !One.Found.At.File.empty())
      Result.Findings.emplace_back(One.Found).Fix = Fixes.lookup(&One);
  llvm::sort(Result.Findings, [](const Finding &A, const Finding &B) {
    return std::tie(A.At, A.Check) < std::tie(B.At, B.Check);
  });
  for (const auto &[Root, Done] : Judged.Outcomes) {
    llvm::append_range(Result.Kernels, Done.Kernels);
    llvm::append_range(Result.Unfinished, Done.Unfinished);
  }
  Result.Checked =
      Judged.Checked.take(Judged.Code, Judged.Covered.getArrayRef());
  for (const std::string &Where : Binder.EntriesWithCalls)
    Result.UsedEntries.push_back(
        {Where, Binder.EntriesWithFiles.contains(Where)});
  llvm::DenseMap<const ir::Module *, unsigned> Indices;
  for (const Source &One : Job.Sources)
    Indices.try_emplace(One.Code, Indices.size());
  for (const FunctionInfo *Function : Judged.Covered) {
    Result.Covered.push_back(
        {Indices[Function->Home], Function->Code->Key.str()});
    if (Function->isLibrary())
      continue;
    addCalls(Judged.Code, *Function, Result.Calls);
    if (Job.WantWrappers) {
      const auto Inferred = explore::inferWrapper(Judged.Shared, *Function);
      Result.InferredWrappers.push_back(
          {Function->Code->Name.str(), Inferred ? Inferred->str() : ""});
    }
  }
  return Result;
}

} // namespace ocltidy
