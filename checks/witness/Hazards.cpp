// Replays calls in the program's order, and in the control in a safe one.

#include "checks/witness/Launches.h"
#include "checks/witness/Memory.h"
#include "checks/witness/Replays.h"
#include "checks/witness/Transfers.h"

using ocltidy::trace::Hazard;

namespace ocltidy::witness {

/// The host touches the memory of a transfer; the control waits first.
static void replayInFlight(Run &Out, const Hazard &Danger) {
  const Event &Transfer = *Danger.About;
  Step *Command = replayCommand(Out, Transfer);
  if (!Command)
    return;
  Command->setValue("blocking", false);
  std::string Host =
      Transfer.Does == Operation::Map
          ? mappingName(Out, Transfer)
          : useHostMemory(Out, Transfer,
                          Transfer.Host2.In == Danger.Subject ? Role::Host2
                                                              : Role::Host,
                          Use::Source)
                .first->Name;
  if (Out.IsControl)
    Out.add("finish");

  if (Danger.Kind == Hazard::ReadInFlight) {
    Out.Results.clear();
    Out.add("observe").set("memory", Host);
    return;
  }
  if (Danger.Kind == Hazard::WrittenInFlight) {
    Out.Shared.MadeUp = true;
    Out.add("set").set("host", Host).set("first", 101);
  } else if (Memory *Dying = findMemory(Out, Host);
             Dying && Dying->Kind == Memory::Host) {
    Out.Shared.Symptom = "overrun";
    Out.add("free").set("host", Host);
    llvm::erase(Out.Results, Dying);
  } else {
    Out.Shared.refuse("a replay cannot end the life of this memory");
  }
  Out.add("finish");
}

static void replayBacking(Run &Out, const Event &Creation) {
  Memory &Buffer = useCreated(Out, Creation, Use::Source);
  if (!Buffer.Source || Buffer.Source->Kind != Memory::Host)
    return Out.Shared.refuse("a replay cannot end the life of this memory");
  Out.Shared.Symptom = "overrun";
  if (!Out.IsControl)
    Out.add("free").set("host", Buffer.Source->Name);
  Out.addResult(Buffer);
}

/// No device has to show a symptom, but the map count at the access is a fact.
static void replayMapping(Run &Out, const Hazard &Danger) {
  bool UnmapsEarly = Danger.Kind == Hazard::UsedAfterUnmap;
  const Event *Map = UnmapsEarly ? nullptr : Danger.About;
  for (const Event *Call : Out.Shared.Seen.Events)
    if (Call->Does == Operation::Map && Call->Result == Danger.Subject)
      Map = Call;
  if (!Map)
    return Out.Shared.refuse("the call that maps the memory is not in view");
  std::string Buffer =
      replayCommand(Out, *Map)->Keys.getString("memory")->str();
  if (UnmapsEarly != Out.IsControl)
    Out.add("unmap", UnmapsEarly ? Danger.About : nullptr)
        .set("host", mappingName(Out, *Map));
  if (!UnmapsEarly)
    replayLaunch(Out, *Danger.Later);
  Out.addState(Buffer, "map-count");
}

/// The control maps for writing too.
static void replayStore(Run &Out, const Event &Map) {
  Step *Command = replayCommand(Out, Map);
  Command->set("flags",
               Out.IsControl ? api::MapRead | api::MapWrite : api::MapRead);
  Out.Shared.MadeUp = true;
  Out.add("set").set("host", mappingName(Out, Map)).set("first", 101);
  Out.add("unmap").set("host", mappingName(Out, Map));
  Out.addResult(*findMemory(Out, *Command->Keys.getString("memory")));
}

/// Gives up the last reference as often as the program does.
static void replayReferences(Run &Out, const Hazard &Danger) {
  const eval::Object &Subject = *Danger.Subject;
  const Event *Made = nullptr;
  for (const Event *Call : Out.Shared.Seen.Events)
    if (Call->Result == &Subject)
      Made = Call;
  std::string Name = useObject(Out, Subject.HandleKind, Made);
  if (Name.empty())
    return Out.Shared.refuse(
        "a replay cannot count the references of this kind of object");
  auto Release = [&](const Event *Call) {
    Out.add("release", Call).set("object", Name);
  };
  if (Danger.Kind >= Hazard::LeakedEachPass) {
    if (Out.IsControl)
      Release(nullptr);
  } else if (Danger.Kind == Hazard::UsedAfterRelease) {
    if (!Out.IsControl)
      Release(Danger.About);
  } else {
    Release(Danger.About);
    if (!Out.IsControl)
      Release(Danger.Later);
  }
  Out.addState(Name, "references");
}

void replayHazard(Run &Out) {
  const Hazard &Danger = *Out.Test.Danger;
  switch (Danger.Kind) {
  case Hazard::ReadInFlight:
  case Hazard::WrittenInFlight:
  case Hazard::DiedInFlight:
    return replayInFlight(Out, Danger);
  case Hazard::BackingDied:
    return replayBacking(Out, *Danger.About);
  case Hazard::UsedAfterUnmap:
  case Hazard::WrittenWhileMapped:
  case Hazard::ReadWhileMapped:
    return replayMapping(Out, Danger);
  case Hazard::WrittenThroughReadMap:
    return replayStore(Out, *Danger.About);
  default:
    return replayReferences(Out, Danger);
  }
}

} // namespace ocltidy::witness
