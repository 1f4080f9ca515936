// Holds a launch and its arguments against what the kernel's source declares.

#include "checks/rules/arguments/Parts.h"

using llvm::StringRef;

namespace ocltidy::rules {

static void checkRequiredGroup(Context &Check, const Event &Launch) {
  const ir::Function &Code = *Launch.Kernel->Function->Code;
  const Extent &Local = Launch.extent(Role::LocalSize);
  int64_t Dimensions = Launch[Role::WorkDim].constant().value_or(0);
  if (!Local.Whole.V.is(Value::Pointer) || Dimensions < 1 ||
      Launch.Kernel->HasOtherBodies)
    return;
  for (auto [Item, Required] : llvm::enumerate(Code.RequiredGroup)) {
    bool IsUsed = static_cast<int64_t>(Item) < Dimensions;
    int64_t Side = IsUsed ? Local.Items[Item].constant().value_or(Required) : 1;
    if (Side == Required)
      continue;
    refuse(Check, Launch, IsUsed ? Local.Items[Item] : Local.Whole,
           {say("the local size is {0} in dimension {1}, but kernel '{2}' "
                "requires {3}",
                Side, Item, Launch.Kernel->Name, Required),
            CL_INVALID_WORK_GROUP_SIZE, IgnoredGroupSize{}})
        .note(*Launch.Kernel, Code.Loc, "the kernel is declared here");
    return;
  }
}

static void checkArrays(Context &Check, const Event &Launch) {
  for (const binding::ArrayAccess &Use : Launch.Run->Arrays) {
    const ir::Type &Ty = *Use.Array->Ty;
    Quantity End = Use.Offset + static_cast<int64_t>(Use.Bytes);
    std::optional<Scenario> Here =
        Use.DependsOnData || Ty.Uncertain
            ? std::nullopt
            : symbolic::findExcess(
                  Use.Reached, End,
                  End.algebra().number(static_cast<int64_t>(Ty.Size)));
    if (!Here || !(*Here)(End).constant())
      continue;
    refuse(
        Check, Launch, Launch.extent(Role::LocalSize).Items[0],
        {say("the work-group takes kernel '{0}' to byte {1} of its array {2}, "
             "which has only {3}",
             Launch.Kernel->Name, *(*Here)(End).constant(), nameOf(*Use.Array),
             bytes(Ty.Size)),
         CL_SUCCESS,
         Unreplayable{
             "a replay cannot guard an array that the kernel declares"}})
        .note(*Launch.Kernel, Use.Loc,
              say("the kernel {0} it here", Use.Writes ? "writes" : "reads"))
        .arisesIn(*Here);
  }
}

static StringRef kernelTypeOf(api::ImageType Type) {
  switch (Type) {
  case api::ImageType::OneD:
    return "image1d_t";
  case api::ImageType::OneDArray:
    return "image1d_array_t";
  case api::ImageType::OneDBuffer:
    return "image1d_buffer_t";
  case api::ImageType::TwoD:
    return "image2d_t";
  case api::ImageType::TwoDArray:
    return "image2d_array_t";
  case api::ImageType::ThreeD:
    return "image3d_t";
  case api::ImageType::Unknown:
    break;
  }
  return {};
}

static void checkImage(Context &Check, const Event &SetArg,
                       const Event &Image) {
  const ir::Variable &Param = *SetArg.parameter();
  auto [Access, Kind] = Param.Ty->Class.split(' ');
  auto Report = [&](const std::string &Wants, const std::string &Has,
                    cl_int Error, const Mistake &What) {
    refuse(Check, SetArg, SetArg.Pointee,
           {say("{0} is '{1}', but {2} {3}", parameterOf(SetArg), Wants,
                nameOf(Image), Has),
            Error, What})
        .note(*SetArg.Kernel, Param.Loc,
              say("'{0}' is declared here", Param.Name))
        .note(*Image.Call, "the image is created here");
  };
  // Depth and multi-sample images have types of their own.
  StringRef Made = kernelTypeOf(Image.ImageType);
  if (!Made.empty() && Made != Kind && !Kind.contains("depth") &&
      !Kind.contains("msaa"))
    return Report(Kind.str(), say("is an '{0}'", Made), CL_INVALID_MEM_OBJECT,
                  MismatchedImage{});
  int64_t Flags = Image[Role::Flags].constant().value_or(0);
  for (auto [Flag, Allowed] : {std::pair(api::ReadOnly, "__read_only"),
                               {api::WriteOnly, "__write_only"}})
    if ((Flags & Flag) && Access != Allowed)
      Report(Access.ltrim('_').str(), say("has {0}", api::flagName(Flag)),
             CL_INVALID_ARG_VALUE,
             WrongNumber{.Call = &Image,
                         .Is = Role::Flags,
                         .Right = SetArg.Reached.algebra().number(
                             Flags & ~static_cast<int64_t>(Flag)),
                         .IsRefused = true});
}

static void checkArgument(Context &Check, const Event &SetArg) {
  const ir::Variable *Param = SetArg.parameter();
  if (!Param || restsOnGuess(SetArg.Reached))
    return;
  const ir::Type &Ty = *Param->Ty;
  const Operand &Held = SetArg.Pointee;
  bool IsUnset = Held.V.is(Value::Uninitialized);
  if (isLocalArgument(SetArg) && SetArg[Role::Size].V.isNull())
    refuse(Check, SetArg, SetArg[Role::Size],
           {say("{0} is local memory, but gets 0 bytes", parameterOf(SetArg)),
            CL_INVALID_ARG_SIZE,
            WrongNumber{.Call = &SetArg,
                        .Is = Role::Size,
                        .Right = SetArg.Reached.algebra().number(1024),
                        .IsRefused = true}});
  // A buffer may be null, for a kernel that does without it.
  else if ((IsUnset && Ty.isPointer()) ||
           (Ty.is(TypeKind::Handle) && (IsUnset || Held.V.isNull())))
    refuse(Check, SetArg, Held,
           {say("{0} gets '{1}', which is {2}", parameterOf(SetArg),
                SetArg.Host.Name, IsUnset ? "never set" : "null"),
            Ty.Handle == ir::HandleKind::Sampler ? CL_INVALID_SAMPLER
                                                 : CL_INVALID_MEM_OBJECT,
            Unreplayable{"a replay passes only objects that exist"}});
  else if (Held.Made && Held.Made->Does == Operation::CreateImage &&
           Ty.Class.contains("image"))
    checkImage(Check, SetArg, *Held.Made);
}

void checkKernelDemands(Context &Check, const Event &Call) {
  if (Call.Does == Operation::SetArg)
    checkArgument(Check, Call);
  if (Call.Does != Operation::Launch || !Call.Kernel || !Call.Kernel->Function)
    return;
  checkRequiredGroup(Check, Call);
  if (Call.Run && Call.extent(Role::LocalSize).Items[0])
    checkArrays(Check, Call);
}

} // namespace ocltidy::rules
