#include "checks/status/Statuses.h"
#include "checks/ir/Spelling.h"
#include "checks/status/StatusFlow.h"
#include "llvm/Support/SaveAndRestore.h"

using ocltidy::api::Role;
using ocltidy::program::FunctionInfo;

namespace ocltidy::status {

/// Bounds the stack: each helper is summarised inside its caller's walk.
static constexpr unsigned MaxHelperDepth = 64;

StatusFinder::StatusFinder(summary::Summaries &Effects,
                           llvm::ArrayRef<std::string> IgnoredGlobs)
    : Effects(Effects), Code(Effects.Code), Handles(Code) {
  for (const std::string &Glob : IgnoredGlobs)
    Ignored.push_back(llvm::cantFail(llvm::GlobPattern::create(Glob)));
}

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

bool StatusFinder::isIgnored(llvm::StringRef Name) const {
  return llvm::any_of(Ignored, [&](const llvm::GlobPattern &Glob) {
    return Glob.match(Name) || Glob.match(ir::unqualified(Name));
  });
}

StatusSource StatusFinder::sourceOf(const ir::Node &Call,
                                    const FunctionInfo &In) {
  auto [Api, Body] = Code.target(*Call.Target);
  if ((!Api && !(Body && Body->usesOpenCL())) || isIgnored(Call.Target->Name))
    return {};
  if (!Api)
    return summarise(*Body).PassesOn;
  std::optional<unsigned> Through = Api->position(Role::Status);
  // getInfo<Name>() is written for its value, and has no room for a test.
  bool YieldsValue =
      Api->Binding && Through && Api->Does == api::Operation::Query;
  bool HasResult = Api->ReturnsStatus && Call.Ty->is(ir::TypeKind::Integer);
  if ((Api->Binding && In.Home->BindingsThrow) || isIgnored(Api->Name) ||
      YieldsValue || (!Through && !HasResult))
    return {};
  return {&Call, Api, Through};
}

} // namespace ocltidy::status
