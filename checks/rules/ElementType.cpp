// opencl-element-type: the host and a kernel take the same bytes for different
// kinds of number.

#include "checks/binding/Computations.h"
#include "checks/rules/Rule.h"
#include "checks/rules/support/Touches.h"
#include "spec/ImageFormats.h"

namespace ocltidy::rules {
namespace {

struct OtherScalar {
  const Event &SetArg;
  const HostData &Host;
  bool Uploads;

  std::string message() const {
    return say(
        Uploads
            ? "'{0}' holds '{1}', but kernel '{2}' computes with it as '{3}'"
            : "'{0}' holds '{1}', but gets the '{3}' that kernel '{2}' "
              "computes",
        Host.Name, Host.Element->Name, SetArg.Kernel->Name,
        SetArg.parameter()->Ty->Element->Name);
  }
  Mistake mistake() const { return MismatchedElement{&SetArg, Uploads}; }
};

struct OtherChannelClass {
  const Event &Image;
  const Event &Launch;
  llvm::StringRef Function;
  spec::ChannelClass Wanted;

  std::string message() const {
    return say("{0} has channels of {1}, but kernel '{2}' uses '{3}' on it",
               nameOf(Image), spec::channelType(Image.ChannelType).Name,
               Launch.Kernel->Name, Function);
  }
  Mistake mistake() const {
    unsigned Bytes = spec::channelType(Image.ChannelType).Bytes;
    for (const spec::ChannelType &Type : llvm::reverse(spec::ChannelTypes))
      if (Type.Class == Wanted && Type.Bytes == Bytes && !Type.IsPacked)
        return MismatchedChannels{&Image, Type.Value};
    return Unreplayable{"no other format has pixels of that size"};
  }
};

/// One pointer parameter at one launch.
struct Passed {
  const Event &Launch, &SetArg;
  unsigned Index;

