#include "checks/models/Counters.h"
#include "checks/ir/Spelling.h"

using ocltidy::ir::Op;

namespace ocltidy::models {

static bool isLiteral(const ir::Node &E) {
  return ir::withoutCasts(E).is(Op::Integer);
}

/// Whether \p Scope gives the variable \p Local a literal value before all
/// else.
static bool startsAtLiteral(const ir::Node &Scope, int64_t Local) {
  const ir::Node *First = nullptr;
  ir::walk(Scope, [&](const ir::Node &Part) {
    bool Sets = Part.is(Op::Declare)
                    ? Part.Value == Local
                    : (Part.is(Op::Assign) || Part.is(Op::Update)) &&
                          Part[0].is(Op::Local) && Part[0].Value == Local;
    if (Sets && !First)
      First = &Part;
  });
  if (!First || First->is(Op::Update))
    return false;
  if (First->is(Op::Declare))
    return isLiteral((*First)[0]);
  // An assignment under a test leaves the last pass's value otherwise.
  return isLiteral((*First)[1]) && llvm::is_contained(Scope.Operands, First);
}

static bool countsPasses(const Operand &Index, const eval::LoopPass &Pass) {
  const Site *Origin = Index.At;
  while (Origin->From)
    Origin = Origin->From;
  // A counter starts as the initialiser of a variable, which a load passes on.
  if (isLiteral(*Origin->At) &&
      (Origin == Index.At || Origin->In != Index.At->In))
    return false;
  if (!Origin->In->isWithin(Pass.In))
    return true;
  const ir::Node &Scope = Origin->In == Pass.In
                              ? (*Pass.Loop)[1]
                              : *Origin->In->Function->Code->Body;
  bool IsInside = false, Varies = false;
  ir::walk(Scope,
           [&](const ir::Node &Part) { IsInside |= &Part == Origin->At; });
  ir::walk(*Origin->At, [&](const ir::Node &Part) {
    Varies |= Part.is(Op::Local) ? !startsAtLiteral(Scope, Part.Value)
                                 : Part.has(ir::LValue) || Part.isCall();
  });
  return !IsInside || Varies;
}

bool isChosenUnseen(const eval::Evaluator &Eval, const Operand &Index,
                    const Path &Reached) {
  const std::optional<eval::LoopPass> &Pass = Eval.Stack.Pass;
  if (!Pass)
    return false;
  // A wrapper's own guards turn down any index alike.
  Path InLoop = Reached;
  for (const eval::Activation *Call = Eval.Stack.Active;
       Call && Call->Call != Pass->In; Call = Call->Outer)
    InLoop = Call->Entered.value_or(InLoop);
  return llvm::any_of(InLoop.facts(&Pass->Start),
                      [](const symbolic::Fact *F) {
                        return F->Holds.Q.has(symbolic::Imprecise);
                      }) &&
         countsPasses(Index, *Pass);
}

} // namespace ocltidy::models
