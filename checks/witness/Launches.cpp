#include "checks/witness/Launches.h"
#include "checks/witness/Arguments.h"
#include "checks/witness/Memory.h"
#include "llvm/ADT/Sequence.h"

using llvm::StringRef;
using ocltidy::binding::KernelInfo;
using ocltidy::ir::TypeKind;

namespace json = llvm::json;

namespace ocltidy::witness {

/// A project may drop hundreds of statuses, which do not depend on the kernel.
static constexpr size_t MaxSourceForLoss = 8 << 10, MaxSource = 4 << 20;
/// A replay must end within its time limit on a CPU device.
static constexpr int64_t MaxWorkItems = int64_t{1} << 26;
/// Devices limit the bytes of a kernel's arguments to a few thousand.
static constexpr int64_t MaxProbeRecord = 4096;

bool isUsable(Run &Out, const KernelInfo *Kernel) {
  if (!Kernel || !Kernel->Program || (!Kernel->Function && !Kernel->Missing) ||
      !Kernel->Program->Parsed.Error.empty())
    return false;
  size_t Size = Kernel->Program->Parsed.StandaloneText.size();
  return Size > 0 && Size < (Out.Test.Loss ? MaxSourceForLoss : MaxSource);
}

static json::Value probeType(const ir::Type *Element) {
  std::string Name = Element ? exactName(Element) : "int";
  return Name.empty() ? json::Value(std::min(sizeOf(Element), MaxProbeRecord))
                      : json::Value(Name);
}

std::string useProgram(Run &Out, const KernelInfo *Kernel,
                       const ir::Type *Element) {
  Step Program;
  std::string Name;
  if (isUsable(Out, Kernel)) {
    Name = Out.Shared.name(Kernel->Program, 0, "program");
    if (Out.Shared.Programs.get(Name))
      return Name;
    Program.set("source", Kernel->Program->Parsed.StandaloneText)
        .set("options", Kernel->Program->Options);
  } else {
    Out.Shared.MadeUp = true;
    Name = Out.Shared.name(&Out.Shared.Programs, sizeOf(Element), "probe");
    Program.setValue("probe", probeType(Element));
  }
  Out.Shared.Programs[Name] = std::move(Program.Keys);
  return Name;
}

std::string addKernel(Run &Out, const KernelInfo *Kernel, const Event *Made) {
  StringRef Wanted = isUsable(Out, Kernel) ? StringRef(Kernel->Name) : "store";
  std::string Name = Out.Shared.name(Kernel, 0, Wanted);
  std::string Program = useProgram(Out, Kernel);
  Out.add("kernel", Made)
      .set("id", Name)
      .set("program", Program)
      .set("name",
           Out.applies(Remedy::RenameKernel) ? Out.Test.KernelName : Wanted);
  return Name;
}

static Step &addLaunch(Run &Out, StringRef Kernel, const Range &Shape,
                       const Event *Call) {
  if (Shape.items() > MaxWorkItems || Shape.Dimensions > 16)
    Out.Shared.refuse("the launch is too large to replay");
  Step &Launch = Out.add("launch", Call)
                     .set("kernel", Kernel)
                     .set("work_dim", Shape.Dimensions)
                     .setList("global", Shape.Global);
  if (!Shape.Local.empty())
    Launch.setList("local", Shape.Local);
  if (!Shape.Offset.empty())
    Launch.setList("offset", Shape.Offset);
  return Launch;
}

/// What the driver reads where \p Numbers are only \p Width bytes each.
static void readAsSizes(llvm::SmallVectorImpl<int64_t> &Numbers, size_t Width) {
  llvm::SmallVector<int64_t, 3> Read(Numbers.size());
  for (auto [Index, Number] : llvm::enumerate(Numbers))
    Read[Index * Width / 8] |= Number << (Index * Width % 8 * 8);
  Numbers = Read;
}

static void matchDimensions(Run &Out, const Event &Launch, Range &Shape) {
  Shape.Local.clear();
  if (const binding::Access *Touch = Out.Test.Touch) {
    // One step in the missing dimension moves the access by a row.
    Quantity Id = Launch.Run->MissingId[Shape.Dimensions];
    Quantity Moved =
        Id.algebra().rewrite(Touch->Offset, [&](const symbolic::Symbol &S) {
          return S.Self == Id ? Id.algebra().number(1) : Quantity();
        });
    int64_t Row = Out.checked(Out.Shared.Values.of(Moved - Touch->Offset), 1) /
                  sizeOf(Launch.Kernel->params()[Touch->Param].Ty->Element);
    // A row of memory may be longer than a row of work-items.
    int64_t Items = Shape.Global.back();
    Row = std::clamp<int64_t>(Row, 1, MaxWorkItems);
    while (Items % Row != 0)
      --Row;
    Shape.Global.back() = Row;
    Shape.Global.push_back(Items / Row);
    ++Shape.Dimensions;
    return;
  }
  // The work-items were meant to be told apart if the buffers have room for it.
  int64_t Items = Shape.items();
  bool HasRoom = llvm::all_of(Launch.Arguments, [&](const Event *SetArg) {
    const Event *Buffer = SetArg ? SetArg->passedBuffer() : nullptr;
    return !Buffer || !SetArg->parameter() ||
           Out.number(*Buffer, Role::Size) >=
               times(Items, sizeOf(SetArg->parameter()->Ty->Element));
  });
  Shape.Dimensions = llvm::bit_width(Launch.Kernel->summary().IdsUsed);
  Shape.Global.resize(Shape.Dimensions);
  if (HasRoom && Shape.items() > 0)
    Shape.Global.back() *= Items / Shape.items();
}

static Range rangeOf(Run &Out, const Event &Launch) {
  if (Launch.Does != Operation::Launch || !Launch[Role::GlobalSize]) {
    Out.Shared.MadeUp |= Launch.Api->Name != "clEnqueueTask";
    return {.Global = {1}};
  }
  Range Shape{.Dimensions = Out.setting(Launch, Role::WorkDim, 1)};
  auto Read = [&](Role Is, int64_t Otherwise) {
    const trace::Extent &Array = Launch.extent(Is);
    llvm::SmallVector<int64_t, 3> Numbers;
    if (Is != Role::GlobalSize && !Array.Items[0])
      return Numbers;
    // What lies past the end of the program's array is not known.
    for (unsigned I = 0; I < Shape.Dimensions && I < 3; ++I) {
      bool IsPast = Array.Length && I >= Array.Length;
      Out.Shared.MadeUp |= IsPast;
      Numbers.push_back(IsPast ? 0 : Out.item(Launch, Is, I, Otherwise));
    }
    size_t Width = sizeOf(Array.Element);
    if (Out.Test.Cure == Remedy::WidenRanges && !Out.IsControl && Width > 1 &&
        Width < 8) {
      Out.Shared.MadeUp = true;
      readAsSizes(Numbers, Width);
    }
    return Numbers;
  };
  Shape.Global = Read(Role::GlobalSize, StandInNumber);
  Shape.Local = Read(Role::LocalSize, 1);
  Shape.Offset = Read(Role::GlobalOffset, 0);

  if (&Launch == Out.Test.Focus && Out.Test.as<rules::IgnoredGroupSize>()) {
    if (Out.IsControl) {
      llvm::ArrayRef<uint32_t> Required =
          Launch.Kernel->Function->Code->RequiredGroup;
      Shape = {.Global = {Required.begin(), Required.end()},
               .Local = {Required.begin(), Required.end()},
               .Dimensions = 3};
    }
    return Shape;
  }

  // Groups that do not fit would fail a control that is about something else.
  bool IsAboutShape =
      &Launch == Out.Test.Focus && !Out.IsControl &&
      (Out.Test.Cure == Remedy::WidenRanges ||
       Out.Test.as<rules::UnsetItem>() ||
       Out.correction(Launch, Role::WorkDim) ||
       llvm::any_of(Out.Test.Corrections, [](const Correction &Fix) {
         return Fix.Is == Role::LocalSize;
       }));
  bool Fits =
      llvm::all_of(llvm::zip(Shape.Global, Shape.Local), [](auto Sides) {
        auto [Global, Local] = Sides;
        return Local > 0 && Global % Local == 0;
      });
  if (IsAboutShape)
    Out.Shared.Symptom = "error-code";
  else if (!Fits) {
    Out.Shared.MadeUp |= !Out.IsControl;
    Shape.Local.clear();
  }
  if (Out.applies(Remedy::MatchDimensions))
    matchDimensions(Out, Launch, Shape);
  return Shape;
}

/// For each parameter, the call that sets it for the launch \p Call. Where the
/// launch is not in view, these are the last calls on the same kernel.
static llvm::SmallVector<const Event *> argumentsOf(const Event &Call,
                                                    const trace::Trace &Seen) {
  llvm::SmallVector<const Event *> Sets(Call.Arguments.begin(),
                                        Call.Arguments.end());
  Sets.resize(Call.Kernel->params().size());
  if (Call.Does == Operation::Launch)
    return Sets;
  const Event *Made = Call[Role::Kernel] ? Call[Role::Kernel].Made : &Call;
  auto Note = [&](const Event &Set) {
    if (Set.parameter() && Set[Role::Kernel].Made == Made)
      Sets[*Set[Role::Index].constant()] = &Set;
  };
  for (const Event *Other : Seen.Events)
    Note(*Other);
  Note(Call);
  return Sets;
}

Step &replayLaunch(Run &Out, const Event &Call) {
  const Event *Launch = Call.Does == Operation::Launch ? &Call : nullptr;
  const Event *Made =
      Call.Does == Operation::CreateKernel ? &Call : Call[Role::Kernel].Made;
  Range Shape = rangeOf(Out, Call);
  bool IsBound = isUsable(Out, Call.Kernel) && Call.Kernel->Function;
  std::string Kernel = addKernel(Out, IsBound ? Call.Kernel : nullptr, Made);
  if (!IsBound) {
    static const ir::Type Int{
        .Kind = TypeKind::Integer, .Signed = true, .Size = 4};
    Memory &Output = createBuffer(Out, Out.Shared.name(&Int, 0, "out"), nullptr,
                                  nullptr, Use::Destination, &Int);
    Range Ends = Shape;
    for (auto [Side, Start] : llvm::zip(Ends.Global, Shape.Offset))
      Side += Start;
    Output.Reached = times(Ends.items(), Shape.Offset.empty() ? 4 : 8);
    Out.addResult(Output);
    bool SetsFocus =
        Out.Test.Loss && (Out.Test.Focus->Does == Operation::SetArg ||
                          Out.Test.Focus->Does == Operation::SetArgSvm);
    addArgument(Out, Kernel, 0, SetsFocus ? Out.Test.Focus : nullptr)
        .set("object", Output.Name);
    return addLaunch(Out, Kernel, Shape, Launch);
  }

  llvm::SmallVector<const Event *> Sets = argumentsOf(Call, Out.Shared.Seen);
  Out.DataIndexes =
      llvm::any_of(llvm::seq<unsigned>(Sets.size()), [&](unsigned I) {
        return Call.Run && Out.Shared.Values.reach(Call, I).MayGoFurther;
      });
  for (auto [Index, SetArg] : llvm::enumerate(Sets))
    if (Out.IsControl || Out.Test.Cure != Remedy::SetAllArguments ||
        !llvm::is_contained(Call.Unset, Index))
      setArgument(Out, Kernel, Call, Index, SetArg, Shape);
  Step &Command = addLaunch(Out, Kernel, Shape, Launch);
  for (Step &Later : std::exchange(Out.AfterLaunch, {}))
    Out.Steps.push_back(std::move(Later));
  return Command;
}

void probeStore(Run &Out, Memory &Into, const ir::Type *Element,
                int64_t Count) {
  std::string Kernel = Out.Shared.name(&Out.Test, 0, "store");
  std::string Program = useProgram(Out, nullptr, Element);
  Out.add("kernel")
      .set("id", Kernel)
      .set("program", Program)
      .set("name", "store");
  addArgument(Out, Kernel, 0)
      .set(Into.Kind == Memory::Svm ? "svm" : "object", Into.Name);
  addLaunch(Out, Kernel, {.Global = {Count}}, nullptr);
  Into.Reached = std::max(Into.Reached, times(Count, sizeOf(Element)));
}

void probeValue(Run &Out, const Event &SetArg, const ir::Type *Declared) {
  // A kernel whose body does not parse still has its signature.
  if (const ir::Variable *Param = SetArg.parameter();
      !Declared && Param && !exactName(Param->Ty).empty())
    Declared = Param->Ty;
  // A record, so that the driver checks no more than it did for the kernel.
  ir::Type Bytes{
      .Size = static_cast<uint64_t>(
          Declared ? sizeOf(Declared) : Out.number(SetArg, Role::Size, 8))};
  if (sizeOf(&Bytes) > MaxProbeRecord)
    return Out.Shared.refuse("the argument is too large to replay");
  std::string Kernel = Out.Shared.name(&Out.Test, 0, "value");
  std::string Program = useProgram(Out, nullptr, &Bytes);
  Out.add("kernel")
      .set("id", Kernel)
      .set("program", Program)
      .set("name", "value");
  Memory &Output = createBuffer(Out, Out.Shared.name(&SetArg, 0, "argument"),
                                nullptr, nullptr, Use::Destination,
                                Declared ? Declared : SetArg.Host.Element);
  Output.Size = sizeOf(&Bytes);
  Out.addResult(Output);
  addArgument(Out, Kernel, 0).set("object", Output.Name);
  if (Out.IsControl && Declared)
    setAsDeclared(Out, Kernel, 1, &SetArg, *Declared);
  else
    setAsGiven(Out, Kernel, 1, SetArg);
  addLaunch(Out, Kernel, {.Global = {1}}, nullptr);
}

void probeLocal(Run &Out, const Event &SetArg, const ir::Type *Element,
                int64_t Count) {
  Out.Shared.MadeUp = true;
  Out.Shared.Symptom = "overrun";
  Out.add("use-local", &SetArg)
      .set("size", Out.number(SetArg, Role::Size))
      .setValue("type", probeType(Element))
      .set("count", Count);
}

} // namespace ocltidy::witness
