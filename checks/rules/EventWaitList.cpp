// opencl-event-wait-list: a wait list's count or entries are wrong.

#include "checks/rules/Rule.h"

namespace ocltidy::rules {
namespace {

struct CountWithoutList {
  const Operand &Count, &List;

  std::string message() const {
    return say("'{0}' is {1}, but '{2}' is null", Count.Name,
               amount(Count.quantity()), List.Name);
  }
  Mistake mistake() const { return MismatchedWaitList{}; }
};

struct ListWithoutCount {
  const Operand &Count, &List;

  std::string message() const {
    return say("'{0}' is 0, but '{1}' is not null", Count.Name, List.Name);
  }
  Mistake mistake() const { return MismatchedWaitList{}; }
};

struct CountPastList {
  const Operand &Count, &List;
  int64_t Length;

  std::string message() const {
    return say("'{0}' is {1}, but '{2}' holds only {3}", Count.Name,
               amount(Count.quantity()), List.Name, Length);
  }
  Mistake mistake() const { return MismatchedWaitList{}; }
};

struct EventNeverProduced {
  const Operand &List;
  size_t Index;

  std::string message() const {
    return List
               ? say("entry {0} of '{1}' is an event that no call has produced",
                     Index, List.Name)
               : "this waits for an event that no call has produced";
  }
  Mistake mistake() const { return MismatchedWaitList{}; }
};

} // namespace

static void checkList(Context &Check, const Event &Call) {
  const Operand &Count = Call[Role::WaitCount], &List = Call[Role::WaitList];
  auto Report = [&](const Operand &Wrong, const auto &Kind) -> Violation & {
    return Check.report(Call, blame(Wrong), Kind).explainedBy(&Call);
  };
  const eval::Object *Array = List.V.object();
  auto IsZero = [&](const Scenario &Here) {
    // A count that loops and early exits leave at 0 may never really be so.
    const symbolic::Symbol *Choice =
        Count.quantity() ? Count.quantity().asSymbol() : nullptr;
    bool IsPlain = Count.V.isNull() || (Choice && Choice->Depth <= 1 &&
                                        Call.Does != Operation::Wait);
    return IsPlain && Here(Count.quantity()).is(0);
  };
  std::optional<Scenario> Empty =
      findScenario(Scenario(Call.Reached), Count.quantity(), IsZero);
  if (Count.constant() > 0 && List.V.isNull()) {
    Report(Count, CountWithoutList{Count, List});
  } else if (Empty && Array && Array->Kind != eval::Object::Foreign &&
             Array->Kind != eval::Object::Storage) {
    Report(Count, ListWithoutCount{Count, List}).arisesIn(*Empty);
  } else if (Call.WaitListLength && Count.constant() > *Call.WaitListLength) {
    Report(Count, CountPastList{Count, List, *Call.WaitListLength})
        .note(Array->Declared, say("{0} is declared here", nameOf(*Array)));
  } else {
    for (auto [Index, Waited] : llvm::enumerate(Call.Waits)) {
      if (!Waited.V.isNull() && !Waited.V.is(Value::Uninitialized))
        continue;
      Violation &Found = Report(Waited, EventNeverProduced{List, Index});
      if (Array)
        Found.note(Array->Declared,
                   say("{0} is declared here", nameOf(*Array)));
      return;
    }
  }
}

void checkEventWaitList(Context &Check) {
  for (const Event &Call : Check.calls())
    if (Call[Role::WaitCount].constant() > 0 ||
        Call[Role::WaitList].V.object() || !Call.Waits.empty())
      checkList(Check, Call);
}

} // namespace ocltidy::rules