  const ir::Type &element() const { return *SetArg.parameter()->Ty->Element; }
};

} // namespace

/// How many calls are searched for the transfer that goes with a launch.
static constexpr size_t MaxDistance = 200;

static bool differs(const Passed &Argument, const HostData &Host) {
  if (!Host.Element || Host.Element->Uncertain)
    return false;
  const ir::Type &Ours = scalarOf(*Host.Element),
                 &Theirs = scalarOf(Argument.element());
  // Bytes may hold anything, and the host keeps halves in integers.
  if (!isScalar(Ours) || Ours.Size == 1 ||
      (Theirs.is(TypeKind::Real) && Theirs.Size == 2 && Ours.Size == 2))
    return false;
  if (Ours.Kind != Theirs.Kind || Ours.is(TypeKind::Real))
    return Ours.Kind != Theirs.Kind || Ours.Size != Theirs.Size;
  // Integers may be packed or split, unless each has a work-item of its own.
  return Host.Element->Size != Argument.element().Size &&
         Ours.Size != Theirs.Size &&
         Argument.Launch[Role::WorkDim].constant() == 1 &&
         Host.count().sameValue(
             Argument.Launch.extent(Role::GlobalSize).Items[0].quantity());
}

static void compare(Context &Check, const Passed &Argument,
                    const Event &Transfer, const HostData &Host, bool Uploads,
                    const Path &Reached) {
  if (!differs(Argument, Host) || (Uploads && Host.IsZeros))
    return;
  const KernelInfo &Kernel = *Argument.Launch.Kernel;
  binding::Computations Does = binding::findComputations(
      *Kernel.Program->Linked, *Kernel.Function, Argument.Index);
  const ir::Node *Use = Uploads ? Does.Consumes : Does.Produces;
  if (!Use || Does.Reinterprets)
    return;
  Violation &Found =
      Check
          .report(Transfer,
                  Transfer[Role::Host] ? blame(Transfer[Role::Host])
                                       : blameCall(Transfer, Role::Memory),
                  OtherScalar{Argument.SetArg, Host, Uploads})
          .note(*Argument.SetArg.Call,
                say("it is passed as {0} here", parameterOf(Argument.SetArg)))
          .note(Kernel, Use->Loc,
                Uploads ? "the kernel computes with it here"
                        : "the kernel stores its result here")
          .explainedBy(&Transfer)
          .explainedBy(&Argument.SetArg)
          .explainedBy(&Argument.Launch)
          .explainedBy(Argument.SetArg.Pointee.Made)
          .arisesAt(Argument.Launch, Scenario(Reached), Host.Element);
  // One wrong type shows in all of a kernel's buffers.
  Found.About = &Argument.Launch;
}

/// The host's view of a buffer's start in \p Call. Parts further on may have
/// other types.
static const HostData *wholeView(const Event &Call, const Object &Buffer) {
  const Event *Made = Call[Role::Memory].Made;
  bool IsPart = Made && !Call[Role::Size].quantity().sameValue(
                            (*Made)[Role::Size].quantity());
  const Value &Pointer = Call[Role::Host].V;
  if (Call.Api->Described || Call[Role::Memory].V.object() != &Buffer ||
      !Call[Role::Offset].V.isNull() ||
      (IsPart && Call.Host.VariableBytes && Call.Host.VariableBytes <= 16) ||
      (Pointer.Member && !Pointer.Member->Ty->is(TypeKind::Array)) ||
      Pointer.isInUnion())
    return nullptr;
  return Call.Does == Operation::Map ? &Call.Yielded : &Call.Host;
}

static void checkUpload(Context &Check, const Passed &Argument,
                        llvm::ArrayRef<const Event *> Before) {
  const Object &Buffer = *Argument.SetArg.Pointee.V.Target;
  const Event &Launch = Argument.Launch;
  for (const Event *Call : llvm::reverse(Before.take_back(MaxDistance))) {
    bool Creates = Call->Result == &Buffer;
    if (!Creates && !mayWrite(*Call, Buffer))
      continue;
    std::optional<Path> Both = Launch.Reached.ifAlso(Call->Reached);
    if (!Both)
      continue;
    const HostData *Host = Creates ? &Call->Host : wholeView(*Call, Buffer);
    if (Host && Both == Launch.Reached &&
        !Check.Seen.mayHideUse(&Buffer, *Call, Launch))
      compare(Check, Argument, *Call, *Host, /*Uploads=*/true, Launch.Reached);
    return;
  }
}

static void checkReadBack(Context &Check, const Passed &Argument,
                          llvm::ArrayRef<const Event *> After) {
  const Object &Buffer = *Argument.SetArg.Pointee.V.Target;
  for (const Event *Call : After.take_front(MaxDistance)) {
    if (mayWrite(*Call, Buffer))
      return;
    const HostData *Host =
        Call->Does == Operation::Read || Call->Does == Operation::Map
            ? wholeView(*Call, Buffer)
            : nullptr;
    if (!Host || Check.Seen.mayHideUse(&Buffer, Argument.Launch, *Call))
      continue;
    // The last pass of a loop stands for those before it.
    if (Argument.Launch.InGeneralPass)
      compare(Check, Argument, *Call, *Host, /*Uploads=*/false,
              Call->Reached.byWayOf(Argument.Launch.Reached));
    else if (std::optional<Path> Both =
                 Call->Reached.ifAlso(Argument.Launch.Reached))
      compare(Check, Argument, *Call, *Host, /*Uploads=*/false, *Both);
  }
}

static void checkImages(Context &Check, const Event &Launch) {
  using enum spec::ChannelClass;
  for (const binding::PixelAccess &Pixel : Launch.Run->Pixels) {
    const Event *SetArg = Launch.Arguments[Pixel.Param];
    const Event *Image = SetArg ? SetArg->Pointee.creation() : nullptr;
    spec::ChannelClass Has =
        Image ? spec::channelType(Image->ChannelType).Class : Unknown;
    spec::ChannelClass Wanted = Pixel.Function.ends_with("ui")  ? Unsigned
                                : Pixel.Function.ends_with("i") ? Signed
                                                                : Real;
    // A kernel may pick the function by the image's format.
    bool HasOthers = llvm::any_of(Launch.Run->Pixels, [&](const auto &Other) {
      return Other.Param == Pixel.Param && Other.Function != Pixel.Function &&
             Other.Writes == Pixel.Writes;
    });
    if (Has == Unknown || Has == Wanted || HasOthers)
      continue;
    Check
        .report(*Image, blame(Image->other("image_channel_data_type")),
                OtherChannelClass{*Image, Launch, Pixel.Function, Wanted})
        .note(*SetArg->Call,
              say("it is passed as {0} here", parameterOf(*SetArg)))
        .note(*Launch.Kernel, Pixel.Loc,
              say("'{0}' is called here", Pixel.Function))
        .arisesAt(Launch, Scenario(Pixel.Reached));
  }
}

void checkElementType(Context &Check) {
  llvm::ArrayRef<const Event *> Events = Check.Seen.Events;
  for (auto [Position, Launch] : llvm::enumerate(Events)) {
    if (Launch->Does != Operation::Launch || !Launch->Kernel ||
        !Launch->Kernel->Function || Launch->Kernel->summary().IsUncertain)
      continue;
    if (Launch->Run)
      checkImages(Check, *Launch);
    for (auto [Index, SetArg] : llvm::enumerate(Launch->Arguments)) {
      const ir::Variable *Param = SetArg ? SetArg->parameter() : nullptr;
      if (!Param || !Param->Ty->isPointer() || Param->Ty->Element->Uncertain)
        continue;
      const Passed Argument{*Launch, *SetArg, static_cast<unsigned>(Index)};
      if (const ir::Type &Scalar = scalarOf(Argument.element());
          !isScalar(Scalar) || Scalar.Size == 1)
        continue;
      auto [Reads, Writes] = Launch->Kernel->summary().Parameters[Index];
      if (SetArg->Does == Operation::SetArgSvm)
        compare(Check, Argument, *SetArg, SetArg->Host, Reads, Launch->Reached);
      if (!SetArg->Pointee.V.is(Value::Handle))
        continue;
      if (Reads)
        checkUpload(Check, Argument, Events.take_front(Position));
      if (Writes)
        checkReadBack(Check, Argument, Events.drop_front(Position + 1));
    }
  }
}

} // namespace ocltidy::rules
