// opencl-queue-race: two commands touch the same bytes, one of them writing,
// and nothing orders them.

#include "checks/rules/Rule.h"
#include "checks/rules/support/CommandOrder.h"
#include "checks/rules/support/Touches.h"

namespace ocltidy::rules {
namespace {

struct Race {
  const Touch &First, &Second;

  std::string message() const {
    bool OneQueue =
        (*First.Call)[Role::Queue].Made == (*Second.Call)[Role::Queue].Made;
    return say("{0} {1} {2} without waiting for {3}, which {4} it on {5}",
               commandOf(*Second.Call), Second.Writes ? "writes" : "reads",
               nameOf(*Second.Memory), commandOf(*First.Call),
               First.Writes ? "writes" : "reads",
               OneQueue ? "the same out-of-order queue" : "another queue");
  }
  Mistake mistake() const { return UnorderedCommands{First.Call}; }
};

} // namespace

/// \p Q for the first work-item, in its first pass.
static Quantity atFirst(Quantity Q) {
  symbolic::Algebra &Math = Q.algebra();
  return Math.rewrite(Q.folded(), [&](const symbolic::Symbol &S) {
    return S.Kind == symbolic::Symbol::Ranged ? Math.number(0) : Quantity();
  });
}

/// Whether the kernel's guards are known, but for counts that the first
/// work-item is below, if \p MayCount.
static bool hasKnownGuards(const Touch &Bytes, bool MayCount) {
  if (!Bytes.By)
    return true;
  return llvm::all_of(
      Bytes.By->Reached.facts(&Bytes.Call->Reached),
      [&](const symbolic::Fact *F) {
        Quantity Margin = atFirst(F->Holds.Q);
        return Margin.constant() ||
               (MayCount && F->Holds.Is == symbolic::Condition::NonNegative &&
                llvm::all_of(Margin.terms(), [](const symbolic::Term &T) {
                  return T.Factors.empty() || T.Coefficient > 0;
                }));
      });
}

/// A way on which both share a byte. Offsets that are not known, and are not
/// the same, may have been chosen to keep them apart.
static std::optional<Scenario> findOverlap(const Touch &First,
                                           const Touch &Second) {
  Quantity Apart = atFirst(First.Begin) - atFirst(Second.Begin);
  std::optional<Path> Both = Second.Call->Reached.ifAlso(First.Call->Reached);
  bool IsLost = (First.Begin - Second.Begin).has(symbolic::Imprecise);
  bool HasSizes = (First.End - First.Begin).constant() &&
                  (Second.End - Second.Begin).constant();
  if (!Both || !Apart.constant() || IsLost || (!Apart.is(0) && !HasSizes) ||
      !hasKnownGuards(First, Apart.is(0)) ||
      !hasKnownGuards(Second, Apart.is(0)))
    return std::nullopt;
  symbolic::Algebra &Math = Apart.algebra();
  Path Reached = First.within(Second.within(*Both));
  symbolic::Condition StartsInTime =
      Math.compare(ir::Op::Less, First.Begin, Second.End);
  if (Reached.decide(StartsInTime) == false)
    return std::nullopt;
  return Scenario(Reached.with(StartsInTime))
      .claiming(Math.compare(ir::Op::Less, Second.Begin, First.End));
}

static void checkPair(Context &Check, const Event &First, const Event &Second) {
  for (const Touch &Later : findTouches(Second))
    for (const Touch &Earlier : findTouches(First)) {
      if (Earlier.Memory != Later.Memory || (!Earlier.Writes && !Later.Writes))
        continue;
      // One device keeps its atomics whole, whichever kernel makes them.
      if (Earlier.By && Earlier.By->IsAtomic && Later.By && Later.By->IsAtomic)
        continue;
      std::optional<Scenario> Here = findOverlap(Earlier, Later);
      if (!Here)
        continue;
      Violation &Found =
          Check
              .report(Second, blameCall(Second, Role::Queue),
                      Race{Earlier, Later})
              .note(*First.Call, "the other command is enqueued here")
              .arisesIn(*Here);
      for (const Touch *One : {&Earlier, &Later})
        if (One->By)
          Found.note(*One->Call->Kernel, One->By->Loc,
                     say("{0} {1} it here", commandOf(*One->Call),
                         One->Writes ? "writes" : "reads"));
      if (const Event *Queue = Second[Role::Queue].Made;
          Queue == First[Role::Queue].Made)
        Found.note(*Queue->Call, "the queue is made out-of-order here");
    }
}

void checkQueueRace(Context &Check) {
  // A race needs a queue that the trace has seen being made.
  if (llvm::none_of(Check.calls(), [](const Event &Call) {
        return Call.Does == Operation::CreateQueue;
      }))
    return;
  CommandOrder Order(Check.Seen, CommandOrder::Polling::Waits);
  Order.walk([&](const Event &Call) {
    for (const CommandOrder::Command *Other : Order.unorderedWith(Call))
      checkPair(Check, *Other->Call, Call);
  });
}

} // namespace ocltidy::rules
