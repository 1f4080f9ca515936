// A run's context and queue, and the gates that hold non-blocking commands
// back.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_PLAN_COMMANDQUEUE_H
#define OPENCL_TIDY_RUNTIME_VERIFY_PLAN_COMMANDQUEUE_H

#include "runtime-verify/format/Step.h"
#include "runtime-verify/plan/Emitter.h"
#include "runtime-verify/plan/ObjectTable.h"
#include "runtime-verify/plan/References.h"

#include <string>
#include <vector>

namespace ocltidy::verify {

class CommandQueue {
public:
  CommandQueue(Emitter &Calls, ObjectTable &Objects, SpareReferences &Spares)
      : Calls(Calls), Objects(Objects), Spares(Spares) {}

  /// Makes both queues in \p NewContext, which later steps then use.
  void open(Slot NewContext);
  /// Later steps use \p Made as the program's queue.
  void replace(Slot Made) { Main = Made; }

  Slot context() const { return Context; }
  Slot handle() const { return Main; }
  /// The same, unless \p S names another.
  Slot context(Step &S);
  Slot handle(Step &S);
  /// For the replayer's own commands, which must not wait behind a gate.
  Slot side() const { return Side; }

  /// Enqueues a command; \p Args lie between its queue and its wait list.
  void enqueue(Step &S, std::string Function, Arguments Args,
               Slot Result = Null);
  /// Reads `blocking`, and holds the coming command back if it is false.
  Argument blocking(Step &S);
  /// The step's count of events and its list.
  Arguments waitList(Step &S);

  /// Lets the first \p Count commands that were held back run.
  void openGates(size_t Count);
  void openAllGates() { openGates(Gates.size()); }
  /// Lets every command run, and waits for them.
  void drain();

private:
  Emitter &Calls;
  ObjectTable &Objects;
  SpareReferences &Spares;

  Slot Context = Null;
  Slot Main = Null;
  Slot Side = Null;
  /// User events that hold back non-blocking commands, oldest first.
  std::vector<Slot> Gates;
  size_t GatesOpened = 0;
};

} // namespace ocltidy::verify

#endif
