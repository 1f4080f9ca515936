#include "checks/models/HostModel.h"
#include "checks/api/Constants.h"
#include "checks/binding/KernelModel.h"
#include "checks/ir/Spelling.h"
#include "checks/models/Counters.h"

using ocltidy::eval::Filler;
using ocltidy::eval::Invocation;
using ocltidy::eval::Memory;
using ocltidy::eval::Slot;
using ocltidy::ir::HandleKind;
using ocltidy::ir::TypeKind;

namespace ocltidy::models {

/// One call is looked at in at most 2 to this power variants.
static constexpr unsigned MaxSplits = 4;

size_t HostModel::mark() {
  Marks.emplace_back(Out.Events.size(), Out.Hazards.size());
  return Marks.size() - 1;
}

void HostModel::rollBack(size_t Mark) {
  Out.Events.resize(Marks[Mark].first);
  Out.Hazards.erase(Out.Hazards.begin() +
                        static_cast<ptrdiff_t>(Marks[Mark].second),
                    Out.Hazards.end());
}

std::optional<Value> HostModel::recall(const Value &Pointer, const ir::Type &Ty,
                                       const Filler &Fill) {
  if (std::optional<Value> Kernel = Numbered.recall(Pointer, Ty))
    return Kernel;
  if (std::optional<Value> Element =
          recallElement(Eval, Known, Pointer, Ty, Fill))
    return Element;
  return Fields.recall(Pointer, Ty, Fill);
}

void HostModel::returned(const Frame &Call, Value &Result,
                         unsigned FirstObject) {
  Numbered.returned(Call, Result, Out);
  Lives.returned(Call, Result, FirstObject);
  if (const Event *Buffer = Known.creation(Result); Buffer && !Call.Caller)
    Shared.handedOut(*Buffer);
}

bool HostModel::walksTable(const ir::Node &Loop) const {
  // Tables of kernel names and lists of arguments are walked by loops.
  uint32_t Does = Known.Code.operations(Loop);
  // So are the placeholders in a kernel's text.
  bool Replaces = false;
  if (Does == 0)
    ir::walk(Loop, [&](const ir::Node &Part) {
      Replaces |=
          Part.isCall() && Part.Target->Name == "std::basic_string::replace";
    });
  return Replaces || ((Does & (program::bit(Operation::CreateKernel) |
                               program::bit(Operation::SetArg))) &&
                      !(Does & program::bit(Operation::Launch)));
}

void HostModel::affected(llvm::ArrayRef<Object *> Handles,
                         summary::EffectSet Does) {
  if (Does & summary::Waits) {
    Shared.assumeWaited();
    Unseen.ownCodeRan();
  }
  auto Forget = [&](Object &Handle, Slot Which) {
    if (!Eval.Mem.get(Handle, Which).is(Value::Unknown))
      Eval.Mem.set(Handle, Which, {});
  };
  Eval.Steps.charge(Handles.size() / 4);
  for (Object *Handle : Handles) {
    HandleKind Kind = Handle->HandleKind;
    if (Does & summary::Counts) {
      Handle->Stored = true;
      Forget(*Handle, Handle->Kind == Object::Temporary ? Slot::Owners
                                                        : Slot::References);
    }
    if ((Does & summary::SetsArguments) && Kind == HandleKind::Kernel)
      Eval.Mem.fill(*Handle, eval::Place::bytes(), Filler::Forgotten);
    if ((Does & summary::Maps) && Kind == HandleKind::Memory)
      Forget(*Handle, Slot::Mappings);
    if ((Does & summary::Builds) && Kind == HandleKind::Program)
      Builds.mayHaveBuilt(*Handle);
  }
}

void HostModel::clobbered(summary::Audience Reach) {
  Shared.mayHaveWaited(Reach);
  Unseen.unknownCodeRan(Reach);
}

/// A handle that the analysis does not know may be any that has escaped.
void HostModel::affectAliases(const Event &Done) {
  for (const auto &[Is, Given] : Done.Operands) {
    summary::EffectSet Does = summary::effectOn(Is, *Done.Api);
    const Object *Handle = Given.V.object();
    if (!Does || Given.V.isNull() ||
        (Given.Made && Handle->Kind != Object::Foreign))
      continue;
    llvm::SmallVector<Object *> Aliases;
    if (!Handle || Eval.Mem.Escaped.isOpaque(*Handle))
      llvm::append_range(Aliases, Eval.Mem.Escaped.handles());
    // A kernel in a field may have come here by way of another entry point.
    if (Does & summary::SetsArguments)
      llvm::copy_if(Known.Kernels, std::back_inserter(Aliases),
                    [&](const Object *Kernel) { return Kernel->Stored; });
    llvm::erase_if(Aliases, [&](const Object *Alias) {
      return Alias == Handle ||
             (Handle && Alias->HandleKind != Handle->HandleKind) ||
             (Alias->Kind == Object::Foreign && Eval.Mem.cells(*Alias).empty());
    });
    affected(Aliases, Does);
  }
}

std::optional<Value> HostModel::call(Invocation &Call) {
  if (Call.Api)
    return Call.Api->Does == Operation::Invoke ? invokeFunctor(Call)
                                               : performOrFail(Call);
  Out.MaySetDefaults |= Call.Callee->Name.ends_with("::setDefault");
  for (auto [Param, Arg] : llvm::zip(Call.Callee->Params, Call.Args))
    if (Known.WantData && Arg.is(Value::Pointer) && !Param.Ty->ConstTarget &&
        !Call.Callee->Name.ends_with("free"))
      Out.PartlyRecorded.insert(Arg.Target);
  if (std::optional<Value> Modelled = Standard.call(Call))
    return Modelled;
  // An algorithm or printf reads the memory that it is given.
  if (Call.Callee->Library)
    for (size_t I = 0; I < Call.Args.size(); ++I)
      if (Call.type(I).isPointer() || Call.type(I).is(TypeKind::Sequence)) {
        bool Writes = Call.Callee->Name.contains("fill") ||
                      Call.Callee->Name.contains("iota");
        const ir::Type *Element = Call.type(I).Element;
        bool PrintsAddress =
            I >= Call.Callee->Params.size() && (!Element || Element->Size != 1);
        if (!program::onlyInspects(Call.Callee->Name) && !Call.Callee->Method &&
            !PrintsAddress)
          Eval.Access.touch(Eval.Access.argument(Call, I), Memory::Character,
                            Writes, *Call.Call);
      }
  return std::nullopt;
}

/// What the user calls the variable that \p Address points to; may be empty.
static std::string nameOfTarget(const Operand &Address) {
  for (const Site *Step = Address.At; Step; Step = Step->From)
    if (const ir::Node &Written = ir::withoutCasts(*Step->At);
        Written.is(ir::Op::AddressOf))
      return ir::spell(Written[0]);
  return Address.V.object() && !Address.V.Member ? Address.V.Target->Name.str()
                                                 : "";
}

/// The calls that made the handles which \p Call may be given as \p Is, on any
/// path; null for one whose creation is not known.
llvm::SmallVector<const Event *> HostModel::creationsOf(const Invocation &Call,
                                                        Role Is) {
  llvm::SmallVector<const Event *> Made;
  if (std::optional<unsigned> Index = Call.Api->position(Is);
      Index && Index < Call.Args.size())
    eval::forEachLeaf(
        Eval.Access.argument(Call, *Index),
        [&](const Value &Handle) { Made.push_back(Known.creation(Handle)); });
  return Made;
}

/// Whether \p Creations are the variants of one call, such as those for a
/// source that lies in one of two places.
static bool areOneCall(llvm::ArrayRef<const Event *> Creations) {
  return !Creations.empty() && llvm::all_of(Creations, [&](const Event *Made) {
    return Made && Made->Call->At == Creations.front()->Call->At &&
           Made->Call->In == Creations.front()->Call->In &&
           !Made->Call->In->Repeated;
  });
}

Value HostModel::perform(const Invocation &Call, unsigned Splits,
                         bool OneOfSeveral) {
  if (Splits == 0)
    Unsplit = Eval.path();
  CallReader Reader(Eval, Strings, Known, Call);
  if (Reader.Undecided && Splits < MaxSplits) {
    bool PicksKernel = Reader.Read[Role::Kernel].V.is(Value::Unknown) &&
                       !areOneCall(creationsOf(Call, Role::Kernel));
    auto Again = [&] {
      return perform(Call, Splits + 1, OneOfSeveral || PicksKernel);
    };
    return Eval.Branches.fork(*Reader.Undecided, Again, Again, Reader.Why);
  }
  Event &Done = Known.Events.emplace_back(std::move(Reader.Read));
  Done.Number = Known.Events.size() - 1;
  if (Done[Role::Index] && isChosenUnseen(Eval, Done[Role::Index], *Unsplit))
    Done.Operands[Role::Index].V = {};
  // A cache may hand out the kernel whose arguments were set, or a new one.
  if (OneOfSeveral)
    Done.Unset.clear();
  Out.Events.push_back(&Done);
  affectAliases(Done);
  // Beyond its common parameters, an extension is unknown code, as is a
  // callback.
  const summary::Effects &Does = Known.Summaries.ofCall(
      {*Eval.Stack.frame().Home, *Call.Call, *Call.Callee, Call.Nodes},
      nullptr);
  HasCallbacks |= Does.Clobbers && !Done.Api->Extension;
  if (Does.Clobbers)
    Eval.Unfollowed.apply(Does, Call.Args);
  else if (HasCallbacks && (Does.Paths.lookup({}) & summary::Waits))
    Eval.Mem.clobber(summary::Audience::Anyone);
  Value Result = apply(Done, Reader, Call);

  const ir::Node &At = *Call.Call;
  if (const Operand &Wanted = Done[Role::EventOut];
      Wanted && !Wanted.V.isNull()) {
    Object *Returned = Done.Result;
    Value Completion = create(Done, HandleKind::Event);
    Done.Completion = std::exchange(Done.Result, Returned);
    Done.Completion->Name = Eval.World.Strings.save(nameOfTarget(Wanted));
    Eval.Access.store(Wanted.V, eventType(Done.PointerSize), Completion, At);
  }
  if (const Value &Status = Done[Role::Status].V; Status.Element)
    Eval.Access.store(Status, *Status.Element, Eval.World.number(0), At);
  // A functor returns the event of its launch.
  if (Done.Does == Operation::Launch && At.Ty->Handle == HandleKind::Event) {
    Result = create(Done, HandleKind::Event);
    Done.Completion = std::exchange(Done.Result, nullptr);
  }
  for (auto [Param, Given] : llvm::zip(Done.Api->Params, Call.Args))
    if (Param.Is == Role::None && Given.is(Value::Handle))
      Lives.checkAlive(Given, Done);
  Lives.observe(Done);
  Unseen.observe(Done);
  Builds.checkTexts(Done);
  if (!Done.Api->onlyRecords())
    Shared.observe(Done);
  if (!Result.is(Value::Unknown))
    return Result;
  if (Done.Api->ReturnsStatus && !Done.Api->Described)
    return Eval.World.number(0);
  Eval.Access.overwrite(Call.Into);
  Result = Eval.World.unknown(*At.Ty, /*IsInput=*/true, &At);
  if (Done.queryName() == api::EventStatusQuery && !Done[Role::QueryName])
    Done.Answer = Result.quantity();
  return Result;
}

Value HostModel::performOrFail(const Invocation &Call) {
  const api::Function &Api = *Call.Api;
  std::optional<unsigned> Through = Api.position(Role::Status);
  if (!FailingCall || Api.Binding || Api.Described ||
      Api.Does == Operation::Retain || Api.Does == Operation::Release ||
      (!Through && !Api.ReturnsStatus))
    return perform(Call);
  auto Fail = [&] {
    Value Status = Eval.World.number(api::OutOfResources);
    if (Through && Call.Args[*Through].Element)
      Eval.Access.store(Call.Args[*Through], *Call.Args[*Through].Element,
                        Status, *Call.Call);
    return Through ? Eval.World.number(0) : Status;
  };
  return Eval.Branches.fork(
      Eval.Math.compare(ir::Op::Equal, FailingCall,
                        Eval.Math.number(++FallibleCalls)),
      Fail, [&] { return perform(Call); }, {});
}

/// A functor sets each argument and launches.
Value HostModel::invokeFunctor(const Invocation &Call) {
  static const api::Function Setter{.Name = "clSetKernelArg",
                                    .Does = Operation::SetArg,
                                    .Params = {{Role::Kernel, "kernel"},
                                               {Role::Index, "index"},
                                               {Role::Typed, "value"}},
                                    .Binding = true};
  static const api::Function SvmSetter{.Name = "clSetKernelArgSVMPointer",
                                       .Does = Operation::SetArgSvm,
                                       .Params = {{Role::Kernel, "kernel"},
                                                  {Role::Index, "index"},
                                                  {Role::Host, "pointer"}},
                                       .Binding = true};
  static const api::Function Launcher{.Name = "clEnqueueNDRangeKernel",
                                      .Does = Operation::Launch,
                                      .Params = {{Role::Kernel, "kernel"},
                                                 {Role::Queue, "queue"},
                                                 {Role::GlobalOffset, "offset"},
                                                 {Role::GlobalSize, "global"},
                                                 {Role::LocalSize, "local"},
                                                 {Role::WaitList, "events"}},
                                      .Binding = true};
  const ir::Node &At = *Call.Call;
  int64_t Position = 0;
  for (size_t I = 2; I < Call.Args.size(); ++I) {
    if (Call.Api->Params[I].Is == Role::Status) {
      Eval.Access.store(Call.Args[I], Call.type(I), Eval.World.number(0), At);
      continue;
    }
    if (Call.type(I).Name.ends_with("NullType"))
      continue;
    Value Index = Eval.World.number(Position++);
    Index.From = Call.Args[I].From;
    const ir::Node *Number = &Known.Code.standIn(At, Memory::Word);
    perform({&At,
             Call.Callee,
             Call.type(I).isPointer() || Call.type(I).is(TypeKind::Sequence)
                 ? &SvmSetter
                 : &Setter,
             {Call.Args[0], Index, Call.Args[I]},
             {Call.Nodes[0], Number, Call.Nodes[I]}});
  }
  Invocation Launch{
      &At, Call.Callee, &Launcher, {Call.Args[0]}, {Call.Nodes[0]}};
  Value Parts = Eval.Access.argument(Call, 1);
  for (int64_t Offset :
       {ArgsQueue, ArgsOffset, ArgsGlobal, ArgsLocal, ArgsEvents}) {
    Value Part = Eval.Access.peek(
        Eval.World.advance(Parts, Eval.Math.number(Offset)), Memory::Word);
    if (Offset == ArgsQueue && Part.isNull())
      Part = {};
    Part.From = Eval.Stack.site(*Call.Nodes[1]);
    Launch.Args.push_back(Part);
    Launch.Nodes.push_back(&Known.Code.standIn(At, *Call.Nodes[1]->Ty));
  }
  return perform(Launch);
}

Value HostModel::create(Event &By, HandleKind Kind) {
  Object &Handle = Eval.Access.allocate(Object::Handle, nullptr, {},
                                        Filler::Uninitialized, *By.Call->At);
  Handle.HandleKind = Kind;
  By.Result = &Handle;
  Known.Creations[&Handle] = &By;
  Lives.created(Handle, By);
  if (Kind == HandleKind::Kernel) {
    // A copy starts with the arguments of its original.
    if (By.Does == Operation::Other || By.Api->Described)
      Eval.Access.overwrite(Eval.World.pointerTo(Handle, nullptr),
                            Filler::Forgotten);
    Known.Kernels.push_back(&Handle);
  }
  return Value::of(Value::Handle, &Handle);
}

void HostModel::setArgument(const Event &Done) {
  Object *Kernel = Done[Role::Kernel].V.object();
  std::optional<int64_t> Index = Done[Role::Index].constant();
  if (Kernel && Index >= 0 && Index < 1024)
    Eval.Mem.write(*Kernel, argumentPlace(*Index), Memory::Address,
                   Value::of(Value::Token, &Done));
  else if (Kernel)
    Eval.Access.overwrite(Eval.World.pointerTo(*Kernel, nullptr),
                          Filler::Forgotten);
}

/// What \p Query learns about an object that the program made; else null.
static Quantity knownAnswer(const Event &Query) {
  const Event *Made =
      Query.Does == Operation::Query ? Query[Role::Object].Made : nullptr;
  if (!Made)
    return {};
  int64_t Name = Query.queryName();
  if (Name == api::QueueProperties && Made->Does == Operation::CreateQueue)
    return (*Made)[Role::Flags].quantity();
  Quantity Size = (*Made)[Role::Size].quantity();
  if (Name == api::MemSizeQuery && Made->createsBuffer() && Size)
    return Size * Size.algebra().sizeOf(nullptr, 1);
  if (Name == api::MemFlagsQuery && Made->Does != Operation::CreateSubBuffer &&
      !(*Made)[Role::Flags].V.isNull())
    return (*Made)[Role::Flags].quantity();
  if (Name == api::ArgumentCountQuery && Made->Kernel && Made->Kernel->Function)
    return Query.Reached.algebra().number(
        static_cast<int64_t>(Made->Kernel->params().size()));
  if (Name == api::ImageWidthQuery)
    return (*Made)[Role::Width].quantity();
  return Name == api::ImageHeightQuery &&
                 Made->ImageType != api::ImageType::OneDArray
             ? (*Made)[Role::Height].quantity()
             : Quantity();
}

void HostModel::fillHostMemory(Event &Done, const Invocation &Call) {
  bool Fills = Done.Does == Operation::Read || Done.Does == Operation::Query ||
               Done.Does == Operation::SvmCopy ||
               Done.Does == Operation::SvmFill ||
               Done.Does == Operation::SvmMap;
  if (Fills) {
    // A query may yield another name for an object that the program holds.
    const ir::Type *Element = Done.Host.Element;
    bool YieldsHandle = Done.Does == Operation::Query && Element &&
                        Element->Handle != HandleKind::None;
    Eval.Access.overwrite(Done[Done[Role::Host] ? Role::Host : Role::Typed].V,
                          YieldsHandle ? Filler::Forgotten : Filler::Input);
  }
  if (Quantity Answer = knownAnswer(Done); Answer && Done.Host.Element)
    Eval.Access.store(Done[Role::Host].V, *Done.Host.Element,
                      Value::integer(Answer), *Call.Call);
  if (Done.queryName() == api::EventStatusQuery && Done.Host.Element)
    Done.Answer =
        Eval.Access.peek(Done[Role::Host].V, *Done.Host.Element).quantity();
  // A parameter without a role may be an out-parameter, or a callback's data.
  for (auto [Index, Param] : llvm::enumerate(Call.Callee->Params)) {
    if (Index >= Call.Args.size() || Index >= Done.Api->Params.size() ||
        Done.Api->Params[Index].Is != Role::None ||
        (Index == 0 && Call.Callee->Method))
      continue;
    eval::markStored(Call.Args[Index]);
    if (Param.Ty->isPointer() && !Param.Ty->ConstTarget)
      Eval.Access.overwrite(Call.Args[Index]);
    else if (Param.Ty->isPointer() && Param.Ty->Element &&
             Param.Ty->Element->Handle == HandleKind::Memory)
      eval::markStored(Eval.Access.peek(Call.Args[Index], *Param.Ty->Element));
  }
  if (Done.Does == Operation::Query && !Done.Api->Binding &&
      !Done.Api->Described && Call.Args.back().is(Value::Pointer))
    Done.AnswerSize =
        Eval.Access.peek(Call.Args.back(), Eval.Stack.sizeType()).quantity();
}

Value HostModel::apply(Event &Done, const CallReader &Reader,
                       const Invocation &Call) {
  const ir::Node &At = *Call.Call;
  fillHostMemory(Done, Call);
  switch (Done.Does) {
  case Operation::CreateProgram: {
    Value Program = create(Done, HandleKind::Program);
    // The bindings build a string by default only if asked, and a list never.
    if (Done[Role::Switch] && Done[Role::Switch].constant() != 0)
      Builds.build(Done, Done.Result,
                   Strings.literal(Eval.Stack.frame().Home->BindingsBuildCL2
                                       ? "-cl-std=CL2.0"
                                       : ""));
    return Program;
  }
  case Operation::BuildProgram:
    Builds.build(Done, Done[Role::Program].V.object(),
                 Reader.Text ? Value::of(Value::String, Reader.Text)
                             : Strings.unknown());
    return {};
  case Operation::CreateKernel:
    Builds.createKernel(Done, Reader, creationsOf(Call, Role::Program));
    return create(Done, HandleKind::Kernel);
  case Operation::CreateAllKernels: {
    const Value &List = Done[Role::Kernels].V;
    if (List.isNull())
      return {};
    Builds.createKernel(Done, Reader, creationsOf(Call, Role::Program));
    Eval.Access.overwrite(List);
    if (!Done.Kernel->Function || !List.Element)
      return {};
    Value Kernel = create(Done, HandleKind::Kernel);
    eval::markStored(Kernel);
    bool IsVector = List.Element->is(TypeKind::Sequence);
    Eval.Access.store(IsVector ? Eval.Access.peek(List, *List.Element) : List,
                      Eval.Stack.pointerType(), Kernel, At);
    return {};
  }
  case Operation::SetArg:
  case Operation::SetArgSvm:
    setArgument(Done);
    return {};
  case Operation::Launch:
    if (!FailingCall)
      Launches.launch(Done);
    return {};
  case Operation::Map:
  case Operation::SvmAlloc:
    Done.Result = &Eval.Access.allocate(
        Object::Heap, nullptr, Done[Role::Size].quantity(), Filler::Input, At);
    Data.yields(Done);
    if (Done.Does == Operation::SvmAlloc) {
      Known.Creations[Done.Result] = &Done;
      Done.Result->Watched = true;
      Lives.created(*Done.Result, Done);
    }
    return Eval.World.pointerTo(*Done.Result, nullptr);
  case Operation::SvmFree:
    Eval.Access.release(Done[Role::Host].V, At);
    return {};
  case Operation::Adopt:
    if (!Call.type(1).is(TypeKind::Handle))
      Lives.wrapperCopied(Done[Role::Object].V);
    return Done[Role::Object].V;
  case Operation::Retain:
  case Operation::Release:
    return {};
  case Operation::Query:
    if (Quantity Answer = knownAnswer(Done); Answer && !Done[Role::QueryName])
      return Value::integer(Answer);
    return {};
  case Operation::CreateSubBuffer:
    // A query of the sub-buffer gives its parent back.
    eval::markStored(Done[Role::Memory].V);
    return create(Done, HandleKind::Memory);
  default:
    return Done.Api->Handle == HandleKind::None
               ? Value()
               : create(Done, Done.Api->Handle);
  }
}

} // namespace ocltidy::models
