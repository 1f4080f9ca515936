#include "checks/rules/support/Shortfalls.h"
#include "checks/api/Constants.h"
#include "checks/rules/support/Evidence.h"
#include "checks/rules/support/Wording.h"

using ocltidy::binding::Access;
using ocltidy::trace::Extent;

namespace ocltidy::rules {

Quantity Shortfall::neededElements() const {
  if (!Element || Element->Size == 0)
    return {};
  auto Size = static_cast<int64_t>(Element->Size);
  return Need.algebra().quotient(Need.folded() + (Size - 1),
                                 Need.algebra().number(Size));
}

void Shortfall::cite(Violation &To) const {
  To.arisesAt(*Use, Here, Element).through(Touch);
  if (Accessed) {
    To.note(*Accessed, say("this access needs {0} of it", bytes(Need)));
    return;
  }
  if (!Touch) {
    To.note(*Use->Call,
            say("'{0}' needs {1} of it here", Use->Api->Name, bytes(Need)));
    return;
  }
  To.note(*Use->Call, say("this launch needs {0} of it", bytes(Need)));
  To.note(*Use->Kernel, Touch->Loc,
          say("kernel '{0}' {1} '{2}' here", Use->Kernel->Name,
              Touch->Writes ? "writes" : "reads", Argument->parameter()->Name));
}

static constexpr Role Sides[] = {Role::Width, Role::Height, Role::Depth};

static const Event *imageOf(const Event &Call) {
  if (Call.Does == Operation::CreateImage)
    return &Call;
  const Event *Image =
      Call[Call.Api->Image ? Role::Memory : Role::Memory2].Made;
  return Image && Image->Does == Operation::CreateImage ? Image : nullptr;
}

Quantity rowBytes(const Event &Call) {
  bool Creates = Call.Does == Operation::CreateImage;
  Quantity Width = Creates ? Call[Role::Width].quantity()
                           : Call.extent(Role::Region).Items[0].quantity();
  if (!Width || (!Creates && !Call.Api->Image && !Call.Api->Image2))
    return Width;
  const Event *Image = imageOf(Call);
  return Image && Image->PixelSize ? Width * Image->PixelSize : Quantity();
}

/// Where a box of rows ends, from where it starts in linear memory.
static Quantity boxEnd(const Event &Call, const Extent &Origin, Role RowPitch,
                       Role SlicePitch) {
  Quantity Row = rowBytes(Call);
  if (!Row)
    return {};
  symbolic::Algebra &Math = Row.algebra();
  auto Or = [](const Operand &Given, Quantity Default) {
    return !Given || Given.V.isNull() ? Default : Given.quantity();
  };
  bool Creates = Call.Does == Operation::CreateImage;
  const Extent &Region = Call.extent(Role::Region);
  Quantity Rows =
      Or(Creates ? Call[Role::Height] : Region.Items[1], Math.number(1));
  Quantity Slices =
      Or(Creates ? Call[Role::Depth] : Region.Items[2], Math.number(1));
  // The layers of a 1D array lie a slice pitch apart.
  if (const Event *Image = Creates || Call.Api->Image || Call.Api->Image2
                               ? imageOf(Call)
                               : nullptr;
      Image && Image->ImageType == api::ImageType::OneDArray)
    Slices = std::exchange(Rows, Math.number(1));
  Quantity Pitch = Or(Call[RowPitch], Row);
  if (!Rows || !Slices || !Pitch)
    return {};
  Quantity Plane = Or(Call[SlicePitch], Pitch * Rows);
  std::array<Quantity, 3> Start;
  for (unsigned I = 0; I < 3; ++I)
    Start[I] = Or(Origin.Items[I], Math.number(0));
  if (!Plane || llvm::is_contained(Start, Quantity()))
    return {};
  return Start[0] + Row + (Start[1] + Rows - 1) * Pitch +
         (Start[2] + Slices - 1) * Plane;
}

namespace {

class Finder {
public:
  std::vector<Shortfall> Found;

  void transfer(const Event &Call) {
    device(Call, Role::Memory, Call.Api->Image, Role::Offset, Role::Origin,
           Role::RowPitch, Role::SlicePitch);
    device(Call, Role::Memory2, Call.Api->Image2, Role::Offset2, Role::Origin2,
           Role::RowPitch2, Role::SlicePitch2);
    // Without one of these flags, the creation does not read the host at all.
    bool Creates = Call.Does == Operation::CreateBuffer ||
                   Call.Does == Operation::CreateImage;
    if (Creates && !(Call[Role::Flags].constant().value_or(-1) &
                     (api::UseHostPtr | api::CopyHostPtr)))
      return;
    Quantity Need = Call[Role::Size]
                        ? Call[Role::Size].quantity()
                        : boxEnd(Call, Call.extent(Role::Origin2),
                                 Role::RowPitch2, Role::SlicePitch2);
    for (const HostData *Host : {&Call.Host, &Call.Host2})
      if (!coversRecord(Need, *Host) && !Host->staysInRun(Need))
        if (Shortfall *Short = add(Shortfall::Host, Call, nullptr, Need,
                                   Host->Bytes, Call.Reached))
          Short->Data = Host;
  }

