// opencl-unchecked-error: a status that nothing reads.

#include "checks/ir/Spelling.h"
#include "checks/rules/Rule.h"

using ocltidy::status::LostStatus;

namespace ocltidy::rules {

static std::string calleeOf(const LostStatus &Loss) {
  llvm::StringRef Name = Loss.Call->Target->Name;
  if (Name.ends_with("operator()") && !Loss.Call->Operands.empty())
    return ir::spell((*Loss.Call)[0]);
  if (Name.consume_back("::new") || Loss.Api->Binding ||
      Loss.Call != Loss.Origin)
    return Name.str();
  return (Loss.Api->Described ? Name : Loss.Api->Name).str();
}

namespace {

struct UnreadStatus {
  const LostStatus &Loss;

  std::string message() const {
    std::string Status = say("the status of '{0}'", calleeOf(Loss));
    switch (Loss.Kind) {
    case LostStatus::Overwritten:
      return say("{0} in '{1}' is overwritten before it is read", Status,
                 Loss.Variable);
    case LostStatus::NeverRead:
      return say("{0} in '{1}' is never read", Status, Loss.Variable);
    default:
      break;
    }
    if (Loss.Later)
      return say("{0} is not taken, and the test of '{1}' sees an older one, "
                 "which is stale",
                 Status, Loss.Variable);
    return Status + (Loss.Kind == LostStatus::Discarded
                         ? " is discarded"
                         : " is not taken, and its result is not tested");
  }
  Mistake mistake() const { return &Loss; }
  Severity severity() const {
    return Loss.Later ? Severity::Medium : Severity::Low;
  }
};

} // namespace

void checkUncheckedError(Context &Check) {
  for (const LostStatus &Loss : Check.Losses) {
    if (Loss.Kind == LostStatus::Discarded && !Loss.Later &&
        !Check.Config.ReportDiscards)
      continue;
    Violation &Found = Check.report(Loss.Call->Loc, UnreadStatus{Loss});
    if (Loss.Later)
      Found.note(
          Loss.Later->Loc,
          say("'{0}' is {1} here", Loss.Variable,
              Loss.Kind == LostStatus::Overwritten ? "overwritten" : "tested"));
    if (Loss.Origin != Loss.Call)
      Found.note(Loss.Origin->Loc, say("it passes on the status of '{0}'",
                                       ir::displayName(Loss.Api->Name)));
  }
}

} // namespace ocltidy::rules
