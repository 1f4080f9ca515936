#include "checks/status/Statuses.h"
#include "checks/status/StatusFlow.h"
#include "llvm/Support/SaveAndRestore.h"

using ocltidy::api::Role;
using ocltidy::program::FunctionInfo;

namespace ocltidy::status {

/// Bounds the stack: each helper is summarised inside its caller's walk.
static constexpr unsigned MaxHelperDepth = 64;

const StatusSummary &StatusFinder::summarise(const FunctionInfo &Function) {
  static const StatusSummary Nothing;
  if (auto Known = Summaries.find(&Function); Known != Summaries.end())
    return Known->second;
  if (Depth >= MaxHelperDepth)
    return Nothing;
  llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  // A recursive call finds this empty summary.
  StatusSummary &Slot = Summaries[&Function];
  return Slot = followStatuses(*this, Function);
}

StatusSource StatusFinder::sourceOf(const ir::Node &Call,
                                    const FunctionInfo &In) {
  auto [Api, Body] = Code.target(*Call.Target);
  if ((!Api && !(Body && Body->usesOpenCL())) || IsIgnored(Call.Target->Name))
    return {};
  if (!Api)
    return summarise(*Body).PassesOn;
  std::optional<unsigned> Through = Api->position(Role::Status);
  // getInfo<Name>() is written for its value, and has no room for a test.
  bool YieldsValue =
      Api->Binding && Through && Api->Does == api::Operation::Query;
  bool HasResult = Api->ReturnsStatus && Call.Ty->is(ir::TypeKind::Integer);
  if ((Api->Binding && In.Home->BindingsThrow) || IsIgnored(Api->Name) ||
      YieldsValue || (!Through && !HasResult))
    return {};
  return {&Call, Api, Through};
}

std::vector<LostStatus>
findLostStatuses(summary::Summaries &Known,
                 llvm::ArrayRef<const ir::Module *> Judged,
                 llvm::function_ref<bool(llvm::StringRef)> IsIgnored) {
  StatusFinder Whole(Known, IsIgnored);
  llvm::DenseSet<const ir::Module *> IsJudged(Judged.begin(), Judged.end());
  std::vector<LostStatus> Losses;
  for (const FunctionInfo &Function : Known.Code.functions())
    if (Function.usesOpenCL() && IsJudged.contains(Function.Home))
      llvm::append_range(Losses, Whole.summarise(Function).Losses);
  return Losses;
}

} // namespace ocltidy::status