  void launch(const Event &Call) {
    for (auto [Index, Argument] : llvm::enumerate(Call.Arguments)) {
      bool IsLocal = Argument && isLocalArgument(*Argument);
      if (!Argument || !Argument->parameter())
        continue;
      const Event *Sized = IsLocal                ? Argument
                           : Argument->Allocation ? Argument->Allocation
                                                  : Argument->passedBuffer();
      if (!Sized) {
        pixels(Call, Index, *Argument);
        continue;
      }
      size_t First = Found.size();
      for (const Access &Touch : Call.Run->Accesses) {
        if (Touch.Param != Index || Touch.DependsOnData)
          continue;
        Quantity Start = Argument->Allocation
                             ? Touch.Offset + Argument->Host.Offset
                             : Touch.Offset;
        Shortfall *Short =
            add(IsLocal ? Shortfall::Local : Shortfall::Buffer, Call, Sized,
                Start + static_cast<int64_t>(Touch.Bytes),
                (*Sized)[Role::Size].quantity(), Touch.Reached);
        if (!Short)
          continue;
        const ir::Type *Declared = Call.Kernel->params()[Index].Ty->Element;
        Short->Element = Declared && Declared->Size ? Declared : Touch.Ty;
        Short->Touch = &Touch;
        Short->Argument = Argument;
        // Only the access that reaches farthest tells how much is needed.
        if (Found.size() > First + 1) {
          if (Short->Here.exceeds(Short->Need, Found[First].Need))
            Found[First] = *Short;
          Found.pop_back();
        }
      }
    }
  }

  void mapping(const Hazard &Danger) {
    const Event &Map = *Danger.About;
    // A buffer that is too small is the cause, and has its own finding.
    if (const Event *Buffer = Map[Role::Memory].Made;
        Buffer && llvm::any_of(Found, [&](const Shortfall &Other) {
          return Other.Sized == Buffer;
        }))
      return;
    if (Shortfall *Short = add(Shortfall::Mapping, Map, &Map, Danger.End,
                               Map[Role::Size].quantity(), Danger.Reached)) {
      Short->Element = Danger.Accessed;
      Short->Accessed = Danger.At;
    }
  }

private:
  void pixels(const Event &Launch, unsigned Param, const Event &Argument) {
    const Event *Image = Argument.Pointee.Made;
    for (const binding::PixelAccess &Touch : Launch.Run->Pixels)
      for (auto [Dimension, Side] : llvm::enumerate(Sides)) {
        Quantity At = Touch.Coordinates[Dimension];
        if (Touch.Param != Param || Touch.DependsOnData || !At || !Image ||
            Image->Does != Operation::CreateImage ||
            (*Image)[Side].constant() == 0)
          continue;
        if (Shortfall *Short = add(Shortfall::Image, Launch, Image, At + 1,
                                   (*Image)[Side].quantity(), Touch.Reached)) {
          Short->Touch = &Touch;
          Short->Argument = &Argument;
          Short->Dimension = Dimension;
          Short->Side = Side;
          return;
        }
      }
  }

  /// `write(sizeof record, record.first_array)` means the whole record.
  static bool coversRecord(Quantity Need, const HostData &Host) {
    const symbolic::Symbol *Factor = sizeOfFactor(Need);
    return Factor && Factor->Subject && Factor->Subject->is(TypeKind::Record) &&
           Host.Offset.is(0) &&
           llvm::any_of(Factor->Subject->Fields, [&](auto *Member) {
             return Member->Offset == 0 &&
                    Member->Loc.Offset == Host.Declared.Offset;
           });
  }

  Shortfall *add(Shortfall::Limit Of, const Event &Use, const Event *Sized,
                 Quantity Need, Quantity Have, const symbolic::Path &Reached) {
    std::optional<Scenario> Here = symbolic::findExcess(Reached, Need, Have);
    if (!Here)
      return nullptr;
    Found.push_back({Of, &Use, Sized, (*Here)(Need), (*Here)(Have), *Here,
                     Use.Host.Element});
    return &Found.back();
  }

  void device(const Event &Call, Role Side, bool IsImage, Role Offset,
              Role Origin, Role RowPitch, Role SlicePitch) {
    const Event *Sized = Call[Side].Made;
    if (!Sized || IsImage != (Sized->Does == Operation::CreateImage))
      return;
    if (IsImage)
      return image(Call, *Sized, Call.extent(Origin));
    Quantity Need = Call[Role::Size] ? Call[Role::Size].quantity()
                                     : boxEnd(Call, Call.extent(Origin),
                                              RowPitch, SlicePitch);
    // An unknown offset can only make it worse.
    if (Need && Call[Offset].quantity())
      Need = Need + Call[Offset].quantity();
    add(Shortfall::Buffer, Call, Sized, Need, (*Sized)[Role::Size].quantity(),
        Call.Reached);
  }

  void image(const Event &Call, const Event &Image, const Extent &Origin) {

    for (unsigned I = 0; I < 3; ++I) {
      Quantity Start = Origin.Items[I].quantity(),
               Have = Image[Sides[I]].quantity();
      Quantity Length = Call.extent(Role::Region).Items[I].quantity();
      // A coordinate that the type lacks is zero, or else a mip level.
      if (!Start || !Length || Have.is(0))
        continue;
      if (Shortfall *Short = add(Shortfall::Image, Call, &Image, Start + Length,
                                 Have, Call.Reached)) {
        Short->Dimension = I;
        Short->Side = Sides[I];
        return;
      }
    }
  }
};

} // namespace

std::vector<Shortfall> findShortfalls(const Trace &Seen) {
  Finder Search;
  for (const Event *Call : Seen.Events) {
    if (Call->Run)
      Search.launch(*Call);
    else if (Call->Does != Operation::SetArg &&
             Call->Does != Operation::Query &&
             ((*Call)[Role::Size] || (*Call)[Role::Region] ||
              Call->Does == Operation::CreateImage))
      Search.transfer(*Call);
  }
  for (const Hazard &Danger : Seen.Hazards)
    if (Danger.Kind == Hazard::MappingAccessed)
      Search.mapping(Danger);
  return std::move(Search.Found);
}

} // namespace ocltidy::rules
