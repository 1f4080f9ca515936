#include "checks/witness/Arguments.h"
#include "checks/witness/Memory.h"
#include "checks/witness/Transfers.h"

using llvm::StringRef;
using ocltidy::eval::Value;
using ocltidy::ir::HandleKind;
using ocltidy::ir::TypeKind;

namespace json = llvm::json;

namespace ocltidy::witness {

static json::Array argumentData(const Event *SetArg, const ir::Type *Ty,
                                Setting &Shared) {
  std::optional<json::Value> Known =
      SetArg ? scalar(SetArg->Pointee.V, Shared.Values) : std::nullopt;
  int64_t Lanes =
      Ty && Ty->is(TypeKind::Vector) ? sizeOf(Ty) / sizeOf(Ty->Element) : 1;
  // Of an array, the trace has only the first element.
  Shared.MadeUp |= !Known || Lanes > 1 ||
                   (SetArg->Host.VariableBytes >
                    static_cast<uint64_t>(sizeOf(SetArg->Host.Element)));
  json::Array Data;
  for (int64_t I = 0; I < Lanes; ++I)
    Data.push_back(Known.value_or(StandInNumber));
  return Data;
}

Step &addArgument(Run &Out, StringRef Kernel, int64_t Index,
                  const Event *SetArg) {
  return Out.add("set-arg", SetArg).set("kernel", Kernel).set("index", Index);
}

void setAsDeclared(Run &Out, StringRef Kernel, int64_t Index,
                   const Event *SetArg, const ir::Type &Ty) {
  addArgument(Out, Kernel, Index, SetArg)
      .set("type", exactName(&Ty))
      .setValue("data", argumentData(SetArg, &Ty, Out.Shared));
}

void setAsGiven(Run &Out, StringRef Kernel, int64_t Index,
                const Event &SetArg) {
  const Operand &Pointer = SetArg[Role::Host], &Held = SetArg.Pointee;
  const ir::Type *Element = SetArg.Host.Element;
  auto Object = [&](const Operand &Handle) {
    const Event *Made = Handle.Made;
    if (Made && Made->Api->Handle == HandleKind::Sampler)
      return useObject(Out, HandleKind::Sampler, Made);
    return Made && Made->Does == Operation::CreateImage
               ? useImage(Out, SetArg, Handle, Use::Source, {4, 4, 0}).Name
               : useBuffer(Out, SetArg, Handle, Use::Source, nullptr).Name;
  };
  int64_t Size = Out.number(SetArg, Role::Size, 8);
  const char *Key = nullptr;
  std::string Name;
  if (Pointer.V.is(Value::Handle)) {
    Key = "handle";
    Name = Object(Pointer);
  } else if (Held.V.is(Value::Handle) ||
             (Element && Element->Handle != HandleKind::None)) {
    Key = "object";
    Name = Object(Held);
  } else if (Held.V.is(Value::Pointer)) {
    Key = "pointer";
    Name = useStandIn(Out, &Held, 0, "host memory", Held.V.Element, Use::Source)
               .Name;
  } else if (!Pointer.V.isNull()) {
    Key = "host";
    Name = Out.Shared.name(&Pointer, 0, SetArg.Host.Name);
    auto Has = static_cast<int64_t>(SetArg.Host.VariableBytes);
    if (!findMemory(Out, Name))
      defineMemory(Out,
                   {.Name = Name,
                    .Element = Element,
                    .Size = Has ? Has : Size,
                    .Transferred = Size,
                    .IsSuspect = true},
                   "host")
          .Definition->setValue("data",
                                argumentData(&SetArg, Element, Out.Shared));
  }
  Step &Set = addArgument(Out, Kernel, Index, &SetArg).set("size", Size);
  if (Key)
    Set.set(Key, Name);
}

/// The records that \p SetArg passes: the same numbers in both runs, laid out
/// as the host does in the flagged one and as the kernel does in the control.
static Memory &laidOut(Run &Out, const Event &SetArg, const ir::Type &Declared,
                       int64_t Items) {
  const ir::Type &Host = *Out.Test.Element;
  const ir::Type &Device = Declared.isPointer() ? *Declared.Element : Declared;
  llvm::SmallVector<Leaf> Given = leavesOf(Host), Wanted = leavesOf(Device);
  bool ByName = llvm::all_of(Wanted, [&](const Leaf &W) {
    return llvm::any_of(Given,
                        [&](const Leaf &G) { return G.Member == W.Member; });
  });
  // A scalar's number is its position in the kernel's record; 0 for padding.
  llvm::SmallVector<int64_t> InHost(Given.size()), InKernel(Wanted.size());
  for (auto [I, W] : llvm::enumerate(Wanted))
    for (auto [J, G] : llvm::enumerate(Given))
      if (ByName ? G.Member == W.Member && G.Position == W.Position : I == J)
        InHost[J] = InKernel[I] = static_cast<int64_t>(I) + 1;
  const ir::Type &Record = Out.IsControl ? Device : Host;
  llvm::ArrayRef<int64_t> Firsts = Out.IsControl ? InKernel : InHost;

  const Event *Creation = SetArg.passedBuffer();
  int64_t Count = Declared.isPointer() ? Items : 1;
  if (Creation)
    Count = Out.number(*Creation, Role::Size, times(Count, sizeOf(&Host))) /
            sizeOf(&Host);
  Count = std::max<int64_t>(Count, 1);
  Memory &Records = defineRecords(Out, Out.Shared.name(&SetArg, 0, "records"),
                                  Record, Count, Firsts);
  if (!Declared.isPointer())
    return Records;

  bool IsNamed = Creation && !Creation->Result->Name.empty();
  Memory &Buffer = defineMemory(
      Out,
      {.Kind = Memory::Buffer,
       .Name = Out.Shared.name(&SetArg, 1,
                               IsNamed ? Creation->Result->Name : "buffer"),
       .Made = Creation,
       .Size = Records.Size,
       .IsSuspect = true,
       .Source = &Records},
      "buffer", Creation);
  Buffer.Definition->set("flags", "CL_MEM_COPY_HOST_PTR")
      .set("host", Records.Name);
  // The bytes differ anyway; what counts is what the host finds in each member.
  for (int64_t Index = 0; Index < std::min<int64_t>(Count, 2); ++Index)
    for (auto [Scalar, First] : llvm::zip(leavesOf(Record), Firsts))
      if (First)
        Out.AfterLaunch.emplace_back()
            .set("op", "observe")
            .set("memory", Buffer.Name)
            .set("type", typeName(Scalar.Ty))
            .set("offset", Index * sizeOf(&Record) + Scalar.Offset)
            .set("size", sizeOf(Scalar.Ty))
            .set("label", Buffer.Name + "[" + std::to_string(Index) + "]." +
                              Wanted[First - 1].Member.str());
  return Buffer;
}

/// The numbers that \p SetArg passes: of the host's type in the flagged run,
/// and of the kernel's in the control.
static Memory &retyped(Run &Out, const rules::MismatchedElement &Wrong,
                       const ir::Type &Declared, int64_t Items) {
  const Event &SetArg = *Wrong.SetArg;
  const ir::Type *Element = Out.IsControl ? Declared.Element : Out.Test.Element;
  const Event *Creation = SetArg.passedBuffer();
  int64_t Bytes = times(Items, sizeOf(Out.Test.Element));
  if (Creation)
    Bytes = Out.number(*Creation, Role::Size, Bytes);
  bool IsNamed = Creation && !Creation->Result->Name.empty();
  Memory New{.Kind = Memory::Buffer,
             .Name = Out.Shared.name(
                 &SetArg, 1, IsNamed ? Creation->Result->Name : "buffer"),
             .Made = Creation,
             .Element = Element,
             .Size = times(Bytes / sizeOf(Out.Test.Element), sizeOf(Element)),
             .IsSuspect = true};
  Out.Shared.MadeUp = true;
  if (Wrong.Uploads)
    New.Source = &useStandIn(Out, &SetArg, 2, "numbers", Element, Use::Source);
  Memory &Buffer = defineMemory(Out, std::move(New), "buffer", Creation);
  if (Buffer.Source)
    Buffer.Definition->set("flags", "CL_MEM_COPY_HOST_PTR")
        .set("host", Buffer.Source->Name);
  return Buffer;
}

void setArgument(Run &Out, StringRef Kernel, const Event &Launch,
                 unsigned Index, const Event *SetArg, const Range &Shape) {
  const ir::Variable &Param = Launch.Kernel->params()[Index];
  const ir::Type &Ty = *Param.Ty;
  bool IsFocus = SetArg && SetArg == Out.Test.Focus;
  if (IsFocus && Out.Test.Cure == Remedy::MatchParameter && !Out.IsControl)
    return setAsGiven(Out, Kernel, Index, *SetArg);
  bool LaysOut = IsFocus && Out.Test.Cure == Remedy::KernelLayout;

  if (!Ty.isPointer() && !Ty.is(TypeKind::Handle)) {
    if (!exactName(&Ty).empty())
      return setAsDeclared(Out, Kernel, Index, SetArg, Ty);
    llvm::SmallVector<int64_t> Firsts(leavesOf(Ty).size(), StandInNumber);
    Memory &Record =
        LaysOut ? laidOut(Out, *SetArg, Ty, 1)
                : defineRecords(Out, Out.Shared.name(&Param, 0, Param.Name), Ty,
                                1, Firsts);
    addArgument(Out, Kernel, Index, SetArg).set("host", Record.Name);
    return;
  }

  Operand &Handle = Out.Shared.Handles[&Param];
  if (SetArg && SetArg->Pointee.V.is(Value::Handle))
    Handle = SetArg->Pointee;
  else if (SetArg && (*SetArg)[Role::Host].V.is(Value::Handle))
    Handle = (*SetArg)[Role::Host];
  if (IsFocus && Out.IsControl && Out.Test.as<rules::MismatchedImage>())
    Handle = {};
  const auto *Retypes = Out.Test.as<rules::MismatchedElement>();
  if (Ty.is(TypeKind::Handle)) {
    std::string Name;
    if (Ty.Handle == HandleKind::Sampler) {
      Out.Shared.MadeUp = true;
      Name = Out.Shared.name(&Param, 0, Param.Name);
      Out.add("sampler").set("id", Name);
    } else if (Ty.Name.contains("image")) {
      Memory &Image = useImage(Out, Launch, Handle, Use::Source,
                               {16, Ty.Name.contains("1d") ? 0 : 16,
                                Ty.Name.contains("3d") ? 16 : 0});
      Out.addResult(Image);
      Name = Image.Name;
    } else {
      Out.Shared.refuse("a replay cannot pass a '" + Ty.Name + "'");
    }
    addArgument(Out, Kernel, Index, SetArg).set("object", Name);
    return;
  }

  Reach Far = Out.Shared.Values.reach(Launch, Index);
  // The kernel was evaluated with the program's range, not with the fixed one.
  bool Reshapes =
      Out.Test.Cure == Remedy::MatchDimensions ||
      Out.Test.Cure == Remedy::WidenRanges ||
      llvm::any_of(Out.Test.Corrections, [&](const Correction &Fix) {
        return Fix.Call == &Launch && Fix.Is != Role::WaitCount;
      });
  Far.MayGoFurther |= Reshapes || Out.Test.Cure == Remedy::MatchParameter;
  Memory *Passed = nullptr;
  if (Ty.Space == ir::AddressSpace::Local) {
    Passed = &Out.Memories.emplace_back(
        Memory{.Kind = Memory::Local,
               .Name = Out.Shared.name(&Param, 0, Param.Name),
               .Definition = &addArgument(Out, Kernel, Index, SetArg),
               .Element = Ty.Element});
    if (SetArg && (*SetArg)[Role::Host].V.isNull())
      Passed->Size = Out.number(*SetArg, Role::Size, 1024);
  } else if (Retypes && Retypes->SetArg == SetArg) {
    Passed = &retyped(Out, *Retypes, Ty, Shape.items());
    addArgument(Out, Kernel, Index, SetArg).set("object", Passed->Name);
  } else if (SetArg && SetArg->Does == Operation::SetArgSvm) {
    int64_t Offset = 0;
    std::tie(Passed, Offset) =
        useHostMemory(Out, *SetArg, Role::Host, Use::Source);
    Far.Bytes += Offset;
    addArgument(Out, Kernel, Index, SetArg)
        .set("svm", Passed->Name)
        .setNonZero("svm_offset", Offset);
  } else if (SetArg && !IsFocus &&
             (SetArg->Pointee.V.isNull() || (*SetArg)[Role::Host].V.isNull())) {
    addArgument(Out, Kernel, Index, SetArg).set("size", 8);
    return;
  } else {
    // Where work is left undone, a store of zeros would hide it among zeros.
    bool NeedsContents =
        Far.Reads || Out.Test.Loss || Out.Test.Cure == Remedy::MatchDimensions;
    Passed = LaysOut
                 ? &laidOut(Out, *SetArg, Ty, Shape.items())
                 : &useBuffer(Out, Launch, Handle,
                              NeedsContents ? Use::Source : Use::Destination,
                              Ty.Element);
    addArgument(Out, Kernel, Index, SetArg).set("object", Passed->Name);
  }

  if (Far.MayGoFurther && !Passed->Size)
    Far.Bytes =
        std::max(Far.Bytes, times(Passed->Kind == Memory::Local
                                      ? 256
                                      : std::max<int64_t>(Shape.items(), 256),
                                  sizeOf(Ty.Element)));
  if (!Out.IsControl || !Reshapes || !Passed->Size ||
      Passed->Kind == Memory::Local)
    Passed->Reached = std::max(Passed->Reached, Far.Bytes);
  Passed->MayReachFurther |= Far.MayGoFurther;
  Passed->KernelWrites |= Far.Writes;
  Passed->IsSuspect |= Out.Test.Touch && Out.Test.Touch->Param == Index &&
                       !Out.Test.Corrections.empty();
  if (Far.Writes && !Ty.ConstTarget && !LaysOut &&
      Passed->Kind != Memory::Local)
    Out.addResult(*Passed);
}

} // namespace ocltidy::witness
