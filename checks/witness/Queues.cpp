// Replays the mistakes that need queues or contexts of their own.

#include "checks/witness/Launches.h"
#include "checks/witness/Memory.h"
#include "checks/witness/Replays.h"
#include "checks/witness/Transfers.h"
#include "spec/OpenCL.h"

using ocltidy::rules::Premature;

namespace json = llvm::json;

namespace ocltidy::witness {

static const std::string &addQueue(Run &Out, const Event *Made, int64_t Flags) {
  bool IsNamed = Made && !Made->Result->Name.empty();
  const std::string &Name =
      Out.Shared.name(Made, 0, IsNamed ? Made->Result->Name : "queue");
  Out.add("queue", Made).set("id", Name).set("flags", Flags);
  return Name;
}

static void replayProperties(Run &Out, const Event &Call) {
  // Stands for what follows the list in memory.
  constexpr int64_t StrayName = 0xa5a5;
  if (Call.Does != Operation::CreateQueue || Call.Properties.empty())
    return Out.Shared.refuse("a replay cannot pass this property list");
  llvm::SmallVector<int64_t> List;
  for (const Operand &Entry : Call.Properties)
    List.push_back(Entry.constant().value_or(StrayName));
  if (List.back() != 0 || List.size() % 2 == 0) {
    Out.Shared.MadeUp = true;
    List.append(2, StrayName);
  }
  if (Out.IsControl)
    List = {CL_QUEUE_PROPERTIES, 0};
  Out.Shared.Symptom = "error-code";
  Out.add("queue", &Call).set("id", "queue").setList("properties", List);
}

/// A write stands in for the command whose event is asked about.
static void replayEvent(Run &Out, const Event &Query, Premature::Need Lacks) {
  const Event *Made = (*Query[Role::Object].Made)[Role::Queue].Made;
  const bool Profiles = Out.IsControl || Lacks != Premature::Profiling;
  const std::string &Queue =
      addQueue(Out, Made, Profiles ? CL_QUEUE_PROFILING_ENABLE : 0);
  const std::string Buffer = useObject(Out, ir::HandleKind::Memory, nullptr);
  Memory &Data = useStandIn(Out, &Query, 0, "data", nullptr, Use::Source);
  Step &Command = Out.add(Lacks == Premature::Flush ? "fill" : "write")
                      .set("queue", Queue)
                      .set("memory", Buffer)
                      .set("size", 1)
                      .set("event", "command");
  if (Lacks != Premature::Flush)
    Command.set("host", Data.Name).setValue("blocking", false);
  if (Out.IsControl || Lacks == Premature::Profiling)
    Out.add("finish").set("queue", Queue);
  if (Lacks == Premature::Flush) {
    Out.addState("command", "status");
  } else {
    Out.Shared.Symptom = "error-code";
    Out.add("info", &Query)
        .set("call", Query.Api->Name)
        .set("param", Query.queryName() ? Query.queryName()
                                        : int64_t{CL_PROFILING_COMMAND_END})
        .set("object", "command")
        .set("size", sizeof(cl_ulong))
        .set("host", Data.Name);
  }
  Out.add("finish").set("queue", Queue);
}

static void replayContexts(Run &Out, const Event &Call, const Event &Odd) {
  Out.Shared.Symptom = "error-code";
  Out.add("context").set("id", "other context");
  Step &Queue = Out.add("queue").set("id", "other queue");
  if (!Out.IsControl)
    Queue.set("context", "other context");
  if (llvm::any_of(Call.Waits,
                   [&](const Operand &One) { return One.Made == &Odd; })) {
    Out.Shared.MadeUp = true;
    Out.add("marker", &Odd)
        .set("queue", "other queue")
        .set("event", "other event");
    Out.add("finish").set("queue", "other queue");
    Out.add("marker", &Call).setValue("wait_list", json::Array{"other event"});
    return;
  }
  if (Call.Does == Operation::SetArg) {
    replayLaunch(Out, launchAfter(Call, Out.Shared.Seen));
    auto Buffer = llvm::find_if(
        Out.Memories, [&](const Memory &One) { return One.Made == &Odd; });
    if (Buffer == Out.Memories.end() || Buffer->Kind != Memory::Buffer)
      return Out.Shared.refuse(
          "a replay cannot move this object to another context");
    if (!Out.IsControl)
      Buffer->Definition->set("context", "other context");
  } else if (Step *Command = replayCommand(Out, Call)) {
    Command->set("queue", "other queue");
    Out.add("finish").set("queue", "other queue");
  }
  // To look at it would be one more call with the wrong context.
  Out.Results.clear();
}

/// A user event holds the first command back until the second has ended, which
/// is an order that the specification allows.
static void replayRace(Run &Out, const Event &First, const Event &Second) {
  const Event *Early = First[Role::Queue].Made,
              *Late = Second[Role::Queue].Made;
  // An out-of-order queue promises no more than two queues, and may in fact
  // keep an order that would hang the replay.
  const std::string &One = addQueue(Out, Early, 0);
  const std::string &Other = addQueue(Out, Early == Late ? nullptr : Late, 0);
  Out.add("user-event").set("id", "delay");
  Step *Held = replayCommand(Out, First);
  if (!Held)
    return;
  Held->set("queue", One).setValue("wait_list", json::Array{"delay"});
  if (First[Role::Blocking])
    Held->setValue("blocking", false);
  auto Release = [&] {
    Out.add("set-event").set("object", "delay");
    Out.add("finish").set("queue", One);
  };
  if (Out.IsControl)
    Release();
  Step *Overtaking = replayCommand(Out, Second);
  if (!Overtaking)
    return;
  Overtaking->set("queue", Other).set("event", "second");
  Out.add("wait").setValue("wait_list", json::Array{"second"});
  if (Second.Does == Operation::Map)
    Out.add("observe").set("memory", mappingName(Out, Second));
  if (!Out.IsControl)
    Release();
}

void replayOnQueues(Run &Out) {
  const Experiment &Test = Out.Test;
  if (const auto *Early = Test.as<Premature>())
    replayEvent(Out, *Test.Focus, Early->Lacks);
  else if (const auto *Foreign = Test.as<rules::ForeignContext>())
    replayContexts(Out, *Test.Focus, *Foreign->Odd);
  else if (const auto *Race = Test.as<rules::UnorderedCommands>())
    replayRace(Out, *Race->First, *Test.Focus);
  else
    replayProperties(Out, *Test.Focus);
}

} // namespace ocltidy::witness
