// opencl-device-limit: a launch needs more than the device in opencl.Device
// has.

#include "checks/rules/Rule.h"
#include "checks/rules/support/Refusal.h"

namespace ocltidy::rules {

/// A way to \p Launch on which \p Need is a number above \p Limit, and on which
/// nothing was found to be above it: that may have been the device's answer.
static std::optional<Scenario> findPastLimit(const Event &Launch, Quantity Need,
                                             int64_t Limit) {
  if (!Need || Limit == 0)
    return std::nullopt;
  return findScenario(
      Scenario(Launch.Reached), Need, [&](const Scenario &Here) {
        return Here(Need).constant() > Limit &&
               llvm::none_of(Here.path().facts(), [&](const symbolic::Fact *F) {
                 return F->Subject && !F->Excludes && F->Bounds.Min > Limit;
               });
      });
}

static void checkWorkGroup(Context &Check, const Event &Launch) {
  const Extent &Local = Launch.extent(Role::LocalSize);
  int64_t Dimensions = Launch[Role::WorkDim].constant().value_or(0);
  if (!Local.isGiven() || Dimensions < 1 || Dimensions > 3 ||
      expectsError(Launch, api::InvalidWorkGroupSize))
    return;
  Quantity Items = Launch.Reached.algebra().number(1);
  for (const Operand &Side : llvm::ArrayRef(Local.Items).take_front(Dimensions))
    Items = Items && Side.quantity() ? Items * Side.quantity() : Quantity();
  int64_t Limit = Check.Config.Device.WorkGroupSize;
  if (std::optional<Scenario> Here = findPastLimit(Launch, Items, Limit))
    Check
        .report(Launch, blame(Local.Items[0]),
                Refusal{say("the work-group has {0} work-items, but the device "
                            "allows {1}",
                            *(*Here)(Items).constant(), Limit),
                        CL_INVALID_WORK_GROUP_SIZE,
                        WrongNumber{.Call = &Launch,
                                    .Is = Role::LocalSize,
                                    .Right = Items.algebra().number(1),
                                    .IsRefused = true}})
        .explainedBy(&Launch)
        .arisesIn(*Here);
}

static void checkLocalMemory(Context &Check, const Event &Launch) {
  const ir::Function &Code = *Launch.Kernel->Function->Code;
  Quantity Bytes = Launch.Reached.algebra().number(
      Launch.Kernel->HasOtherBodies ? 0
                                    : static_cast<int64_t>(Code.LocalBytes));
  llvm::SmallVector<const Event *> Sized;
  for (const Event *SetArg : Launch.Arguments)
    if (SetArg && isLocalArgument(*SetArg) &&
        (*SetArg)[Role::Size].quantity()) {
      Bytes = Bytes + (*SetArg)[Role::Size].quantity();
      Sized.push_back(SetArg);
    }
  int64_t Limit = Check.Config.Device.LocalMemory;
  std::optional<Scenario> Here = findPastLimit(Launch, Bytes, Limit);
  if (!Here)
    return;
  Violation &Found =
      Check
          .report(
              Launch, blameCall(Launch, Role::Kernel),
              Refusal{say("kernel '{0}' needs {1} of local memory, but the "
                          "device has {2}",
                          Launch.Kernel->Name,
                          bytes(*(*Here)(Bytes).constant()), Limit),
                      CL_OUT_OF_RESOURCES,
                      Unreplayable{"some drivers end the process when local "
                                   "memory runs out"}})
          .arisesIn(*Here);
  if (Code.LocalBytes)
    Found.note(*Launch.Kernel, Code.Loc,
               say("the kernel itself declares {0}", bytes(Code.LocalBytes)));
  for (const Event *SetArg : Sized)
    Found.explainedBy(SetArg).note(
        *SetArg->Call, say("'{0}' gets {1} here", SetArg->parameter()->Name,
                           bytes((*Here)((*SetArg)[Role::Size].quantity()))));
}

static void checkConstantBuffer(Context &Check, const Event &Launch,
                                const Event &SetArg) {
  const Event *Buffer = SetArg.passedBuffer();
  if (!Buffer || !SetArg.parameter() ||
      SetArg.parameter()->Ty->Space != ir::AddressSpace::Constant)
    return;
  Quantity Size = (*Buffer)[Role::Size].quantity();
  int64_t Limit = Check.Config.Device.ConstantBuffer;
  if (std::optional<Scenario> Here = findPastLimit(Launch, Size, Limit))
    Check
        .report(
            SetArg, blame(SetArg.Pointee),
            Refusal{say("{0} is constant memory and gets {1}, but the device "
                        "allows {2}",
                        parameterOf(SetArg), bytes((*Here)(Size)), Limit),
                    CL_OUT_OF_RESOURCES,
                    WrongNumber{.Call = Buffer,
                                .Is = Role::Size,
                                .Right = Size.algebra().number(Limit),
                                .IsRefused = true}})
        .note(*Buffer->Call, say("{0} gets its size here", nameOf(*Buffer)))
        .explainedBy(Buffer)
        .arisesAt(Launch, Here);
}

void checkDeviceLimit(Context &Check) {
  if (Check.Config.Device == DeviceLimits())
    return;
  for (const Event &Call : Check.calls()) {
    if (Call.Does != Operation::Launch)
      continue;
    checkWorkGroup(Check, Call);
    if (!Call.Kernel || !Call.Kernel->Function)
      continue;
    checkLocalMemory(Check, Call);
    for (const Event *SetArg : Call.Arguments)
      if (SetArg)
        checkConstantBuffer(Check, Call, *SetArg);
  }
}

} // namespace ocltidy::rules
