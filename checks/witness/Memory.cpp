#include "checks/witness/Memory.h"
#include "checks/api/Constants.h"
#include "checks/witness/Transfers.h"

using llvm::StringRef;

namespace ocltidy::witness {

static constexpr int64_t TakesPointer = api::UseHostPtr | api::CopyHostPtr;
static constexpr int64_t LimitsHost =
    api::HostWriteOnly | api::HostReadOnly | api::HostNoAccess;
/// Of the replayer's default format.
static constexpr int64_t DefaultPixelSize = 4;

Memory *findMemory(Run &Out, StringRef Name) {
  for (Memory &Defined : Out.Memories)
    if (Defined.Name == Name)
      return &Defined;
  return nullptr;
}

Memory &defineMemory(Run &Out, Memory New, StringRef Op, const Event *Call) {
  New.Definition = &Out.add(Op, Call).set("id", New.Name);
  if (New.Kind == Memory::Host || New.Kind == Memory::Svm)
    New.Definition->set("type", typeName(New.Element));
  return Out.Memories.emplace_back(std::move(New));
}

static void makeUpContents(Run &Out, Memory &Filled, Use How) {
  if (How == Use::Destination) {
    Filled.Definition->setList("data", {0});
    return;
  }
  Out.Shared.MadeUp = true;
  if (Out.DataIndexes) {
    Filled.Definition->setList("data", {1, 0, 1});
    return;
  }
  // Two arrays that are alike would hide a transfer between them.
  int64_t First = 1;
  for (char Letter : Filled.Name)
    First = (First * 31 + static_cast<unsigned char>(Letter)) % 97;
  Filled.Definition->set("first", First + 1);
}

Memory &useStandIn(Run &Out, const void *Key, unsigned Part, StringRef Hint,
                   const ir::Type *Element, Use How) {
  const std::string &Name = Out.Shared.name(Key, Part, Hint);
  if (Memory *Defined = findMemory(Out, Name))
    return *Defined;
  Memory &Made = defineMemory(Out, {.Name = Name, .Element = Element}, "host");
  makeUpContents(Out, Made, How);
  return Made;
}

std::pair<Memory *, int64_t> useHostMemory(Run &Out, const Event &Call, Role Is,
                                           Use How) {
  const trace::HostData &Data = Is == Role::Host ? Call.Host : Call.Host2;
  const Event *Allocation = nullptr;
  for (const Event *Other : Out.Shared.Seen.Events)
    if (Other->Does == Operation::SvmAlloc && Other->Result == Data.In)
      Allocation = Other;
  bool IsSvm = Allocation || Call.Does == Operation::SvmMap ||
               Call.Does == Operation::SvmFill ||
               Call.Does == Operation::SetArgSvm;

  // A member is replayed without the record around it.
  const eval::Value &Pointer = Call[Is].V;
  Quantity Start =
      Pointer.Member ? Data.Offset - Pointer.MemberOffset : Data.Offset;
  int64_t Offset = Out.checked(Out.Shared.Values.of(Start), 0);
  const void *Key = Pointer.Member ? static_cast<const void *>(Pointer.Member)
                    : Data.In      ? static_cast<const void *>(Data.In)
                                   : &Data;
  const std::string &Name =
      Out.Shared.name(Key, 0, Data.Name.empty() ? "data" : Data.Name);
  if (Memory *Defined = findMemory(Out, Name))
    return {Defined, Offset};

  Memory New{.Kind = IsSvm ? Memory::Svm : Memory::Host,
             .Name = Name,
             .Made = Allocation,
             .Element = Data.Element ? Data.Element : Out.Test.Element};
  if (Allocation)
    New.Size = Out.number(*Allocation, Role::Size, 64);
  else if (Data.Bytes)
    New.Size = Out.checked(Out.Shared.Values.of(Data.Bytes + Start), 0);
  New.IsSuspect =
      Allocation
          ? Out.isCorrected(*Allocation)
          : &Call == Out.Test.Focus && !Out.Test.Loss && !Out.Test.Danger &&
                symbolic::findExcess(Call.Reached, Call[Role::Size].quantity(),
                                     Data.Bytes);
  Memory &Made =
      defineMemory(Out, std::move(New), IsSvm ? "svm" : "host", Allocation);
  llvm::json::Array Known;
  if (How == Use::Source && Made.Size && !Pointer.Member)
    Known = knownContents(Call, Data, *Made.Size, Out.Shared.Seen,
                          Out.Shared.Values);
  if (Known.empty())
    makeUpContents(Out, Made, How);
  else
    Made.Definition->setValue("data", std::move(Known));
  return {&Made, Offset};
}

Memory &defineRecords(Run &Out, StringRef Name, const ir::Type &Record,
                      int64_t Count, llvm::ArrayRef<int64_t> Firsts) {
  Out.Shared.MadeUp = true;
  int64_t Size = times(Count, sizeOf(&Record));
  Memory &Made = defineMemory(Out, {.Name = Name.str(), .Size = Size}, "host");
  Made.Definition->setList("data", {0});
  for (auto [Scalar, First] : llvm::zip(leavesOf(Record), Firsts))
    if (First)
      Out.add("set")
          .set("host", Name)
          .setNonZero("host_offset", Scalar.Offset)
          .set("size", Size - sizeOf(&Record) + sizeOf(Scalar.Ty))
          .set("type", typeName(Scalar.Ty))
          .set("stride", sizeOf(&Record))
          .set("first", First);
  return Made;
}

/// Whether \p Call may change the memory that \p Creation makes.
static bool writes(const Event &Call, const Event &Creation) {
  switch (Call.Does) {
  case Operation::Write:
  case Operation::Fill:
  case Operation::Map:
    return Call[Role::Memory].Made == &Creation;
  case Operation::Copy:
    return Call[Role::Memory2].Made == &Creation;
  case Operation::Launch:
    if (!Call.Run || !Call.Run->Complete)
      return uses(Call, Creation) || Call.Arguments.empty();
    return llvm::any_of(Call.Run->Accesses, [&](const binding::Access &Touch) {
      const Event *SetArg = Call.Arguments[Touch.Param];
      return Touch.Writes && SetArg && SetArg->Pointee.Made == &Creation;
    });
  default:
    return false;
  }
}

static const Event *lastWriter(const trace::Trace &Seen, const Event *Creation,
                               const Event *User) {
  if (Creation && User)
    for (const Event *Call : llvm::reverse(Seen.Events))
      if (Call->Number < User->Number && writes(*Call, *Creation))
        return Call;
  return nullptr;
}

/// Picks the host memory that \p Made starts from, and makes \p Flags agree.
/// \p IsStale says that calls outside the slice have changed it since.
static void giveContents(Run &Out, Memory &Made, int64_t &Flags,
                         const Event *Creation, Use How, bool IsStale) {
  // Memory that nothing has written holds anything; in the control, zeros.
  if (const auto *Unwritten = Out.Test.as<rules::UnwrittenBuffer>();
      Unwritten && Unwritten->Creation == Creation)
    How = Out.IsControl ? Use::Destination : Use::Source;
  bool HasPointer = Creation && (*Creation)[Role::Host] &&
                    !(*Creation)[Role::Host].V.isNull();
  bool KeepsFlags = Creation && Out.correction(*Creation, Role::Flags);
  bool KeepsPointer = HasPointer && (Flags & TakesPointer) &&
                      (!IsStale || Out.isCorrected(*Creation));
  if (KeepsFlags ? HasPointer : KeepsPointer) {
    std::tie(Made.Source, Made.SourceOffset) =
        useHostMemory(Out, *Creation, Role::Host, Use::Source);
    if (Made.Source->Element)
      Made.Element = Made.Source->Element;
  } else if (!KeepsFlags) {
    Flags &= ~TakesPointer;
    if (How == Use::Source) {
      Flags |= api::CopyHostPtr;
      Made.Source =
          &useStandIn(Out, Out.Shared.Taken.find(Made.Name)->getKeyData(), 0,
                      Made.Name + " contents", Made.Element, How);
    }
  }
  // A second mistake in the flags would fail the control too.
  if (!KeepsFlags && (Flags & api::UseHostPtr))
    Flags &= ~int64_t{api::CopyHostPtr | api::AllocHostPtr};
  if (!KeepsFlags)
    Flags &= ~LimitsHost;
}

static void addContents(const Memory &Made, int64_t Flags) {
  Made.Definition->setNonZero("flags", Flags);
  if (Made.Source)
    Made.Definition->set("host", Made.Source->Name)
        .setNonZero("host_offset", Made.SourceOffset);
}

static int64_t usualFlags(const Event &Creation) {
  return Creation.Host.In ? api::CopyHostPtr : api::ReadWrite;
}

static Memory &createSubBuffer(Run &Out, const std::string &Name,
                               const Event &Creation) {
  Memory &Parent = useBuffer(Out, Creation, Creation[Role::Memory], Use::Source,
                             Out.Test.Element);
  int64_t Origin = Out.number(Creation, Role::Offset);
  int64_t Size = Out.number(Creation, Role::Size, 64);
  // Of two mistakes at this call, a replay shows only its finding's own.
  if (Out.correction(Creation, Role::Offset) &&
      !Out.Test.as<rules::SwappedRegion>()) {
    Parent.Size = std::max(Parent.Size, std::optional(Origin + Size));
  } else if (Origin % LeastBaseAlignment != 0 && !Out.Test.Loss) {
    Out.Shared.MadeUp = true;
    Size += std::exchange(Origin, Origin - Origin % AnyBaseAlignment) %
            AnyBaseAlignment;
  }
  Parent.Transferred = std::max(Parent.Transferred, Origin + Size);
  Memory &Made = defineMemory(Out,
                              {.Kind = Memory::SubBuffer,
                               .Name = Name,
                               .Made = &Creation,
                               .Element = Parent.Element,
                               .Size = Size},
                              "sub-buffer", &Creation);
  Made.Definition->set("parent", Parent.Name)
      .set("origin", Origin)
      .setNonZero("flags", Out.setting(Creation, Role::Flags, 0));
  return Made;
}

Memory &createBuffer(Run &Out, const std::string &Name, const Event *Creation,
                     const Event *User, Use How, const ir::Type *Element) {
  if (Creation && Creation->Does == Operation::CreateSubBuffer) {
    // Otherwise a buffer of its size will do, and that can be padded.
    const Event *Parent = (*Creation)[Role::Memory].Made;
    if (Creation == Out.Test.Focus ||
        (Parent && Out.correction(*Parent, Role::Flags)))
      return createSubBuffer(Out, Name, *Creation);
    Out.Shared.MadeUp = true;
  }
  const Event *Writer = lastWriter(Out.Shared.Seen, Creation, User);
  bool IsUpload = Writer && Writer->Does == Operation::Write &&
                  How == Use::Source && (*Writer)[Role::Offset].V.isNull() &&
                  !Out.correction(*Creation, Role::Flags) &&
                  (*Writer)[Role::Size].quantity().sameValue(
                      (*Creation)[Role::Size].quantity());
  if (Writer && Writer->Host.Element)
    Element = Writer->Host.Element;
  Memory New{.Kind = Memory::Buffer,
             .Name = Name,
             .Made = Creation,
             .Element = Element ? Element : Out.Test.Element,
             .IsSuspect = Creation && Out.correction(*Creation, Role::Size)};
  if (Creation && (*Creation)[Role::Size].quantity())
    New.Size = Out.number(*Creation, Role::Size);
  int64_t Flags =
      Creation ? Out.setting(*Creation, Role::Flags, usualFlags(*Creation)) : 0;
  giveContents(Out, New, Flags, Creation, IsUpload ? Use::Destination : How,
               Writer);
  Out.Shared.MadeUp |= Writer && !IsUpload;
  Memory &Made = defineMemory(Out, std::move(New), "buffer", Creation);
  addContents(Made, Flags);
  if (IsUpload) {
    auto Before = Out.Results;
    replayLinear(Out, *Writer);
    Out.Results = std::move(Before);
  }
  return Made;
}

static Memory &createImage(Run &Out, const std::string &Name,
                           const Event *Creation, const Event *User, Use How,
                           Triple Extent) {
  Memory New{.Kind = Memory::Image,
             .Name = Name,
             .Made = Creation,
             .PixelSize = DefaultPixelSize};
  int64_t Flags = 0, RowPitch = 0, SlicePitch = 0;
  bool HasFormat = Creation && Creation->PixelSize;
  Out.Shared.MadeUp |= !HasFormat;
  if (HasFormat)
    New.PixelSize = Creation->PixelSize;
  if (Creation && (*Creation)[Role::Width].quantity()) {
    Extent = {
        Out.number(*Creation, Role::Width), Out.number(*Creation, Role::Height),
        Out.number(*Creation, Role::Depth, (*Creation)[Role::Depth] ? 1 : 0)};
    RowPitch = Out.number(*Creation, Role::RowPitch2);
    SlicePitch = Out.setting(*Creation, Role::SlicePitch2, 0);
  }
  if (Creation)
    Flags = Out.setting(*Creation, Role::Flags, usualFlags(*Creation));
  // Without a type, a third side would make it a 3D image.
  api::ImageType Type = Creation && (*Creation)[Role::Width].quantity()
                            ? Creation->ImageType
                            : api::ImageType::Unknown;
  if (Type == api::ImageType::Unknown && Extent[2] == 1)
    Extent[2] = 0;
  giveContents(Out, New, Flags, Creation, How,
               lastWriter(Out.Shared.Seen, Creation, User));

  Triple Bytes{times(Extent[0], New.PixelSize), std::max<int64_t>(Extent[1], 1),
               std::max<int64_t>(Extent[2], 1)};
  New.Size = boxEnd({}, Bytes, 0, 0);
  if (!New.Source && !Out.Test.hasRefusedNumber())
    RowPitch = SlicePitch = 0;
  else if (New.Source)
    New.Source->Transferred =
        std::max(New.Source->Transferred,
                 New.SourceOffset + boxEnd({}, Bytes, RowPitch, SlicePitch));
  Memory &Made = defineMemory(Out, std::move(New), "image", Creation);
  Made.Definition->set("width", Extent[0])
      .setNonZero("image_type", static_cast<int64_t>(Type))
      .setNonZero("mip_levels",
                  Type != api::ImageType::Unknown && Creation->MipLevels > 1
                      ? Creation->MipLevels
                      : 0)
      .setNonZero(Type == api::ImageType::OneDArray ? "array_size" : "height",
                  Extent[1])
      .setNonZero(Type == api::ImageType::TwoDArray ? "array_size" : "depth",
                  Extent[2])
      .setNonZero("row_pitch", RowPitch)
      .setNonZero("slice_pitch", SlicePitch);
  const auto *Wrong = Out.Test.as<rules::MismatchedChannels>();
  if (HasFormat)
    Made.Definition->set("order", Creation->ChannelOrder)
        .set("channel_type", Wrong && Wrong->Image == Creation && Out.IsControl
                                 ? Wrong->RightType
                                 : Creation->ChannelType);
  addContents(Made, Flags);
  return Made;
}

static const std::string &nameOf(Setting &Shared, const eval::Object *Handle,
                                 const void *Otherwise, unsigned Part,
                                 StringRef Kind) {
  if (!Handle)
    return Shared.name(Otherwise, Part, Kind);
  return Shared.name(Handle, Kind == "image",
                     Handle->Name.empty() ? Kind : Handle->Name);
}

Memory &useBuffer(Run &Out, const Event &Call, const Operand &Handle, Use How,
                  const ir::Type *Element) {
  const std::string &Name = nameOf(Out.Shared, Handle.V.object(), &Handle,
                                   static_cast<unsigned>(How), "buffer");
  if (Memory *Defined = findMemory(Out, Name))
    return *Defined;
  bool IsBuffer = Handle.Made && Handle.Made->createsBuffer();
  return createBuffer(Out, Name, IsBuffer ? Handle.Made : nullptr, &Call, How,
                      Element);
}

Memory &useImage(Run &Out, const Event &Call, const Operand &Handle, Use How,
                 Triple Extent) {
  const std::string &Name = nameOf(Out.Shared, Handle.V.object(), &Handle,
                                   2 + static_cast<unsigned>(How), "image");
  if (Memory *Defined = findMemory(Out, Name))
    return *Defined;
  bool IsImage = Handle.Made && Handle.Made->Does == Operation::CreateImage;
  return createImage(Out, Name, IsImage ? Handle.Made : nullptr, &Call, How,
                     Extent);
}

Memory &useCreated(Run &Out, const Event &Creation, Use How) {
  bool IsImage = Creation.Does == Operation::CreateImage;
  const std::string &Name = nameOf(Out.Shared, Creation.Result, &Creation, 0,
                                   IsImage ? "image" : "buffer");
  if (Memory *Defined = findMemory(Out, Name))
    return *Defined;
  if (IsImage)
    return createImage(Out, Name, &Creation, nullptr, How, {4, 4, 0});
  if (Creation.Does != Operation::SvmAlloc)
    return createBuffer(Out, Name, &Creation, nullptr, How, nullptr);
  Memory &Made = defineMemory(Out,
                              {.Kind = Memory::Svm,
                               .Name = Name,
                               .Made = &Creation,
                               .Element = Out.Test.Element,
                               .Size = Out.number(Creation, Role::Size, 64),
                               .IsSuspect = Out.isCorrected(Creation)},
                              "svm", &Creation);
  makeUpContents(Out, Made, How);
  return Made;
}

} // namespace ocltidy::witness
