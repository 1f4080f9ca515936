// opencl-invalid-argument: a call is given what the specification refuses.

#include "checks/rules/arguments/Parts.h"

namespace ocltidy::rules {
namespace {

struct StoreToReadMapping {
  const Hazard &Danger;

  std::string message() const {
    return say("{0} is written, but it is mapped with CL_MAP_READ alone",
               nameOf(*Danger.Subject));
  }
  static Severity severity() { return Severity::Medium; }
  Mistake mistake() const { return &Danger; }
};

} // namespace

const Operand &operandNamed(const Event &Call, llvm::StringRef Name) {
  static const Operand Absent{};
  const api::Function &C = *api::findFunction(Call.Api->Name);
  const auto *Param = llvm::find_if(
      C.Params, [&](const api::Parameter &One) { return One.Name == Name; });
  if (Param != C.Params.end())
    return Param->Is == Role::None ? Call.other(Name) : Call[Param->Is];
  if (Call.Does != Operation::CreateImage)
    return Absent;
  return Name.starts_with("image_") && api::roleNamed(Name) != Role::None
             ? Call[api::roleNamed(Name)]
             : Call.other(Name);
}

void checkInvalidArgument(Context &Check) {
  for (const Event &Call : Check.calls()) {
    // A described wrapper may give its arguments a meaning of its own.
    if (Call.Api->Described || Call.Api->onlyRecords() ||
        !api::findFunction(Call.Api->Name))
      continue;
    checkRequirements(Check, Call);
    checkConstants(Check, Call);
    checkMemoryObjects(Check, Call);
    checkKernelDemands(Check, Call);
  }
  llvm::SmallPtrSet<const Event *, 4> Written;
  for (const Hazard &Danger : Check.Seen.Hazards)
    if (Danger.Kind == Hazard::WrittenThroughReadMap &&
        Written.insert(Danger.About).second)
      Check.report(inUsersCode(*Danger.At).At->Loc, StoreToReadMapping{Danger})
          .note(*Danger.About->Call, "it is mapped here")
          .explainedBy(Danger.About)
          .Effect = {.Here = Scenario(Danger.Reached)};
}

} // namespace ocltidy::rules
