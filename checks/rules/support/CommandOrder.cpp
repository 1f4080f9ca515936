#include "checks/rules/support/CommandOrder.h"
#include "checks/rules/support/Touches.h"

namespace ocltidy::rules {

static bool isCommand(const Event &Call) {
  return Call.Api->Name.starts_with("clEnqueue");
}

static bool isUserEvent(const Event *Made) {
  return Made && Made->Api->Name == "clCreateUserEvent";
}

/// Whether later commands wait for \p Call on any queue.
static bool isBarrier(const Event &Call) {
  return Call.Api->Name.contains("Barrier") ||
         Call.Api->Name == "clEnqueueWaitForEvents";
}

bool surelyBlocks(const Event &Call) {
  return Call.Does == Operation::Finish || Call.Does == Operation::Wait ||
         Call[Role::Blocking].constant().value_or(0) != 0;
}

static bool mayBlock(const Event &Call) {
  // The bindings map a whole container with no such parameter.
  return Call[Role::Blocking]
             ? !Call[Role::Blocking].V.isNull()
             : surelyBlocks(Call) || Call.Does == Operation::SvmMap;
}

std::optional<int64_t> queuePropertiesOf(const Event &Command) {
  const Event *Queue = Command[Role::Queue].creation();
  if (!Queue || Queue->Does != Operation::CreateQueue)
    return std::nullopt;
  Quantity Flags = (*Queue)[Role::Flags].quantity();
  return Flags ? Command.Reached.simplify(Flags).constant() : std::nullopt;
}

static bool mayShareQueue(const Event &A, const Event &B) {
  const Event *First = A[Role::Queue].creation(),
              *Second = B[Role::Queue].creation();
  return !First || !Second || First == Second;
}

static bool isOutOfOrder(const Event &Command) {
  return queuePropertiesOf(Command).value_or(0) & api::OutOfOrderQueue;
}

static bool waitsForUnknown(const Event &Call) {
  const Operand &List = Call[Role::WaitList];
  return (List && !List.V.isNull() && !List.V.is(Value::Pointer)) ||
         llvm::any_of(Call.Waits,
                      [](const Operand &Waited) { return !Waited.creation(); });
}

static bool waitsFor(const Event &Call, const Event &Earlier) {
  return llvm::any_of(Call.Waits, [&](const Operand &Waited) {
    return Waited.Made == &Earlier;
  });
}

CommandOrder::Commands
CommandOrder::select(llvm::function_ref<bool(const Command &)> Test) const {
  Commands Found;
  for (size_t I = 0; I < MaxPending && Pending.any(); ++I)
    Found[I] = Pending[I] && Test(Slots[I]);
  return Found;
}

CommandOrder::Commands CommandOrder::withPredecessors(Commands Some) const {
  Commands All = Some;
  for (size_t I = 0; I < MaxPending; ++I)
    if (Some[I])
      All |= Slots[I].After;
  return All & Pending;
}

CommandOrder::Commands CommandOrder::predecessorsOf(const Event &Call) const {
  // The host may set a user event when anything else has ended.
  if (waitsForUnknown(Call) || llvm::any_of(Call.Waits, [](const Operand &One) {
        return isUserEvent(One.Made);
      }))
    return Pending;
  bool Gathers = Call.Does == Operation::Finish ||
                 (Call.Waits.empty() &&
                  (isBarrier(Call) || Call.Api->Name.contains("Marker")));
  bool KeepsOrder = Gathers || !isOutOfOrder(Call);
  return withPredecessors(select([&](const Command &Earlier) {
    return waitsFor(Call, *Earlier.Call) ||
           (Call.Does != Operation::Wait &&
            mayShareQueue(Call, *Earlier.Call) &&
            (KeepsOrder || isBarrier(*Earlier.Call) ||
             !(*Earlier.Call)[Role::Queue].creation()));
  }));
}

const CommandOrder::Command *
CommandOrder::findPending(const Event *Call) const {
  for (size_t I = 0; I < MaxPending; ++I)
    if (Pending[I] && Slots[I].Call == Call)
      return &Slots[I];
  return nullptr;
}

llvm::SmallVector<const CommandOrder::Command *>
CommandOrder::unorderedWith(const Event &Call) const {
  llvm::SmallVector<const Command *> Found;
  if (!isCommand(Call))
    return Found;
  Commands Unordered = Pending & ~predecessorsOf(Call);
  for (size_t I = 0; I < MaxPending; ++I)
    if (Unordered[I] && !Slots[I].MayBeHeld)
      Found.push_back(&Slots[I]);
  llvm::sort(Found, [](const Command *A, const Command *B) {
    return A->Call->Number > B->Call->Number;
  });
  return Found;
}

bool CommandOrder::isUnset(const Event *UserEvent, const Event &Now) const {
  return UnsetUserEvents.contains(UserEvent) &&
         !Seen.isExposed(UserEvent->Result, Now.Number);
}

const Event *CommandOrder::findGate(const Event &Call) const {
  if (UnsetUserEvents.empty())
    return nullptr;
  for (const Operand &Waited : Call.Waits)
    if (isUnset(Waited.creation(), Call))
      return Waited.Made;
  const Object *Queue = Call[Role::Queue].V.object();
  bool IsInOrder =
      Call.Does == Operation::Finish ||
      (isCommand(Call) && queuePropertiesOf(Call) && !isOutOfOrder(Call));
  for (size_t I = 0; I < MaxPending; ++I) {
    const Command &Earlier = Slots[I];
    if (Pending[I] && isUnset(Earlier.HeldBy, Call) &&
        Call.Reached.ifAlso(Earlier.Call->Reached) == Call.Reached &&
        (waitsFor(Call, *Earlier.Call) ||
         (IsInOrder && Queue &&
          Queue == (*Earlier.Call)[Role::Queue].V.object())))
      return Earlier.HeldBy;
  }
  return nullptr;
}

void CommandOrder::pass(const Gap &Unseen) {
  if (!Unseen.IsOutside) {
    Pending.reset();
    UnsetUserEvents.clear();
    return;
  }
  Pending &= ~withPredecessors(select([&](const Command &One) {
    const Operand &Queue = (*One.Call)[Role::Queue];
    bool IsCallers = Queue.V.object() && Queue.V.Target->Default.From ==
                                             symbolic::Provenance::Caller;
    return Seen.isExposed(One.Call->Completion, Unseen.Before) ||
           (Queue.creation() ? Seen.isExposed(Queue.V.Target, Unseen.Before)
                             : !IsCallers || Unseen.KnowsCallers);
  }));
}

void CommandOrder::add(const Event &Call) {
  Command Added{.Call = &Call,
                .After = predecessorsOf(Call),
                .MayBeHeld = waitsForUnknown(Call),
                .HeldBy = findGate(Call)};
  for (const Operand &Waited : Call.Waits)
    Added.MayBeHeld |= isUserEvent(Waited.Made);
  Added.MayBeHeld |= (Added.After & select([](const Command &One) {
                        return One.MayBeHeld;
                      })).any();
  size_t Slot = Enqueued++ % MaxPending;
  Slots[Slot] = Added;
  for (Command &One : Slots)
    One.After.reset(Slot);
  Pending.set(Slot);
}

void CommandOrder::apply(const Event &Call) {
  llvm::StringRef Name = Call.Api->Name;
  if (isUserEvent(&Call))
    UnsetUserEvents.insert(&Call);
  if (Name == "clSetUserEventStatus")
    UnsetUserEvents.remove_if([&](const Event *Made) {
      return mayBe(Call[Role::Object], *Made->Result);
    });
  // A member of the bindings that stands for no known function may do anything.
  if (Name.contains("::") && Call[Role::WaitList])
    return pass({});
  bool Looks = Call.queryName() == api::EventStatusQuery;
  if (Looks ? Polls == Polling::Waits : Call.Api->mayHideWait() || Call.MayPoll)
    Pending.reset();

  bool ReleasesQueue = Call.Does == Operation::Release &&
                       Call.Api->Handle == ir::HandleKind::Queue;
  if (Name == "clFlush" || ReleasesQueue || mayBlock(Call))
    for (Command &One : Slots)
      One.IsFlushed |= One.Call && mayShareQueue(Call, *One.Call);
  if (mayBlock(Call))
    Pending &= ~predecessorsOf(Call);
  else if (isCommand(Call))
    add(Call);
}

void CommandOrder::walk(llvm::function_ref<void(const Event &)> Visit) {
  llvm::ArrayRef<Gap> Gaps = Seen.Gaps;
  for (const Event *Call : Seen.Events) {
    for (; !Gaps.empty() && Gaps.front().Before <= Call->Number;
         Gaps = Gaps.drop_front())
      pass(Gaps.front());
    if (!Call->InGeneralPass)
      Visit(*Call);
    apply(*Call);
  }
}

} // namespace ocltidy::rules
