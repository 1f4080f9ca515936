#include "checks/report/Coverage.h"
#include "checks/ir/Spelling.h"
#include "checks/rules/Violation.h"
#include "checks/rules/support/Blame.h"
#include "checks/symbolic/Feasibility.h"

using namespace ocltidy::rules;

namespace ocltidy::report {

static std::optional<CallKind> kindOf(Operation Does) {
  switch (Does) {
  case Operation::SetArg:
  case Operation::SetArgSvm:
    return CallKind::Argument;
  case Operation::Launch:
  case Operation::Invoke:
    return CallKind::Launch;
  case Operation::Read:
  case Operation::Write:
  case Operation::Copy:
  case Operation::Fill:
  case Operation::Map:
  case Operation::SvmMap:
  case Operation::SvmFill:
  case Operation::SvmCopy:
    return CallKind::Transfer;
  default:
    return std::nullopt;
  }
}

/// The call in progress that supplies the values of \p Call. Those below it
/// are wrappers.
static const Frame *supplierOf(const Event &Call, CallKind Kind) {
  static constexpr Role Supplied[][3] = {
      {Role::Index, Role::Size, Role::Host},
      {Role::Kernel, Role::GlobalSize, Role::None},
      {Role::Memory, Role::Size, Role::Host}};
  const Frame *Top = Call.Call->In;
  for (Role Is : Supplied[static_cast<size_t>(Kind)])
    if (const Frame *In = Call[Is] ? blame(Call[Is]).Reported->In : Top;
        Top->isWithin(In))
      Top = In;
  // A template that numbers its arguments itself stands for all who call it.
  bool Counts = Call[Role::Index] &&
                !ir::withoutCasts(*blame(Call[Role::Index]).Reported->At)
                     .is(ir::Op::Integer);
  while (Top->Caller &&
         (Top->Function->isLibrary() ||
          (Counts && Top->Function->Code->Instantiated &&
           Top != Call.Call->In && Top->Function->Code->ParamCount > 1)))
    Top = Top->Caller;
  return Top;
}

static std::string whyKernelIsUnknown(const Event &Call) {
  if (!Call.Kernel)
    return "the kernel's creation was not found; analyse the whole database "
           "with -p, or describe the function that makes it in opencl.Wrappers";
  if (Call.Kernel->Function)
    return "";
  return (Call.Kernel->Name.empty() ? "the kernel"
                                    : "kernel '" + Call.Kernel->Name + "'") +
         " is unbound: " + Call.Kernel->WhyUnbound;
}

static std::string whyArgumentIsUnknown(const Event &Call) {
  if (std::string Why = whyKernelIsUnknown(Call); !Why.empty())
    return Why;
  std::optional<int64_t> Index = Call[Role::Index].constant();
  if (!Index)
    return "its index is computed; write it as a constant or a plain counter";
  if (!Call.parameter())
    return *Index < static_cast<int64_t>(Call.Kernel->params().size())
               ? "a macro of unknown value could change the parameter's type; "
                 "opencl.ProgramFiles can give the build options"
               : "";
  bool NeedsSize = Call.Does == Operation::SetArg &&
                   Call.parameter()->Ty->Space != ir::AddressSpace::Local;
  Quantity Size = Call[Role::Size].quantity();
  if (NeedsSize &&
      (!Size || (!Size.constant() && !Size.has(symbolic::HasChoice))))
    return "its size is computed; write it with sizeof";
  return "";
}

static std::string whySizesAreUnknown(const Event &Call) {
  auto HasSize = [](const Event *Made) {
    return Made &&
           ((*Made)[Role::Size].quantity() || (*Made)[Role::Width].quantity());
  };
  auto HasRoom = [](const HostData &Host) {
    return Host.Bytes || Host.VariableBytes;
  };
  if (HasSize(Call[Role::Memory].Made) || HasSize(Call[Role::Memory2].Made) ||
      HasRoom(Call.Host) || HasRoom(Call.Host2))
    return "";
  return "the size of neither its buffer nor its host memory is known; analyse "
         "their creation too, or describe the function that makes them in "
         "opencl.Wrappers";
}

void Coverage::add(const Event &Call, CallKind Kind) {
  const Frame *Top = supplierOf(Call, Kind);
  const ir::Node *Made = Call.Call->At, *Written = Made;
  Reached.insert(Made);
  bool IsBelow = true;
  for (const Frame *In = Call.Call->In; In->Caller; In = In->Caller) {
    Reached.insert(In->Call);
    if ((IsBelow &= In != Top)) {
      Written = In->Call;
      Wrappers.try_emplace(In->Function, Kind);
    }
  }
  bool SetsSeveral =
      Written != Made || Made->Target->Name.ends_with("operator()");
  auto Part = static_cast<unsigned>(
      SetsSeveral ? Call[Role::Index].constant().value_or(-1) + 1 : 0);
  std::string Why = Kind == CallKind::Argument ? whyArgumentIsUnknown(Call)
                    : Kind == CallKind::Launch ? whyKernelIsUnknown(Call)
                                               : whySizesAreUnknown(Call);
  if (Why.empty() && !symbolic::restsOnFreeGuesses(Call.Reached))
    Why = "its handles depend on a condition that was not followed; make the "
          "call where they are chosen";

  auto [Slot, New] = Calls.insert({{Written, Made, Part}, {}});
  if (New)
    Slot->second = {Kind, positionOf(Written->Loc), positionOf(Made->Loc), Part,
                    Why};
  else if (Why.empty())
    Slot->second.WhyUnchecked.clear();
}

void Coverage::add(const Trace &Seen) {
  for (const Event *Call : Seen.Events)
    if (std::optional<CallKind> Kind = kindOf(Call->Does))
      add(*Call, *Kind);
}

std::vector<CheckedCall>
Coverage::take(const program::Program &Code,
               llvm::ArrayRef<const program::FunctionInfo *> Judged) {
  std::vector<CheckedCall> All;
  for (auto &[Key, Call] : Calls)
    All.push_back(std::move(Call));
  for (const program::FunctionInfo *Function : Judged) {
    if (Function->isLibrary() || Wrappers.contains(Function))
      continue;
    ir::walk(*Function->Code->Body, [&](const ir::Node &Part) {
      if (!Part.isCall() || Reached.contains(&Part))
        return;
      auto [Api, Body] = Code.target(*Part.Target);
      auto Wrapper = Wrappers.find(Body);
      std::optional<CallKind> Kind = Api ? kindOf(Api->Does)
                                     : Wrapper != Wrappers.end()
                                         ? std::optional(Wrapper->second)
                                         : std::nullopt;
      if (Kind)
        All.push_back({*Kind, positionOf(Part.Loc), positionOf(Part.Loc), 0,
                       "it is dead code, an error path, or was left out; "
                       "opencl.Budget raises the limits",
                       /*IsUnreached=*/true});
    });
  }
  llvm::erase_if(All,
                 [](const CheckedCall &Call) { return Call.At.File.empty(); });
  return All;
}

} // namespace ocltidy::report
