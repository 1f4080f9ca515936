#include "checks/eval/Evaluator.h"
#include "llvm/Support/SaveAndRestore.h"

using ocltidy::symbolic::Symbol;

namespace ocltidy::eval {

Part::Part(Evaluator &Eval)
    : Eval(Eval), World(Eval.World), Math(Eval.Math), Mem(Eval.Mem) {}

void Evaluator::run(const FunctionInfo &Function, llvm::ArrayRef<Value> Args) {
  assert(!Stack.Active && "an evaluator runs one entry point at a time");
  Statics.Root = &Function;
  Activation Start{.Call = World.make(Frame{.Home = Function.Home})};
  llvm::SaveAndRestore Started(Stack.Active, &Start);
  llvm::SmallVector<Value> Given(Args);
  if (Function.isMain() && Function.Code->ParamCount > 0 && Args.empty())
    Given.push_back(Value::integer(Math.fresh(Symbol::ArgumentCount, 1)));
  Calls.enter(Function, Given, {}, nullptr);
}

bool Evaluator::step() {
  // A join's work on two cells takes about as long as evaluating one node.
  Steps.charge(1 + std::exchange(Mem.Work, 0) / 2);
  if (!World.Lost.empty())
    for (const Value &Address : std::exchange(World.Lost, {}))
      Mem.escape(Address);
  if (Steps.mustStop()) {
    Steps.cutShort(nullptr);
    Mem.Now.Live = false;
  }
  return Mem.Now.Live;
}

} // namespace ocltidy::eval
