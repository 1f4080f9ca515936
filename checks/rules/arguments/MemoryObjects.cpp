// Finds copies that overlap, and buffers and images that do not suit their
// call.

#include "checks/rules/arguments/Parts.h"
#include "checks/rules/support/Touches.h"

namespace ocltidy::rules {

/// Whether two ranges of \p Size that start \p Apart share a place.
static bool overlap(const Event &Call, Quantity Apart, Quantity Size) {
  Scenario Here(Call.Reached);
  return Here.exceeds(Size, Apart) && Here.exceeds(Size, Apart * -1);
}

static bool boxesOverlap(const Event &Copy) {
  auto IsSame = [&](Role A, Role B) {
    return !Copy[A] || Copy[A].quantity().sameValue(Copy[B].quantity());
  };
  if (Copy[Role::Memory].V.object() != Copy[Role::Memory2].V.object() ||
      !IsSame(Role::RowPitch, Role::RowPitch2) ||
      !IsSame(Role::SlicePitch, Role::SlicePitch2))
    return false;
  for (auto [From, To, Side] : llvm::zip(Copy.extent(Role::Origin).Items,
                                         Copy.extent(Role::Origin2).Items,
                                         Copy.extent(Role::Region).Items))
    if (!From.quantity() || !To.quantity() || !Side.quantity() ||
        !overlap(Copy, From.quantity() - To.quantity(), Side.quantity()))
      return false;
  return true;
}

static void checkOverlap(Context &Check, const Event &Copy) {
  Quantity Size = Copy[Role::Size].quantity();
  bool Overlaps = false;
  if (Copy.Does == Operation::SvmCopy) {
    Overlaps = Size && Copy.Host.In && Copy.Host.In == Copy.Host2.In &&
               overlap(Copy, Copy.Host.Offset - Copy.Host2.Offset, Size);
  } else if (Copy[Role::Region]) {
    const Event *Image = Copy[Role::Memory].Made;
    Overlaps = Copy[Role::Memory].V.object() && boxesOverlap(Copy) &&
               (!Copy.Api->Image || (Image && Image->MipLevels <= 1));
  } else if (llvm::SmallVector<Touch, 2> Sides = findTouches(Copy);
             Sides.size() == 2) {
    Overlaps = Sides[0].Memory == Sides[1].Memory &&
               overlap(Copy, Sides[0].Begin - Sides[1].Begin, Size);
  }
  if (Overlaps && !restsOnGuess(Copy.Reached))
    Check
        .report(Copy, blameCall(Copy, Role::Memory2),
                Refusal{"the source and the destination of the copy overlap",
                        CL_MEM_COPY_OVERLAP, OverlappingCopy{}})
        .explainedBy(&Copy);
}

static void checkSubBuffer(Context &Check, const Event &Call) {
  struct Limit {
    api::MemoryFlag Parents, Denied;
  };
  using enum api::MemoryFlag;
  static constexpr Limit Limits[] = {
      {WriteOnly, ReadWrite},        {WriteOnly, ReadOnly},
      {ReadOnly, ReadWrite},         {ReadOnly, WriteOnly},
      {HostWriteOnly, HostReadOnly}, {HostReadOnly, HostWriteOnly},
      {HostNoAccess, HostReadOnly},  {HostNoAccess, HostWriteOnly}};
  const Operand &Flags = Call[Role::Flags];
  const Event *Parent = Call[Role::Memory].Made;
  const int64_t Own = Flags.constant().value_or(0);
  const WrongNumber Inherits{.Call = &Call,
                             .Is = Role::Flags,
                             .Right = Call.Reached.algebra().number(0),
                             .IsRefused = true};
  if (Own & AllocHostPtr)
    refuse(Check, Call, Flags,
           {"a sub-buffer cannot have CL_MEM_ALLOC_HOST_PTR", CL_INVALID_VALUE,
            Inherits});
  if (!Parent)
    return;
  if (Parent->Does == Operation::CreateSubBuffer)
    refuse(Check, Call, Call[Role::Memory],
           {say("{0} is a sub-buffer itself", nameOf(*Parent)),
            CL_INVALID_MEM_OBJECT,
            Unreplayable{"a replay does not nest sub-buffers"}})
        .note(*Parent->Call, "it is created here");
  for (auto [Parents, Denied] : Limits)
    if (((*Parent)[Role::Flags].constant().value_or(0) & Parents) &&
        (Own & Denied))
      refuse(
          Check, Call, Flags,
          {say("the sub-buffer asks for {0}, but {1} has {2}",
               api::flagName(Denied), nameOf(*Parent), api::flagName(Parents)),
           CL_INVALID_VALUE, Inherits})
          .note(*Parent->Call, "it is created here");
}

static void checkKinds(Context &Check, const Event &Call) {
  for (auto [Is, WantsImage] : {std::pair(Role::Memory, Call.Api->Image),
                                {Role::Memory2, Call.Api->Image2}})
    if (const Event *Made = Call[Is].Made;
        Made && (WantsImage ? Made->createsBuffer()
                            : Made->Does == Operation::CreateImage))
      refuse(Check, Call, Call[Is],
             {say("'{0}' is {1}", Call[Is].Name,
                  WantsImage ? "a buffer, not an image"
                             : "an image, not a buffer"),
              CL_INVALID_MEM_OBJECT,
              Unreplayable{"a replay keeps buffers and images apart"}})
          .note(*Made->Call, "it is created here");
}

static void checkDescriptor(Context &Check, const Event &Call) {
  const Operand &Pitch = Call[Role::RowPitch2],
                &Buffer = Call.other("mem_object");
  cl_int Error = Call.Api->Name.ends_with("D") ? CL_INVALID_IMAGE_SIZE
                                               : CL_INVALID_IMAGE_DESCRIPTOR;
  bool HasBuffer = Call[Role::Memory] || Call.other("sourceBuffer") ||
                   (Call[Role::Descriptor] && !Buffer.V.isNull());
  if (Pitch.constant() > 0 && Call[Role::Host].V.isNull() && !HasBuffer)
    refuse(Check, Call, Pitch,
           {say("'{0}' is {1}, but must be 0 with no host pointer", Pitch.Name,
                amount(Pitch.quantity())),
            Error,
            WrongNumber{.Call = &Call,
                        .Is = Role::RowPitch2,
                        .Right = Call.Reached.algebra().number(0),
                        .IsRefused = true}});
  if (Call.ImageType == api::ImageType::OneDBuffer && Buffer.V.isNull())
    refuse(Check, Call, Buffer,
           {"the image is CL_MEM_OBJECT_IMAGE1D_BUFFER, but names no buffer",
            Error, Unreplayable{"a replay makes no image over a buffer"}});
}

void checkMemoryObjects(Context &Check, const Event &Call) {
  if (Call.Does == Operation::Copy || Call.Does == Operation::SvmCopy)
    checkOverlap(Check, Call);
  if (restsOnGuess(Call.Reached))
    return;
  if (Call.Does == Operation::CreateSubBuffer)
    checkSubBuffer(Check, Call);
  if (Call.Does == Operation::CreateImage)
    checkDescriptor(Check, Call);
  if (Call.Does >= Operation::Read && Call.Does <= Operation::Map)
    checkKinds(Check, Call);
}

} // namespace ocltidy::rules
