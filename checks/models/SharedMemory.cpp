#include "checks/models/SharedMemory.h"
#include "checks/api/Constants.h"
#include "checks/ir/Spelling.h"
#include "checks/models/Lifetimes.h"
#include "checks/symbolic/Prover.h"

using ocltidy::eval::Slot;

namespace ocltidy::models {

/// Older transfers are no longer watched, which keeps the work linear.
static constexpr size_t MaxTransfers = 64;
/// Enough for the passes that are followed of a loop, or of two nested ones.
static constexpr unsigned MaxAccessesOfOneExpression = 32;

std::optional<Path> SharedMemory::whileSet(const Object &Of, Slot Which) const {
  Quantity Set =
      Eval.Mem.isOwn(Of) ? Eval.Mem.get(Of, Which).quantity() : Quantity();
  if (!Set)
    return std::nullopt;
  return pathWhere(Eval,
                   Eval.Math.condition(Set - 1, eval::Condition::NonNegative));
}

void SharedMemory::start(const Event &Call, const Object &Memory,
                         const HostData &Data, Role Side) {
  Object &Progress = Eval.Access.allocate(Object::Temporary, nullptr, {},
                                          eval::Filler::Zero, *Call.Call->At);
  // On a path that never starts it, it is not in flight either.
  Eval.Mem.set(Progress, Slot::Active, Eval.World.number(0));
  Progress.Initial =
      Eval.World.keep({&Progress, {Eval.Mem.cells(Progress).front()}});
  Eval.Mem.set(Progress, Slot::Active, Eval.World.number(1));
  if (Transfers.size() == MaxTransfers)
    Transfers.erase(Transfers.begin());
  Quantity Size = Call[Role::Size].quantity();
  Transfers.push_back({&Call, &Memory, Side, Data.Offset, Size,
                       Size.sameValue(Data.Bytes), Call[Role::Queue].V.object(),
                       &Progress});
}

void SharedMemory::assumeWaited() {
  for (const Transfer &InFlight : Transfers)
    if (!Eval.Mem.get(*InFlight.Progress, Slot::Active).isNull())
      Eval.Mem.set(*InFlight.Progress, Slot::Active, Eval.World.number(0));
}

void SharedMemory::mayHaveWaited(summary::Audience Reach) {
  const eval::EscapeSet &Escaped = Eval.Mem.Escaped;
  auto IsReached = [&](const Object *Handle) {
    return Escaped.audience(*Handle).value_or(summary::Audience::OwnCode) <=
           Reach;
  };
  // A queue that came from elsewhere is known elsewhere.
  bool MayWait = llvm::any_of(Transfers, [&](const Transfer &InFlight) {
    const Object *Queue = (*InFlight.Call)[Role::Queue].V.object();
    return !Queue ||
           (!Eval.Mem.isOwn(*Queue) && Reach != summary::Audience::Anyone);
  });
  if (MayWait || (!Transfers.empty() &&
                  llvm::any_of(Escaped.handles(), [&](const Object *Handle) {
                    return (Handle->HandleKind == ir::HandleKind::Queue ||
                            Handle->HandleKind == ir::HandleKind::Event) &&
                           IsReached(Handle);
                  })))
    assumeWaited();
}

/// Whether \p Query, for an event's times, may be how the program finds out
/// that the event has ended: it is repeated, or a wait depends on it.
static bool mayPoll(const program::Program &Code, const Event &Query) {
  constexpr uint32_t Waits =
      program::bit(Operation::Wait) | program::bit(Operation::Finish);
  bool Found = false;
  // A wrapper's caller may do the asking.
  const ir::Node *Asks = Query.Call->At;
  for (const Frame *In = Query.Call->In; In && In->Function;
       Asks = In->Call, In = In->Caller)
    ir::walk(*In->Function->Code->Body, [&](const ir::Node &Part) {
      if (Part.is(ir::Op::If))
        Found |=
            Part.Loc.Line + 1 >= Asks->Loc.Line &&
            ((Code.operations(Part[1]) | Code.operations(Part[2])) & Waits);
      bool Repeats = Part.is(ir::Op::Loop) && !Part[2].is(ir::Op::Update) &&
                     !(Part.has(ir::TestsLast) && Part.has(ir::InMacro));
      if (Repeats)
        ir::walk(Part, [&](const ir::Node &Inner) { Found |= &Inner == Asks; });
    });
  return Found;
}

void SharedMemory::wait(Event &Call) {
  bool Blocks = Call.Does == Operation::Finish ||
                (Call[Role::Blocking] && Call[Role::Blocking].constant() != 0);
  if (Call.Api->Name == "clGetEventProfilingInfo") {
    auto [Slot, New] = Polls.try_emplace({Call.Call->At, Call.Call->In->Call});
    if (New)
      Slot->second = mayPoll(Eval.Code, Call);
    Call.MayPoll = Slot->second;
  }
  bool MayWait = Call.Api->mayHideWait() || Call.MayPoll;
  const Object *Queue = Call[Role::Queue].V.object();
  const Event *Made = Call[Role::Queue].Made;
  bool OutOfOrder = Made && ((*Made)[Role::Flags].constant().value_or(0) &
                             api::OutOfOrderQueue);
  bool IsBarrier =
      Call.Api->Name.contains("Barrier") || Call.Api->Name.contains("Marker");
  for (Transfer &InFlight : Transfers) {
    bool Named = llvm::any_of(Call.Waits, [&](const Operand &Waited) {
      return !Waited.Made || Waited.Made->Number >= InFlight.Call->Number;
    });
    bool SameQueue = !Queue || !InFlight.Queue || Queue == InFlight.Queue ||
                     Queue->Kind == Object::Foreign ||
                     InFlight.Queue->Kind == Object::Foreign;
    if ((Named && (!SameQueue || OutOfOrder)) || (IsBarrier && SameQueue))
      InFlight.Queue = nullptr;
    if (OutOfOrder && InFlight.Queue && Call.Does != Operation::Finish)
      SameQueue = false;
    bool Ends = MayWait || (Blocks && (SameQueue || Named)) ||
                (Call.Does == Operation::Wait && (Named || Call.Waits.empty()));
    if (Ends && !Eval.Mem.get(*InFlight.Progress, Slot::Active).isNull())
      Eval.Mem.set(*InFlight.Progress, Slot::Active, Eval.World.number(0));
  }
}

void SharedMemory::observeMapping(const Event &Call) {
  Object *Buffer = Call[Role::Memory].V.object();
  Object *Mapped =
      Call.Does == Operation::Map ? Call.Result : Call[Role::Host].V.object();
  int64_t Change = Call.Does == Operation::Map ? 1 : -1;
  if (Buffer && Eval.Mem.isOwn(*Buffer)) {
    Value Open = Eval.Mem.get(*Buffer, Slot::Mappings);
    Eval.Mem.set(*Buffer, Slot::Mappings,
                 Open.Q ? Value::integer(Open.Q + Change) : Value());
    if (Change > 0)
      Mappings[Buffer] = &Call;
    if (Change > 0 && !(Call[Role::Flags].constant().value_or(0) &
                        (api::MapWrite | api::MapInvalidate)))
      MappedToRead.insert(Buffer);
  }
  // A buffer that uses the host's memory is mapped at that very memory.
  const Event *Made = Call[Role::Memory].Made;
  bool MayBeHostMemory =
      Made && ((*Made)[Role::Flags].constant().value_or(-1) & api::UseHostPtr);
  if (!Mapped || !Mappings.contains(Mapped) == (Change < 0) || MayBeHostMemory)
    return;
  Mapped->Watched = true;
  Mappings[Mapped] = &Call;
  Eval.Mem.set(*Mapped, Slot::HostGone, Eval.World.number(Change < 0));
}

void SharedMemory::checkBacking(const Event *Buffer, const Event *Use) {
  if (!Buffer || !Buffer->Host.In || !Deaths.contains(Buffer->Result))
    return;
  if (std::optional<Path> Gone = whileSet(*Buffer->Result, Slot::HostGone))
    Out.Hazards.push_back({Hazard::BackingDied, Buffer, Use,
                           Deaths[Buffer->Result], Buffer->Host.In, *Gone});
}

void SharedMemory::handedOut(const Event &Buffer) {
  checkBacking(&Buffer, nullptr);
}

void SharedMemory::observe(Event &Call) {
  wait(Call);
  if (Call.Does == Operation::CreateBuffer ||
      Call.Does == Operation::CreateImage) {
    Eval.Mem.set(*Call.Result, Slot::Mappings, Eval.World.number(0));
    Eval.Mem.set(*Call.Result, Slot::HostGone, Eval.World.number(0));
    if (Call.Host.In &&
        (Call[Role::Flags].constant().value_or(0) & api::UseHostPtr)) {
      Call[Role::Host].V.Target->Watched = true;
      Backed[Call.Host.In].push_back(&Call);
    }
  }
  if (Call.Does == Operation::Map || Call.Does == Operation::Unmap)
    observeMapping(Call);
  // The host may prepare a transfer that a user event still holds back.
  bool IsHeldBack = llvm::any_of(Call.Waits, [](const Operand &Waited) {
    return Waited.Made && Waited.Made->Api->Name == "clCreateUserEvent";
  });
  if (Call[Role::Blocking].constant() == 0 && !IsHeldBack) {
    if (Call.Does == Operation::Map) {
      Call.Result->Watched = true;
      start(Call, *Call.Result,
            {.Offset = Eval.Math.number(0), .Bytes = Call.Result->Bytes});
    } else if (Call.Host.In) {
      Call[Role::Host].V.Target->Watched = true;
      start(Call, *Call.Host.In, Call.Host);
    }
    if (Call.Host2.In) {
      Call[Role::Host2].V.Target->Watched = true;
      start(Call, *Call.Host2.In, Call.Host2, Role::Host2);
    }
  }
  if (Call.Does != Operation::Unmap) {
    checkBacking(Call[Role::Memory].Made, &Call);
    checkBacking(Call[Role::Memory2].Made, &Call);
  }
  for (auto [Index, Argument] : llvm::enumerate(Call.Arguments)) {
    const Event *Buffer = Argument ? Argument->Pointee.Made : nullptr;
    checkBacking(Buffer, &Call);
    if (Buffer && Call.Run && Mappings.contains(Buffer->Result) &&
        Argument->Pointee.V.Target == Buffer->Result)
      checkMapped(Call, Index, *Buffer);
  }
}

void SharedMemory::checkMapped(const Event &Launch, unsigned Param,
                               const Event &Buffer) {
  bool Reads = false, Writes = false;
  for (const Access &Touch : Launch.Run->Accesses)
    if (Touch.Param == Param)
      (Touch.Writes ? Writes : Reads) = true;
  if (Writes || (Reads && !MappedToRead.contains(Buffer.Result)))
    if (std::optional<Path> Open = whileSet(*Buffer.Result, Slot::Mappings))
      Out.Hazards.push_back(
          {Writes ? Hazard::WrittenWhileMapped : Hazard::ReadWhileMapped,
           Mappings[Buffer.Result], &Launch, nullptr, Buffer.Result, *Open});
}

bool SharedMemory::overlaps(const Transfer &InFlight,
                            const Value &Pointer) const {
  const ir::Field *Member = (*InFlight.Call)[InFlight.Side].V.Member;
  symbolic::Scenario Here(Eval.path());
  Quantity Into = Here(Pointer.Q - InFlight.Offset).folded();
  if (InFlight.CoversRest && (!Member || Member == Pointer.Member) &&
      (InFlight.Offset.is(0) || Here.isNonNegative(Into)))
    return true;
  // The first pass of a loop, or any one element, is enough.
  if (!InFlight.Size || !Into.isLiteral())
    return Into.is(0);
  return Into->Constant == 0 ||
         (Into->Constant > 0 && Here.exceeds(InFlight.Size, Into));
}

void SharedMemory::accessed(const Value &Pointer, const ir::Type &Ty,
                            bool Writes, const ir::Node &At) {
  const Object &Memory = *Pointer.Target;
  // A library's function may be given the end of a range.
  if (const Event *Map = Mappings.lookup(&Memory);
      Map && Map->Does == Operation::Map && Ty.Size && !At.isCall() &&
      ++MappedAccesses[&At] <= MaxAccessesOfOneExpression)
    Out.Hazards.push_back({.Kind = Hazard::MappingAccessed,
                           .About = Map,
                           .At = Eval.Stack.site(At),
                           .Subject = &Memory,
                           .Reached = Eval.path(),
                           .End = Pointer.Q + static_cast<int64_t>(Ty.Size),
                           .Accessed = Pointer.Member ? nullptr : &Ty});
  if (const Event *Map = Mappings.lookup(&Memory);
      Map && Map->Does == Operation::Map && Writes &&
      (*Map)[Role::Flags].constant() == api::MapRead)
    Out.Hazards.push_back({Hazard::WrittenThroughReadMap, Map, nullptr,
                           Eval.Stack.site(At), &Memory, Eval.path()});
  if (const Event *Unmap = Mappings.lookup(&Memory))
    if (std::optional<Path> Gone = whileSet(Memory, Slot::HostGone))
      Out.Hazards.push_back({Hazard::UsedAfterUnmap, Unmap, nullptr,
                             Eval.Stack.site(At), &Memory, *Gone});
  for (const Transfer &InFlight : Transfers) {
    bool Conflicts = Writes || (InFlight.Call->Does != Operation::Write &&
                                InFlight.Side == Role::Host);
    if (InFlight.Memory != &Memory || !Conflicts)
      continue;
    if (std::optional<Path> Active = whileSet(*InFlight.Progress, Slot::Active);
        Active && overlaps(InFlight, Pointer))
      Out.Hazards.push_back(
          {Writes ? Hazard::WrittenInFlight : Hazard::ReadInFlight,
           InFlight.Call, nullptr, Eval.Stack.site(At), &Memory, *Active});
  }
}

void SharedMemory::died(const Object &Memory, const ir::Node &At) {
  const Frame &Call = Eval.Stack.frame();
  bool ProgramEnds =
      Call.Function && Call.Function->isMain() &&
      (At.is(ir::Op::Return) || &At == Call.Function->Code->Body ||
       &At == Call.Function->Code->Body->Operands.back());
  if (ProgramEnds)
    return;
  for (const Transfer &InFlight : Transfers)
    if (InFlight.Memory == &Memory)
      if (std::optional<Path> Active =
              whileSet(*InFlight.Progress, Slot::Active))
        Out.Hazards.push_back({Hazard::DiedInFlight, InFlight.Call, nullptr,
                               Eval.Stack.site(At), &Memory, *Active});
  for (const Event *Buffer : Backed.lookup(&Memory)) {
    Deaths[Buffer->Result] = Eval.Stack.site(At);
    Eval.Mem.set(*Buffer->Result, Slot::HostGone, Eval.World.number(1));
  }
}

} // namespace ocltidy::models
