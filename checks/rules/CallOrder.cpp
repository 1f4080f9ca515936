// opencl-call-order: a call comes before the build, the wait, the flush or the
// signal that it needs.

#include "checks/rules/Rule.h"
#include "checks/rules/support/CommandOrder.h"
#include "checks/rules/support/Refusal.h"
#include "checks/rules/support/Touches.h"

namespace ocltidy::rules {
namespace {

struct PollWithoutFlush {
  const Event &Command;

  std::string message() const {
    return say("{0} is polled, but nothing flushes its queue, so its command "
               "need never start",
               nameOf(*Command.Completion));
  }
  Mistake mistake() const { return Premature{Premature::Flush}; }
  static Severity severity() { return Severity::Medium; }
};

struct UserEventNotSet {
  const Event &UserEvent;
  bool Blocks;

  std::string message() const {
    return say(
        Blocks ? "this waits for ever, as nothing has set the user event{0}"
               : "this command never runs, as nothing sets the user event{0}",
        UserEvent.Result->Name.empty() ? "" : " " + nameOf(*UserEvent.Result));
  }
  Mistake mistake() const {
    return Unreplayable{"a replay of a wait that never ends shows nothing"};
  }
};

} // namespace

static void checkBuild(Context &Check, const Hazard &Danger) {
  const Event &Call = *Danger.Later;
  if (Danger.Kind == Hazard::NeverBuilt && !restsOnGuess(Call.Reached))
    Check
        .report(Call, blameCall(Call, Role::Program),
                Refusal{say("a kernel is asked of {0} before it is built",
                            nameOf(*Danger.Subject)),
                        CL_INVALID_PROGRAM_EXECUTABLE,
                        Premature{Premature::Build}})
        .note(*Danger.About->Call, "the program is created here");
  if (Danger.Kind == Hazard::RebuiltWithKernel)
    Check
        .report(Call, blameCall(Call, Role::Program),
                Refusal{say("{0} is built again while it has a kernel",
                            nameOf(*Call[Role::Program].V.Target)),
                        CL_INVALID_OPERATION,
                        Premature{Premature::KernelRelease}})
        .note(*Danger.About->Call, "this kernel has not been released");
}

static void checkProfiling(Context &Check, const CommandOrder &Order,
                           const Event &Query, const Event &Command) {
  if (expectsError(Query, api::ProfilingUnavailable))
    return;
  std::optional<Path> Reached = Query.Reached.ifAlso(Command.Reached);
  std::optional<int64_t> Properties = queuePropertiesOf(Command);
  auto Report = [&](const char *Reason, const Mistake &What) -> Violation & {
    return Check
        .report(Query, blameCall(Query, Role::Object),
                Refusal{say(Reason, nameOf(*Query[Role::Object].V.Target)),
                        CL_PROFILING_INFO_NOT_AVAILABLE, What})
        .arisesIn(Scenario(*Reached));
  };
  if (!Reached)
    return;
  if (Command.Api->Name == "clCreateUserEvent")
    Report("{0} is a user event, which has no times",
           Unreplayable{"a replay asks only for the times of commands"});
  else if (Properties && !(*Properties & CL_QUEUE_PROFILING_ENABLE))
    Report("the times of {0} are read, but its queue lacks "
           "CL_QUEUE_PROFILING_ENABLE",
           Premature{Premature::Profiling})
        .note(*Command[Role::Queue].Made->Call, "the queue is created here");
  else if (Order.findPending(&Command) && !Query.MayPoll)
    Report("the times of {0} are read before anything waits for it",
           Premature{Premature::Completion})
        .note(*Command.Call, "its command is enqueued here");
}

/// Whether the program makes \p Again for no reason but what \p First has
/// answered.
static bool repeats(const Event &First, const Event &Again) {
  const symbolic::Symbol *Status =
      First.Answer ? First.Answer.asSymbol() : nullptr;
  bool Depends = false, HasDeadline = false;
  if (Status && First.Call->At == Again.Call->At)
    for (const symbolic::Fact *F : Again.Reached.facts(&First.Reached))
      symbolic::forEachSymbol(F->Holds.Q, [&](const symbolic::Symbol &S) {
        (&S == Status ? Depends : HasDeadline) = true;
      });
  return Depends && !HasDeadline;
}

/// Whether nothing but the event's status ends the loop around \p Poll.
static bool isEndless(const Trace &Seen, const Event &Poll) {
  auto Again = llvm::find_if(Seen.Events, [&](const Event *Later) {
    return Later->InGeneralPass && Later->Number > Poll.Number &&
           Later->Call->At == Poll.Call->At;
  });
  return Again != Seen.Events.end() &&
         llvm::none_of((*Again)->Reached.facts(&Poll.Reached),
                       [](const symbolic::Fact *F) {
                         return F->Holds.Q.has(symbolic::HasRanged);
                       });
}

static void checkPolls(Context &Check) {
  llvm::DenseMap<const Event *, const Event *> LastPoll;
  CommandOrder Order(Check.Seen, CommandOrder::Polling::DoesNotWait);
  Order.walk([&](const Event &Query) {
    const Event *Command = Query[Role::Object].creation();
    if (Query.queryName() != api::EventStatusQuery || !Command)
      return;
    const Event *First = std::exchange(LastPoll[Command], &Query);
    const CommandOrder::Command *Pending = Order.findPending(Command);
    if (First && Pending && !Pending->IsFlushed && repeats(*First, Query) &&
        isEndless(Check.Seen, *First))
      Check
          .report(Query, blameCall(Query, Role::Object),
                  PollWithoutFlush{*Command})
          .note(*Command->Call, "the command is enqueued here");
  });
}

/// Whether the whole program, from \p Waiter on, leaves \p UserEvent alone.
static bool isNeverSet(const Trace &Seen, const Event &UserEvent,
                       const Event &Waiter) {
  return Seen.Root->isMain() && !Seen.Exposed.contains(UserEvent.Result) &&
         llvm::none_of(Seen.Gaps,
                       [&](const Gap &Unseen) {
                         return !Unseen.IsOutside &&
                                Unseen.Before > Waiter.Number;
                       }) &&
         llvm::none_of(Seen.Events, [&](const Event *Call) {
           return Call->Api->Name == "clSetUserEventStatus" &&
                  mayBe((*Call)[Role::Object], *UserEvent.Result);
         });
}

static void checkWaits(Context &Check) {
  llvm::SmallPtrSet<const Event *, 2> Reported;
  // Such a call can turn profiling on for a queue that lacks it.
  bool QueuesChange = llvm::any_of(Check.calls(), [](const Event &Call) {
    return Call.Api->Name == "clSetCommandQueueProperty";
  });
  CommandOrder Order(Check.Seen, CommandOrder::Polling::Waits);
  Order.walk([&](const Event &Call) {
    if (const Event *Command = Call[Role::Object].creation();
        Command && !QueuesChange && Call.Api->Name == "clGetEventProfilingInfo")
      checkProfiling(Check, Order, Call, *Command);
    const Event *Gate = Order.findGate(Call);
    if (Gate && (surelyBlocks(Call) || isNeverSet(Check.Seen, *Gate, Call)) &&
        Reported.insert(Gate).second)
      Check
          .report(Call, blameCall(Call),
                  UserEventNotSet{*Gate, surelyBlocks(Call)})
          .note(*Gate->Call, "the user event is created here");
  });
}

void checkCallOrder(Context &Check) {
  for (const Hazard &Danger : Check.Seen.Hazards)
    if (Danger.Kind == Hazard::NeverBuilt ||
        Danger.Kind == Hazard::RebuiltWithKernel)
      checkBuild(Check, Danger);
  auto Has = [&](llvm::StringRef Name) {
    return llvm::any_of(Check.calls(), [&](const Event &Call) {
      return Call.Api->Name == Name;
    });
  };
  if (Has("clGetEventProfilingInfo") || Has("clCreateUserEvent"))
    checkWaits(Check);
  if (Has("clGetEventInfo"))
    checkPolls(Check);
}

} // namespace ocltidy::rules
