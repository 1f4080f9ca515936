#include "checks/witness/Transfers.h"
#include "checks/api/Constants.h"
#include "checks/api/InfoQueries.h"
#include "checks/witness/Launches.h"
#include "checks/witness/Memory.h"

using llvm::StringRef;
using ocltidy::ir::HandleKind;

namespace json = llvm::json;

namespace ocltidy::witness {

/// A buffer of unknown size gets a few elements; each awaited event is a
/// command.
static constexpr int64_t StandInBytes = 64, MaxWaits = 256;

static void transfers(Memory &Touched, int64_t End) {
  Touched.Transferred = std::max(Touched.Transferred, End);
}

static void pointTo(Step &Command, std::pair<Memory *, int64_t> Pointer,
                    int64_t Bytes, const char *Key = "host",
                    const char *OffsetKey = "host_offset") {
  auto [Into, Offset] = Pointer;
  Command.set(Key, Into->Name).setNonZero(OffsetKey, Offset);
  transfers(*Into, Offset + Bytes);
}

const std::string &mappingName(Run &Out, const Event &Map) {
  bool IsNamed = Map.Result && !Map.Result->Name.empty();
  return Out.Shared.name(&Map, 1, IsNamed ? Map.Result->Name : "mapped");
}

static void addPattern(Run &Out, Step &Fill, const Event &Call) {
  const ir::Type *Element = Call[Role::Pattern].V.Element;
  if (exactName(Element).empty())
    Element = Out.Test.Element;
  Fill.set("type", typeName(Element));
  if (Call[Role::PatternSize])
    Fill.set("pattern_size", Out.setting(Call, Role::PatternSize, 1));
  if (std::optional<json::Value> Known =
          scalar(Call.Pointee.V, Out.Shared.Values))
    Fill.setValue("data", json::Array{std::move(*Known)});
  else
    Out.Shared.MadeUp = true;
}

Step &replayLinear(Run &Out, const Event &Call) {
  int64_t Size = Out.number(Call, Role::Size, StandInBytes);
  auto Side = [&](Role Is, Role Offset, Use How) -> Memory & {
    Memory &Buffer = useBuffer(Out, Call, Call[Is], How, Call.Host.Element);
    transfers(Buffer, Out.number(Call, Offset) + Size);
    if (&Call == Out.Test.Focus && Buffer.Made && !Out.Test.Loss &&
        !Out.Test.Danger && Call[Role::Size].quantity() &&
        Call[Offset].quantity())
      Buffer.IsSuspect |=
          symbolic::findExcess(Call.Reached,
                               Call[Offset].quantity() +
                                   Call[Role::Size].quantity(),
                               (*Buffer.Made)[Role::Size].quantity())
              .has_value();
    return Buffer;
  };
  if (Call.Does == Operation::Copy) {
    Memory &From = Side(Role::Memory, Role::Offset, Use::Source);
    Memory &To = Side(Role::Memory2, Role::Offset2, Use::Destination);
    if (!To.Element)
      To.Element = From.Element;
    Out.addResult(To);
    return Out.add("copy", &Call)
        .set("src", From.Name)
        .set("dst", To.Name)
        .set("src_offset", Out.number(Call, Role::Offset))
        .set("dst_offset", Out.number(Call, Role::Offset2))
        .set("size", Size);
  }

  bool Writes = Call.Does == Operation::Write;
  // Zeros would hide where a fill with zeros goes.
  Memory &Buffer =
      Side(Role::Memory, Role::Offset, Writes ? Use::Destination : Use::Source);
  Step *Command = nullptr;
  if (Call.Does == Operation::Fill) {
    Command = &Out.add("fill", &Call);
    addPattern(Out, *Command, Call);
    Out.addResult(Buffer);
  } else if (Call.Does == Operation::Map) {
    Command = &Out.add("map", &Call)
                   .set("id", mappingName(Out, Call))
                   .set("flags", Out.setting(Call, Role::Flags, api::MapRead));
  } else {
    auto Pointer = useHostMemory(Out, Call, Role::Host,
                                 Writes ? Use::Source : Use::Destination);
    Command = &Out.add(Writes ? "write" : "read", &Call);
    pointTo(*Command, Pointer, Size);
    Out.addResult(Writes ? Buffer : *Pointer.first);
  }
  return Command->set("memory", Buffer.Name)
      .set("offset", Out.number(Call, Role::Offset))
      .set("size", Size);
}

/// The Rect calls, and all that involve an image.
static Step &replayBoxed(Run &Out, const Event &Call) {
  auto Items = [&](Role Is, Triple Otherwise) {
    for (unsigned I = 0; I < 3; ++I)
      Otherwise[I] = Out.item(Call, Is, I, Otherwise[I]);
    return Otherwise;
  };
  Triple Region = Items(Role::Region, {4, 1, 1});
  Triple Origin = Items(Role::Origin, {}), Origin2 = Items(Role::Origin2, {});
  int64_t Row = Out.number(Call, Role::RowPitch),
          Row2 = Out.number(Call, Role::RowPitch2),
          Slice = Out.number(Call, Role::SlicePitch),
          Slice2 = Out.number(Call, Role::SlicePitch2);
  bool Image = Call.Api->Image, Image2 = Call.Api->Image2;
  auto Side = [&](Role Is, bool IsImage, Triple At, Use How) -> Memory & {
    if (!IsImage)
      return useBuffer(Out, Call, Call[Is], How, Call.Host.Element);
    return useImage(Out, Call, Call[Is], How,
                    {At[0] + Region[0], At[1] + Region[1], At[2] + Region[2]});
  };
  bool Writes = Call.Does == Operation::Write;
  Memory &First = Side(Role::Memory, Image, Origin,
                       Writes ? Use::Destination : Use::Source);
  Memory *Second = Call.Does == Operation::Copy
                       ? &Side(Role::Memory2, Image2, Origin2, Use::Destination)
                       : nullptr;
  Triple Bytes = Region;
  if (Image || Image2)
    Bytes[0] = times(Bytes[0], (Image ? First : *Second).PixelSize);
  int64_t End =
      Out.number(Call, Role::Offset) + boxEnd(Origin, Bytes, Row, Slice);
  int64_t End2 =
      Out.number(Call, Role::Offset2) + boxEnd(Origin2, Bytes, Row2, Slice2);
  if (!Image)
    transfers(First, End);

  if (Second) {
    if (!Image2)
      transfers(*Second, End2);
    Out.addResult(*Second);
    Step &Copy = Out.add(Image && Image2 ? "copy-image"
                         : Image         ? "copy-image-to-buffer"
                         : Image2        ? "copy-buffer-to-image"
                                         : "copy-rect",
                         &Call);
    if (Image || !Image2)
      Copy.setList("src_origin", Origin);
    if (Image2 || !Image)
      Copy.setList("dst_origin", Origin2);
    return Copy.set("src", First.Name)
        .set("dst", Second->Name)
        .setList("region", Region)
        .setNonZero("src_offset", Out.number(Call, Role::Offset))
        .setNonZero("dst_offset", Out.number(Call, Role::Offset2))
        .setNonZero("src_row_pitch", Row)
        .setNonZero("src_slice_pitch", Slice)
        .setNonZero("dst_row_pitch", Row2)
        .setNonZero("dst_slice_pitch", Slice2);
  }

  Step *Command = nullptr;
  if (Call.Does == Operation::Fill) {
    Out.Shared.MadeUp = true;
    Command = &Out.add("fill-image", &Call);
    Out.addResult(First);
  } else if (Call.Does == Operation::Map) {
    Command = &Out.add("map-image", &Call)
                   .set("id", mappingName(Out, Call))
                   .set("flags", Out.setting(Call, Role::Flags, api::MapRead));
  } else {
    auto Pointer = useHostMemory(Out, Call, Role::Host,
                                 Writes ? Use::Source : Use::Destination);
    Command = &Out.add(std::string(Writes ? "write" : "read") +
                           (Image ? "-image" : "-rect"),
                       &Call);
    pointTo(*Command, Pointer, End2);
    Out.addResult(Writes ? First : *Pointer.first);
    if (Image)
      Command->setNonZero("row_pitch", Row2).setNonZero("slice_pitch", Slice2);
    else
      Command->setList("host_origin", Origin2)
          .setNonZero("row_pitch", Row)
          .setNonZero("slice_pitch", Slice)
          .setNonZero("host_row_pitch", Row2)
          .setNonZero("host_slice_pitch", Slice2);
  }
  return Command->set("memory", First.Name)
      .setList("origin", Origin)
      .setList("region", Region);
}

static Step &replaySvm(Run &Out, const Event &Call) {
  int64_t Size = Out.number(Call, Role::Size, StandInBytes);
  bool Copies = Call.Does == Operation::SvmCopy;
  auto To = useHostMemory(Out, Call, Role::Host,
                          Copies ? Use::Destination : Use::Source);
  Out.addResult(*To.first);
  if (Copies) {
    auto From = useHostMemory(Out, Call, Role::Host2, Use::Source);
    Step &Copy = Out.add("svm-copy", &Call);
    pointTo(Copy, From, Size, "src", "src_offset");
    pointTo(Copy, To, Size, "dst", "dst_offset");
    return Copy.set("size", Size);
  }
  bool Fills = Call.Does == Operation::SvmFill;
  Step &Command =
      Out.add(Fills ? "svm-fill" : "svm-map", &Call).set("size", Size);
  pointTo(Command, To, Size);
  if (Fills)
    addPattern(Out, Command, Call);
  else
    Out.add("svm-unmap")
        .set("host", To.first->Name)
        .setNonZero("host_offset", To.second);
  return Command;
}

Step *replayCommand(Run &Out, const Event &Call) {
  switch (Call.Does) {
  case Operation::Read:
  case Operation::Write:
  case Operation::Copy:
  case Operation::Fill:
  case Operation::Map:
    return Call.Api->Image || Call.Api->Image2 ||
                   Call.Api->Name.ends_with("Rect")
               ? &replayBoxed(Out, Call)
               : &replayLinear(Out, Call);
  case Operation::SvmCopy:
  case Operation::SvmFill:
  case Operation::SvmMap:
    return &replaySvm(Out, Call);
  case Operation::Launch:
    return &replayLaunch(Out, Call);
  case Operation::Wait:
    return &Out.add("wait", &Call);
  default:
    if (Call.Api->Name == "clEnqueueMarkerWithWaitList")
      return &Out.add("marker", &Call);
    if (Call.Api->Name == "clEnqueueBarrierWithWaitList")
      return &Out.add("barrier", &Call);
    Out.Shared.refuse("a replay cannot make the call '" + Call.Api->Name + "'");
    return nullptr;
  }
}

/// Markers stand in for the commands that produce the events.
void addWaitList(Run &Out, Step &Command, const Event &Call) {
  json::Array List;
  auto Produce = [&] {
    const std::string &Name =
        Out.Shared.name(&Call.Waits, List.size(), "event");
    Out.Steps.emplace_front().set("op", "marker").set("event", Name);
    List.push_back(text(Name));
  };
  bool Mends = Out.applies(Remedy::MatchWaitList);
  bool HasList = !Call[Role::WaitList].V.isNull();
  int64_t Count = Out.number(Call, Role::WaitCount, Call.Waits.size());
  for (const Operand &Waited : Call.Waits)
    if (!Waited.V.isNull() && !Waited.V.is(eval::Value::Uninitialized))
      Produce();
    else if (!Mends)
      List.push_back(nullptr);
  // A list that is too long for the analysis has as many events as it should.
  if (const Correction *Fix = Out.correction(Call, Role::WaitCount))
    for (int64_t Events = Out.checked(Out.Shared.Values.of(Fix->Value), 0);
         HasList &&
         static_cast<int64_t>(List.size()) < std::min(Events, MaxWaits);)
      Produce();
  if (Mends && List.empty() && Call.Does == Operation::Wait)
    Produce();
  if (!Mends && HasList && Count > static_cast<int64_t>(List.size()))
    Out.Shared.Doubt = "the replay has nulls past the wait list, where the "
                       "program has whatever follows it";
  if (Count > MaxWaits)
    Out.Shared.refuse("the wait list is too long to replay");
  if (!Mends)
    Command.set("wait_count", Count);
  if (Mends ? !List.empty() : HasList)
    Command.setValue("wait_list", std::move(List));
}

std::string useObject(Run &Out, HandleKind Kind, const Event *Made) {
  if (Kind == HandleKind::Kernel)
    return addKernel(Out, Made ? Made->Kernel : nullptr, Made);
  if (Made && (Made->createsBuffer() || Made->Does == Operation::CreateImage))
    return useCreated(Out, *Made, Use::Destination).Name;
  Out.Shared.MadeUp = true;
  const eval::Object *Known =
      Out.Test.Danger ? Out.Test.Danger->Subject : nullptr;
  auto Name = [&](StringRef Otherwise) {
    return Out.Shared.name(&Out.Test, static_cast<unsigned>(Kind),
                           Known && !Known->Name.empty() ? Known->Name
                                                         : Otherwise);
  };
  switch (Kind) {
  case HandleKind::Memory:
    return createBuffer(Out, Name("buffer"), nullptr, nullptr, Use::Destination,
                        nullptr)
        .Name;
  case HandleKind::Event:
    Out.add("marker").set("event", Name("event"));
    Out.add("finish");
    return Name("event");
  case HandleKind::Sampler:
    Out.add("sampler", Made).set("id", Name("sampler"));
    return Name("sampler");
  case HandleKind::Queue:
    Out.add("queue", Made).set("id", Name("queue"));
    return Name("queue");
  case HandleKind::Program:
    Out.add("program", Made).set("id", Name("program"));
    return Name("program");
  default:
    if (Made && Made->Api->Name.starts_with("clCreateContext")) {
      Out.add("context", Made).set("id", Name("context"));
      return Name("context");
    }
    return "";
  }
}

static HandleKind askedAbout(StringRef Function) {
  static constexpr std::pair<llvm::StringLiteral, HandleKind> Prefixes[] = {
      {"clGetMemObject", HandleKind::Memory},
      {"clGetKernel", HandleKind::Kernel},
      {"clGetEvent", HandleKind::Event},
      {"clGetSampler", HandleKind::Sampler}};
  for (auto [Prefix, Kind] : Prefixes)
    if (Function.starts_with(Prefix))
      return Kind;
  return HandleKind::None;
}

void replayQuery(Run &Out, const Event &Call) {
  StringRef Function = Call.Api->Name;
  // In place of another function's name, the control has this one's first.
  const api::InfoQuery *Asked = api::findInfoQuery(
      Function, Out.setting(Call, Role::QueryName,
                            Out.Test.Loss ? 0 : api::firstInfoQuery(Function)));
  if (!Asked || Asked->Name == "CL_PROGRAM_BINARIES" ||
      Function == "clGetPipeInfo" || Function == "clGetKernelSubGroupInfo")
    return Out.Shared.refuse("a replay cannot make this '" + Function +
                             "' query");
  const Operand &Handle = Call[Role::Object];
  std::string Object =
      Function == "clGetImageInfo"
          ? useImage(Out, Call, Handle, Use::Destination, {4, 4, 0}).Name
      : Function.starts_with("clGetProgram")
          ? useProgram(Out, nullptr)
          : useObject(Out, askedAbout(Function), Handle.Made);

  const trace::HostData &Into = Call.Host;
  bool IsScalar = Asked->Shape == api::InfoShape::Scalar;
  bool IsString = Asked->Shape == api::InfoShape::String;
  int64_t Width = Asked->Size ? Asked->Size : 8;
  // A size that an earlier query gave is enough for the answer.
  constexpr int64_t Ample = 16384;
  int64_t Size = IsScalar ? Width : Ample;
  const bool IsAboutName = Out.Test.as<rules::RefusedValue>();
  if (!IsAboutName)
    Size = Out.setting(Call, Role::Size, Size);
  Memory Answer{.Name = Out.Shared.name(
                    &Into, 0, Into.Name.empty() ? "answer" : Into.Name),
                .Element = Into.Element,
                .IsSuspect = !Out.Test.Loss};
  if (IsAboutName)
    Answer.Size = Size;
  else if (Into.VariableBytes)
    Answer.Size = Into.VariableBytes;
  else if (Out.Shared.Values.isSettled(Into.Bytes))
    Answer.Size = Out.checked(Out.Shared.Values.of(Into.Bytes), 0);
  // As the answer's type, where the program reads it as a number of its own.
  static const ir::Type Words[] = {{.Kind = ir::TypeKind::Integer, .Size = 4},
                                   {.Kind = ir::TypeKind::Integer, .Size = 8}};
  bool IsNumber = !exactName(Into.Element).empty() && sizeOf(Into.Element) > 1;
  if (Out.applies(Remedy::MatchQuery) && !IsString) {
    int64_t Count = IsScalar ? 1
                             : std::max<int64_t>(Size / sizeOf(Into.Element),
                                                 std::max(+Asked->MinCount, 1));
    Answer.Size = Size = times(Count, Width);
    if (IsNumber && sizeOf(Into.Element) != Width && (Width == 4 || Width == 8))
      Answer.Element = &Words[Width / 8];
  }
  Answer.Transferred = Size;
  Memory &Defined = defineMemory(Out, std::move(Answer), "host");
  // What the query leaves alone keeps its old contents, known or not.
  bool IsKnown = Out.Shared.Values.isSettled(Call.Pointee.quantity());
  Out.Shared.MadeUp |= !IsKnown;
  Defined.Definition->setList(
      "data", {IsKnown ? *Out.Shared.Values.of(Call.Pointee.quantity()) : -1});
  Step &Info = Out.add("info", &Call)
                   .set("call", Function)
                   .set("param", Asked->Value)
                   .set("size", Size)
                   .set("host", Defined.Name);
  if (!Object.empty())
    Info.set("object", Object);
  // Elements past the answer are stale in both runs, each in its own type.
  if (IsScalar || IsString || Asked->MinCount == 0 || !Defined.Size)
    Size = IsScalar ? sizeOf(Defined.Element) : Size;
  else
    Size = Asked->MinCount * sizeOf(Defined.Element);
  Out.add("observe")
      .set("memory", Defined.Name)
      .set("size", std::min(Size, Defined.Size.value_or(Size)));
}

} // namespace ocltidy::witness
