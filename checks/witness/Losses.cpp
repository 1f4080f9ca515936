// Replays a call whose status is lost, or that is given a value which it
// refuses. Run::add makes it fail in the flagged run; the steps here go on as
// the program would.

#include "checks/witness/Launches.h"
#include "checks/witness/Memory.h"
#include "checks/witness/Replays.h"
#include "checks/witness/Transfers.h"

using llvm::StringRef;

namespace ocltidy::witness {

static void refuse(Run &Out, const Event &Call) {
  Out.Shared.refuse(Out.Test.Loss ? "a replay cannot show what follows when '" +
                                        Call.Api->Name + "' fails"
                                  : "a replay cannot make the call '" +
                                        Call.Api->Name + "'");
}

static void replayMissingMemory(Run &Out, const Event &Creation) {
  for (const Event *Call : Out.Shared.Seen.Events)
    if (uses(*Call, Creation) && Call->Does >= Operation::Read &&
        Call->Does <= Operation::Fill) {
      replayCommand(Out, *Call);
      return;
    }
  Out.addResult(useCreated(Out, Creation, Use::Destination));
}

/// A wait that fails leaves the commands before it unfinished.
static void replayWait(Run &Out, const Event &Wait) {
  const Event *Pending = nullptr;
  for (const Event *Call : Out.Shared.Seen.Events)
    if (Call->Number < Wait.Number && Call->Does == Operation::Read)
      Pending = Call;
  bool Reads = Pending && (*Pending)[Role::Blocking].V.isNull();
  Step *Command = Reads ? replayCommand(Out, *Pending) : nullptr;
  if (!Reads) {
    std::string Buffer = useObject(Out, ir::HandleKind::Memory, nullptr);
    Memory &Data = useStandIn(Out, &Wait, 0, "data", nullptr, Use::Source);
    Command = &Out.add("write")
                   .set("memory", Buffer)
                   .set("host", Data.Name)
                   .set("size", 1);
  }
  const std::string &Done = Out.Shared.name(&Wait, 1, "command");
  Command->set("event", Done).setValue("blocking", false);
  if (Wait.Does == Operation::Finish)
    Out.add("finish", &Wait);
  else
    Out.add("wait", &Wait).setValue("wait_list", llvm::json::Array{text(Done)});
  if (!Reads)
    Out.addState(Done, "status");
}

static void replayUnmap(Run &Out, const Event &Unmap) {
  std::string Buffer = useObject(Out, ir::HandleKind::Memory, /*Made=*/nullptr);
  const std::string &Mapped = mappingName(Out, Unmap);
  Out.add("map").set("id", Mapped).set("memory", Buffer).set("size", 1);
  Out.add("unmap", &Unmap).set("host", Mapped);
  Out.addState(Buffer, "map-count");
}

static void replayFailedBuild(Run &Out, const Event &Build) {
  const Event *Made = nullptr;
  for (const Event *Call : Out.Shared.Seen.Events)
    if (!Made && Call->Does == Operation::CreateKernel &&
        Call->Kernel->Function &&
        (*Call)[Role::Program].Made == Build[Role::Program].Made)
      Made = Call;
  const binding::KernelInfo *Kernel = Made ? Made->Kernel : nullptr;
  std::string Program = useProgram(Out, Kernel);
  Out.add("build", &Build).set("program", Program);
  addKernel(Out, Kernel, Made);
}

static void replayConnection(Run &Out, const Event &Call) {
  for (StringRef Stem : {"clGetPlatformIDs", "clGetDeviceIDs",
                         "clCreateContext", "clCreateCommandQueue"})
    if (Call.Api->Name.starts_with(Stem)) {
      Out.Shared.MadeUp = true;
      Out.add("connect", &Call).set("call", Stem);
      Out.add("marker");
      return;
    }
  refuse(Out, Call);
}

void replayLoss(Run &Out) {
  const Event &Call = *Out.Test.Focus;
  const auto *Refused = Out.Test.as<rules::RefusedValue>();
  // A witness's step has these in a record, or makes another function's call.
  if (Refused &&
      (Call.Api->Name.starts_with("clCreateContextFrom") ||
       Call.Does == Operation::SvmAlloc ||
       (Call.Does == Operation::CreateImage &&
        Refused->Parameter != "context" && Refused->Parameter != "flags")))
    return refuse(Out, Call);
  switch (Call.Does) {
  case Operation::CreateBuffer:
  case Operation::CreateSubBuffer:
  case Operation::CreateImage:
    return replayMissingMemory(Out, Call);
  case Operation::BuildProgram:
    return replayFailedBuild(Out, Call);
  case Operation::CreateKernel:
  case Operation::Launch:
    replayLaunch(Out, Call);
    return;
  case Operation::SetArg:
  case Operation::SetArgSvm:
    if (Call.parameter()) {
      replayLaunch(Out, launchAfter(Call, Out.Shared.Seen));
    } else {
      Event Unbound = Call;
      Unbound.Kernel = nullptr;
      replayLaunch(Out, Unbound);
    }
    return;
  case Operation::Read:
  case Operation::Write:
  case Operation::Copy:
  case Operation::Fill:
  case Operation::SvmCopy:
  case Operation::SvmFill:
    replayCommand(Out, Call);
    return;
  case Operation::Map:
    Out.addState(*replayCommand(Out, Call)->Keys.getString("memory"),
                 "map-count");
    return;
  case Operation::Unmap:
    return replayUnmap(Out, Call);
  case Operation::Finish:
  case Operation::Wait:
    return replayWait(Out, Call);
  case Operation::Query:
    return replayQuery(Out, Call);
  case Operation::Retain:
  case Operation::Release: {
    std::string Name =
        useObject(Out, Call.Api->Handle, Call[Role::Object].Made);
    if (Name.empty())
      return refuse(Out, Call);
    Out.add(Call.Does == Operation::Retain ? "retain" : "release", &Call)
        .set("object", Name);
    Out.addState(Name, "references");
    return;
  }
  default:
    return replayConnection(Out, Call);
  }
}

} // namespace ocltidy::witness
