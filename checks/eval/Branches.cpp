#include "checks/eval/Branches.h"
#include "checks/eval/Evaluator.h"

using ocltidy::symbolic::Fact;

namespace ocltidy::eval {

State Brancher::leave() {
  State Left = std::move(Mem.Now);
  Mem.Now = {{}, Left.Reached, /*Live=*/false};
  return Left;
}

State Brancher::split(Condition If, Reasons Why) {
  std::optional<bool> Known = isLive() ? path().decide(If) : true;
  if (Known)
    return *Known ? State{{}, path(), /*Live=*/false} : leave();
  State Other = Mem.Now;
  Other.Reached = path().with(!If, Why.second);
  Mem.Now.Reached = path().with(If, Why.first);
  return Other;
}

void Brancher::joinAll(llvm::SmallVectorImpl<State> &States) {
  // The latest left the others last, so this order undoes each split in turn.
  while (!States.empty())
    Mem.join(States.pop_back_val());
}

Value Brancher::fork(Condition If, llvm::function_ref<Value()> Then,
                     llvm::function_ref<Value()> Else, Reasons Why) {
  State Other = split(If, Why);
  Value First = isLive() ? Then() : Value();
  std::swap(Mem.Now, Other);
  Value Second = isLive() ? Else() : Value();
  return World.choose(Mem.join(std::move(Other)), Second, First);
}

Value Brancher::forEach(const Value &V,
                        llvm::function_ref<Value(const Value &)> Use) {
  if (!V.is(Value::Either))
    return Use(V);
  // That a pointer in use is not null is no guess.
  auto Against = [](const Value &Other) {
    return Other.isNull() ? Fact::Tested : Fact::Guessed;
  };
  return fork(
      V.Arms->If, [&] { return forEach(V.Arms->Then, Use); },
      [&] { return forEach(V.Arms->Else, Use); },
      {Against(V.Arms->Else), Against(V.Arms->Then)});
}

} // namespace ocltidy::eval
