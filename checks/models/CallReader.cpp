#include "checks/models/CallReader.h"
#include "checks/api/Constants.h"
#include "checks/models/HostMemory.h"
#include "spec/ImageFormats.h"

using llvm::StringRef;
using ocltidy::eval::Memory;
using ocltidy::eval::Slot;
using ocltidy::ir::TypeKind;

namespace ocltidy::models {

/// Each entry of a wait list is looked at on its own. Real lists hold a few
/// events, and real programs a few hundred lines of source at most.
static constexpr int64_t MaxListLength = 64;

const ir::Type &eventType(int64_t Size) {
  static const ir::Type Narrow{
      .Kind = TypeKind::Handle, .Handle = ir::HandleKind::Event, .Size = 4};
  static const ir::Type Wide{
      .Kind = TypeKind::Handle, .Handle = ir::HandleKind::Event, .Size = 8};
  return Size == 4 ? Narrow : Wide;
}

static bool mayHaveVendorFlags(Quantity Flags) {
  auto HasOthers = [](Quantity Q) {
    return (Q.constant().value_or(0) & ~api::CoreMemoryFlags) != 0;
  };
  bool Found = HasOthers(Flags);
  if (Flags)
    symbolic::forEachSymbol(Flags.folded(), [&](const symbolic::Symbol &S) {
      if (S.Kind == symbolic::Symbol::Choice || S.Operator == ir::Op::BitOr)
        Found |= HasOthers(S.Left) || HasOthers(S.Right);
    });
  return Found;
}

CallReader::CallReader(eval::Evaluator &Eval, Texts &Strings,
                       const Knowledge &Known, const eval::Invocation &Call)
    : Read{.Does = Call.Api->Does,
           .Api = Call.Api,
           .Call = Eval.Stack.site(*Call.Call),
           .Reached = Eval.path(),
           .PointerSize = Eval.Stack.frame().Home->PointerSize},
      Eval(Eval), Strings(Strings), Known(Known), Call(Call), Api(*Call.Api) {
  Read.InGeneralPass = Eval.Stack.InGeneralPass;
  for (auto [Index, Param] : llvm::enumerate(Api.Params))
    if (Index < Call.Args.size() && Param.Is != Role::None)
      readArgument(Index, Param);
    else if (Index < Call.Args.size())
      readOther(Index, Param);
  for (const auto &[Param, Number] : Api.Constants)
    supply(Param.Is, Param.Name, Eval.Math.number(Number));
  if (std::optional<unsigned> Index = Api.position(Role::Source);
      Index && Index < Call.Args.size())
    readSource(*Index);

  readProperties();
  if (Read[Role::HostEnd])
    readIterators();
  bool Creates = Read.Does == Operation::CreateBuffer ||
                 Read.Does == Operation::CreateImage;
  if (Creates && Read[Role::Host] &&
      mayHaveVendorFlags(Read[Role::Flags].quantity()))
    Read.Operands[Role::Host].V = {};
  else if (Read[Role::Host] && !Read.Host.In)
    Read.Host = describeHost(Eval, Read[Role::Host]);
  if (Read[Role::Host2])
    Read.Host2 = describeHost(Eval, Read[Role::Host2]);
  if (Read.Does == Operation::CreateImage)
    readImage();
  if (Read.Does == Operation::CreateSubBuffer)
    readSubRegion();
  if ((Read.Does == Operation::SetArg || Read.Does == Operation::Query) &&
      Read.Host.In && !Read.Pointee) {
    const Operand &Pointer = Read[Role::Host];
    const ir::Type *Ty = Read.Host.Element;
    // A class that holds just a handle is passed as that handle.
    while (Ty && Ty->is(TypeKind::Record) && Ty->Fields.size() == 1)
      Ty = Ty->Fields.front()->Ty;
    if (Ty && !Ty->isAggregate())
      Read.Pointee =
          operand(Eval.Access.peek(Pointer.V, *Ty), Pointer.At, Pointer.Name);
    else if (Ty && Read.Does == Operation::SetArg)
      readMembers(Pointer.V, *Ty, 0);
  }
  if (Read.Does == Operation::SetArgSvm)
    Read.Allocation = Known.Creations.lookup(Read.Host.In);
  readWaitList();
  readKernel();
}

void CallReader::readMembers(const Value &Pointer, const ir::Type &Ty,
                             int64_t Offset) {
  // A record of parameters has its sizes among its first few numbers.
  constexpr size_t MaxMembers = 16;
  if (Ty.is(TypeKind::Integer) && Ty.Size >= 4 &&
      Read.Members.size() < MaxMembers) {
    if (Value Held = Eval.Access.peek(
            Eval.World.advance(Pointer, Eval.Math.number(Offset)), Ty);
        Held.is(Value::Integer))
      Read.Members.push_back({Offset, &Ty, Held});
  } else if (Ty.is(TypeKind::Vector)) {
    for (uint64_t I = 0; I < Ty.Count; ++I)
      readMembers(Pointer, *Ty.Element,
                  Offset + static_cast<int64_t>(I * Ty.Element->Size));
  } else if (Ty.is(TypeKind::Record) && !Ty.Irregular) {
    for (const ir::Field *Member : Ty.Fields)
      readMembers(Pointer, *Member->Ty,
                  Offset + static_cast<int64_t>(Member->Offset));
  }
}

/// Whether an event would say nothing about \p V.
static bool isBlank(const Value &V, const Knowledge &Known) {
  bool Blank = true;
  eval::forEachLeaf(V, [&](const Value &Leaf) {
    const Event *Made = Known.creation(Leaf);
    bool Opaque =
        Leaf.is(Value::Handle) &&
        (!Made || (Made->Kernel && !Made->Kernel->Function) ||
         (Leaf.Target->HandleKind == ir::HandleKind::Program && !Made->Source));
    Blank &= Leaf.Kind <= Value::Integer || Opaque;
  });
  return Blank;
}

/// Whether any finding about what \p A creates holds for \p B's as well.
static bool areAlike(const Event &A, const Event &B,
                     std::optional<int64_t> Argument) {
  if (A.Kernel && B.Kernel)
    return A.Kernel->hasSignatureOf(*B.Kernel) ||
           (Argument && A.Kernel->agreesOn(*Argument, *B.Kernel));
  return A.createsBuffer() && A.Call->At == B.Call->At &&
         llvm::all_of(std::array{Role::Size, Role::Flags}, [&](Role Is) {
           Quantity X = A[Is].quantity(), Y = B[Is].quantity();
           return X && Y && X.constant() == Y.constant() &&
                  symbolic::spell(X) == symbolic::spell(Y);
         });
}

Value CallReader::definite(const Value &Given) {
  Value V = Eval.Mem.resolve(Given);
  if (!V.is(Value::Either))
    return V;
  if (!Undecided) {
    Undecided = V.Arms->If;
    // Two ways to have set an argument differ only in the handle that they set.
    auto Meaning = [](const Value &Arm) {
      const auto *Set = Arm.is(Value::Token)
                            ? static_cast<const Event *>(Arm.Payload)
                            : nullptr;
      return Set && Set->Pointee.V.is(Value::Handle) ? Set->Pointee.V : Arm;
    };
    Value Then = Meaning(V.Arms->Then), Else = Meaning(V.Arms->Else);
    std::optional<unsigned> Index = Api.position(Role::Index);
    std::optional<int64_t> Argument =
        Index && Index < Call.Args.size()
            ? Eval.Access.argument(Call, *Index).quantity().constant()
            : std::nullopt;
    auto Against = [&](const Value &Own, const Value &Other) {
      bool Safe = Own.Kind > Value::Integer;
      eval::forEachLeaf(Other, [&](const Value &Theirs) {
        eval::forEachLeaf(Own, [&](const Value &Mine) {
          const Event *A = Known.creation(Mine), *B = Known.creation(Theirs);
          Safe &= isBlank(Theirs, Known) ||
                  (Own.is(Value::Either) && isBlank(Mine, Known)) ||
                  (A && B && areAlike(*A, *B, Argument));
        });
      });
      return Safe ? symbolic::Fact::Tested : symbolic::Fact::Guessed;
    };
    Why = {Against(Then, Else), Against(Else, Then)};
  }
  return {};
}

const eval::Text *CallReader::definiteText(const Value &V) {
  Value One = definite(V);
  if (One.isNull())
    One = Strings.literal("");
  return One.is(Value::String) ? One.Characters : nullptr;
}

Operand CallReader::operand(const Value &V, const Site *At, StringRef Name) {
  Value One = definite(V);
  One.From = V.From;
  return {One, At, Name, Known.creation(One)};
}

void CallReader::supply(Role Is, StringRef Name, Quantity Q) {
  Read.Operands[Is] = {Value::integer(Q), Read.Call, Name};
}

/// No event is split for such a parameter: only what is certain of it counts.
void CallReader::readOther(size_t Index, const api::Parameter &Param) {
  const ir::Type &Ty = Call.type(Index);
  if (Param.Name.size() < 2 || Param.Name == "this" || Api.Extension ||
      Ty.isAggregate() || Ty.ownsStorage())
    return;
  Value Given = Eval.Mem.resolve(Eval.Access.argument(Call, Index));
  Operand &Added = Read.Others.emplace_back(Operand{
      Given, Given.From ? Given.From : Eval.Stack.site(*Call.Nodes[Index]),
      Param.Name, Known.creation(Given)});
  if (Ty.isPointer() && Ty.Element->Size)
    Added.Entries =
        countEntries(Eval, Added, static_cast<int64_t>(Ty.Element->Size));
}

void CallReader::readArgument(size_t Index, const api::Parameter &Param) {
  const ir::Type &Ty = Call.type(Index);
  if (Param.Is == Role::Typed)
    return readTyped(Index, Param);
  // An out-parameter that is passed by reference is wanted as an address.
  Value Given = Param.Is == Role::Status ? Call.Args[Index]
                                         : Eval.Access.argument(Call, Index);
  const Site *At =
      Given.From ? Given.From : Eval.Stack.site(*Call.Nodes[Index]);
  if (Param.Is == Role::WaitList && Ty.isPointer() && Ty.Element &&
      Ty.Element->is(TypeKind::Sequence) && !Given.isNull())
    Given = Eval.Access.peek(Given, *Ty.Element);
  if (Param.Is == Role::Source)
    return;
  if (Param.Is == Role::Name || Param.Is == Role::Options) {
    Text = definiteText(Strings.of(Call, Index));
    Read.Operands[Param.Is] = {Given, At, Param.Name};
    return;
  }
  // Which queue or status variable is used never decides a finding alone.
  bool MaySplit = Param.Is != Role::Status && Param.Is != Role::EventOut &&
                  Param.Is != Role::Queue;
  Operand &Added = Read.Operands[Param.Is] =
      MaySplit ? operand(Given, At, Param.Name)
               : Operand{Given, At, Param.Name, Known.creation(Given)};
  switch (Param.Is) {
  case Role::Origin:
  case Role::Origin2:
  case Role::Region:
  case Role::GlobalOffset:
  case Role::GlobalSize:
  case Role::LocalSize:
    return readExtent(Param.Is, Added, Ty);
  case Role::Pattern:
    if (Api.Binding) {
      Read.Pointee = Added;
      supply(Role::PatternSize, "pattern", Eval.Math.sizeOf(Ty));
    } else if (const ir::Type *Element = Added.V.Element;
               Element && !Element->isAggregate()) {
      Read.Pointee =
          operand(Eval.Access.peek(Added.V, *Element), At, Param.Name);
    }
    return;
  case Role::Kernels:
  case Role::Flags:
    Added.Entries = countEntries(Eval, Added, 8);
    return;
  case Role::Host:
    // An SVM vector is passed as a whole.
    if (Ty.is(TypeKind::Sequence) && Added.V.is(Value::Pointer))
      Added.V.Element = Ty.Element;
    return;
  default:
    return;
  }
}

/// `setArg(i, value)` and `getInfo(name, &value)` take their size from the
/// type.
void CallReader::readTyped(size_t Index, const api::Parameter &Param) {
  const ir::Type *Ty = &Call.type(Index);
  Value Address = Call.Args[Index];
  const Site *At = Address.From;
  if (Read.Does == Operation::Query)
    Ty = Ty->Element;
  if (!Ty || Ty->ownsStorage()) {
    Read.Operands[Role::Typed] = {Address, At, Param.Name};
    return;
  }
  // Functors, and the old bindings' setArg, take the value itself.
  if (Read.Does != Operation::Query && !Call.isAddress(Index) &&
      !Ty->isAggregate()) {
    Address = Eval.Access.temporary(*Ty);
    Eval.Access.store(Address, *Ty, Call.Args[Index], *Call.Call);
    Address.From = At;
  }
  if (Ty->Name.ends_with("LocalSpaceArg")) {
    Value Size = Eval.Access.peek(Address, Eval.Stack.sizeType());
    Read.Operands[Role::Size] = {Size, Size.From ? Size.From : At, "size"};
    Read.Operands[Role::Host] = {Eval.World.number(0), At, Param.Name};
    return;
  }
  bool IsWrapper = Ty->is(TypeKind::Wrapper);
  Read.Operands[Role::Size] = {
      Value::integer(IsWrapper ? Eval.Math.number(Read.PointerSize)
                               : Eval.Math.sizeOf(*Ty)),
      At, Param.Name};
  Read.Operands[Role::Host] = operand(Address, At, Param.Name);
  Read.Operands[Role::Typed] = Read[Role::Host];
  Read.Host = describeHost(Eval, Read[Role::Host]);
  Read.Host.Element = Ty;
  while (Read.Host.Element->is(TypeKind::Array))
    Read.Host.Element = Read.Host.Element->Element;
  Read.Host.VariableBytes = IsWrapper ? Read.PointerSize : Ty->Size;
}

void CallReader::readExtent(Role Is, const Operand &Whole,
                            const ir::Type &Declared) {
  Extent &Added = Read.Extents[Is];
  Added.Whole = Whole;
  if (!Whole.V.is(Value::Pointer))
    return;
  if (Declared.is(TypeKind::Container)) {
    std::optional<int64_t> Length =
        Eval.Mem.get(*Whole.V.Target, Slot::Length).quantity().constant();
    if (Length == 0)
      Added.Whole.V = Eval.World.number(0);
    Added.Length = Length.value_or(0);
    Added.Element = &Memory::Word;
    if (Is == Role::GlobalSize && Length)
      supply(Role::WorkDim, "global", Eval.Math.number(*Length));
  } else {
    HostData Array = describeHost(Eval, Whole);
    Added.Element = Array.Element;
    if (Array.Element && Array.Element->is(TypeKind::Integer))
      Added.Length = std::max<int64_t>(Array.count().constant().value_or(0), 0);
  }
  const ir::Type &Ty = Added.Element && Added.Element->is(TypeKind::Integer)
                           ? *Added.Element
                           : Eval.Stack.sizeType();
  for (unsigned I = 0;
       Added.isGiven() && I < (Added.Length ? std::min(Added.Length, 3U) : 3);
       ++I)
    Added.Items[I] =
        field(Whole, I * static_cast<int64_t>(Ty.Size), Ty,
              Eval.World.Strings.save(Whole.Name + "[" + llvm::Twine(I) + "]"));
}

Operand CallReader::field(const Operand &Record, int64_t Offset,
                          const ir::Type &Ty, StringRef Name) {
  Value Held = Eval.Access.peek(
      Eval.World.advance(Record.V, Eval.Math.number(Offset)), Ty);
  return {Held, Held.From ? Held.From : Record.At, Name, nullptr, Record.At};
}

/// The bindings' buffers and copies that take a range of iterators.
void CallReader::readIterators() {
  const Value &Begin = Read[Role::Host].V, &End = Read[Role::HostEnd].V;
  const ir::Type *Element = innermost(Begin.Element);
  if (Begin.is(Value::Pointer) && Begin.object() == End.object() && Element) {
    Quantity Size = Eval.Math.sizeOf(*Element);
    supply(Role::Size, "endIterator",
           Eval.Math.quotient(End.Q - Begin.Q, Size.folded()) * Size);
  }
  if (Read.Does != Operation::CreateBuffer) {
    supply(Role::Offset, "offset", Eval.Math.number(0));
    supply(Role::Blocking, "blocking", Eval.Math.number(1));
    return;
  }
  std::optional<int64_t> ReadOnly = Read[Role::ReadOnly].constant();
  std::optional<int64_t> UsesHost = Read[Role::Switch].constant();
  // The bindings copy the data through a blocking map.
  if (UsesHost.value_or(0) == 0)
    supply(Role::Blocking, "blocking", Eval.Math.number(1));
  if (ReadOnly && UsesHost)
    supply(Role::Flags, "readOnly",
           Eval.Math.number(static_cast<int64_t>(
               (*ReadOnly ? api::ReadOnly : api::ReadWrite) |
               (*UsesHost ? api::UseHostPtr : api::CopyHostPtr))));
}

void CallReader::readImage() {
  static const ir::Type Code{.Kind = TypeKind::Integer, .Size = 4};
  auto Channel = [&](int64_t Offset, StringRef Name) {
    return Read.Others
        .emplace_back(field(Read[Role::Format], Offset, Code, Name))
        .constant()
        .value_or(0);
  };
  Read.ChannelOrder = Channel(0, "image_channel_order");
  Read.ChannelType = Channel(4, "image_channel_data_type");
  Read.PixelSize = spec::pixelSize(Read.ChannelOrder, Read.ChannelType);
  using enum api::ImageType;
  Operand Descriptor = Read[Role::Descriptor];
  if (!Descriptor) {
    bool IsFlat =
        Api.Name == "clCreateImage2D" || (Api.Binding && Read[Role::Height]);
    Read.ImageType = Read[Role::Depth] ? ThreeD
                     : IsFlat          ? TwoD
                     : Api.Binding     ? OneD
                                       : Unknown;
    return;
  }
  if (!Descriptor.V.is(Value::Pointer) || !Descriptor.V.Element)
    return;
  auto Member = [&](StringRef Name) {
    for (const ir::Field *One : Descriptor.V.Element->Fields)
      if (One->Name == Name)
        return field(Descriptor, static_cast<int64_t>(One->Offset), *One->Ty,
                     Name);
    return Operand();
  };
  int64_t Type = Member("image_type").constant().value_or(0);
  if (Type >= static_cast<int64_t>(TwoD) &&
      Type <= static_cast<int64_t>(OneDBuffer))
    Read.ImageType = static_cast<api::ImageType>(Type);
  for (StringRef Name : {"image_type", "num_mip_levels", "num_samples"})
    Read.Others.push_back(Member(Name));
  // The last member lies in a union that has no name.
  if (llvm::ArrayRef<const ir::Field *> Members = Descriptor.V.Element->Fields;
      !Members.empty())
    Read.Others.push_back(field(Descriptor,
                                static_cast<int64_t>(Members.back()->Offset),
                                Eval.Stack.pointerType(), "mem_object"));
  Read.MipLevels = Member("num_mip_levels").constant().value_or(0);
  auto Take = [&](Role Is, StringRef Name) {
    if (Operand Given = Member(Name))
      Read.Operands[Is] = Given;
  };
  Take(Role::Width, "image_width");
  Take(Role::RowPitch2, "image_row_pitch");
  bool HasRows = Read.ImageType == TwoD || Read.ImageType == TwoDArray ||
                 Read.ImageType == ThreeD;
  if (HasRows || Read.ImageType == OneDArray)
    Take(Role::Height, HasRows ? "image_height" : "image_array_size");
  if (Read.ImageType == ThreeD || Read.ImageType == TwoDArray)
    Take(Role::Depth,
         Read.ImageType == ThreeD ? "image_depth" : "image_array_size");
  if (Read[Role::Depth] || Read.ImageType == OneDArray)
    Take(Role::SlicePitch2, "image_slice_pitch");
}

/// A queue's flags are the bits of CL_QUEUE_PROPERTIES, however they are given.
void CallReader::readProperties() {
  bool OfQueue = Read.Does == Operation::CreateQueue;
  Operand List = Read.propertyList();
  if (!List.V.is(Value::Pointer) || Api.Described)
    return;
  // Those of a context are as wide as pointers, and all others have 8 bytes.
  const ir::Type &Ty = Api.Name.starts_with("clCreateContext")
                           ? Eval.Stack.sizeType()
                           : Memory::Word;
  Operand Flags{Eval.World.number(0), List.At, List.Name};
  for (int64_t I = 0; I < (List.Entries ? List.Entries : MaxListLength); ++I) {
    const Operand &Entry = Read.Properties.emplace_back(
        field(List, I * static_cast<int64_t>(Ty.Size), Ty, List.Name));
    if (I % 2 == 0 && Entry.constant().value_or(0) == 0)
      break;
    if (I % 2 == 1 && Read.Properties[I - 1].constant() == api::QueueProperties)
      Flags = Entry;
  }
  if (!OfQueue)
    return;
  Read.Others.push_back(List);
  bool Ends = Read.Properties.size() % 2 && Read.Properties.back().V.isNull();
  bool IsWellFormed = Ends && Read.Properties.front().constant() > 15;
  if (Flags.Within || IsWellFormed || (Ends && Read.Properties.size() == 1))
    Read.Operands[Role::Flags] = Flags;
}

void CallReader::readSubRegion() {
  Operand Region = Read[Role::SubRegion];
  Read.RegionType = Region.V.is(Value::Pointer) ? Region.V.Element : nullptr;
  Read.Operands[Role::Offset] =
      field(Region, 0, Eval.Stack.sizeType(), "origin");
  Read.Operands[Role::Size] =
      field(Region, Read.PointerSize, Eval.Stack.sizeType(), "size");
}

void CallReader::readSource(size_t Index) {
  const ir::Type &Ty = Call.type(Index);
  Value List = Eval.Access.argument(Call, Index);
  Operand &Given =
      Read.Operands[Role::Source] = {List, Call.Args[Index].From, "strings"};
  // A wrapper may take the one string itself.
  if (Ty.is(TypeKind::Text) || (Ty.Element && Ty.Element->Size == 1)) {
    Read.Source = definiteText(Strings.of(Call, Index));
    return;
  }
  List = definite(List);
  if (!Api.Binding && Given)
    Given.Entries = countEntries(Eval, Given, Read.PointerSize);
  if (!List.is(Value::Pointer) || !Ty.Element)
    return;
  std::optional<int64_t> Count =
      Ty.is(TypeKind::Sequence)
          ? Eval.Mem.get(*List.Target, Slot::Length).quantity().constant()
          : Read[Role::Count].constant();
  if (!Count || *Count > 4 * MaxListLength)
    return;
  // A pointer, a string and the old bindings' pair all start with the text.
  Value Whole = Strings.literal("");
  for (int64_t I = 0; I < *Count; ++I) {
    Value Entry = Eval.World.advance(
        List, Eval.Math.number(I * static_cast<int64_t>(Ty.Element->Size)));
    SourceString &One = Read.Strings.emplace_back();
    One.Pointer = {Eval.Access.peek(Entry, Ty.Element->isAggregate()
                                               ? Eval.Stack.pointerType()
                                               : *Ty.Element),
                   Read[Role::Source].At, "strings"};
    Value Part = definite(Strings.at(One.Pointer.V));
    if (std::optional<std::string> Characters = literalText(Part))
      One.Characters = Characters->size();
    if (One.Pointer)
      One.Bytes = countEntries(Eval, One.Pointer, 1);
    // A length of 0, like no lengths at all, means the whole string.
    if (!Api.Binding && !Api.Described)
      One.Length = Read[Role::Lengths];
    if (Read[Role::Lengths].V.object())
      One.Length = field(Read[Role::Lengths], Read.PointerSize * I,
                         Eval.Stack.sizeType(), "lengths");
    int64_t Length = One.Length.constant().value_or(0);
    if (Length > 0 && Part.is(Value::String) &&
        Part.Characters->Pieces.size() == 1)
      Part = Strings.prefix(Part.Characters->Pieces.front(), Length);
    Whole = Strings.concat(Whole, Part);
  }
  Read.Source = definiteText(Whole);
}

void CallReader::readWaitList() {
  if (Read.Does == Operation::Wait && Read[Role::Object])
    Read.Waits.push_back(Read[Role::Object]);
  Operand List = Read[Role::WaitList];
  if (!List.V.is(Value::Pointer))
    return;
  if (Api.Binding)
    Read.WaitListLength =
        Eval.Mem.get(*List.V.Target, Slot::Length).quantity().constant();
  else if (Quantity Bytes = describeHost(Eval, List).Bytes; Bytes.constant())
    Read.WaitListLength = *Bytes.constant() / Read.PointerSize;
  std::optional<int64_t> Count =
      Api.Binding ? Read.WaitListLength : Read[Role::WaitCount].constant();
  if (!Count || *Count > MaxListLength) {
    Read.Waits.push_back({Value(), List.At, List.Name});
    return;
  }
  for (int64_t I = 0;
       I < std::min(*Count, Read.WaitListLength.value_or(*Count)); ++I)
    Read.Waits.push_back(operand(
        field(List, Read.PointerSize * I, eventType(Read.PointerSize), "").V,
        List.At, List.Name));
}

void CallReader::readKernel() {
  if (const Event *Program = Read[Role::Program].Made;
      Program && Read.Does != Operation::BuildProgram) {
    const Object &Handle = *Program->Result;
    Value Options = Eval.Mem.isOwn(Handle) ? Eval.Mem.get(Handle, Slot::Options)
                                           : Known.BuiltWith.lookup(&Handle);
    BuildOptions = Program->Source ? definiteText(Options) : nullptr;
  }
  const Operand &Kernel = Read[Role::Kernel];
  Read.Kernel = Kernel.Made ? Kernel.Made->Kernel : nullptr;
  if (Read.Does != Operation::Launch || !Kernel.V.object())
    return;
  bool IsBound = Read.Kernel && Read.Kernel->Function;
  size_t Count = IsBound ? Read.Kernel->params().size() : 0;
  if (!IsBound)
    for (const eval::Cell &Set : Eval.Mem.cells(*Kernel.V.Target))
      if (Set.Ty && Set.Where.At >= 0)
        Count = std::max<size_t>(Count, Set.Where.At / 8 + 1);
  for (unsigned I = 0; I < Count; ++I) {
    Value Set = definite(
        Eval.Mem.read(*Kernel.V.Target, argumentPlace(I), Memory::Address));
    Read.Arguments.push_back(Set.is(Value::Token)
                                 ? static_cast<const Event *>(Set.Payload)
                                 : nullptr);
    if (Set.is(Value::Uninitialized) && IsBound)
      Read.Unset.push_back(I);
  }
}

} // namespace ocltidy::models
