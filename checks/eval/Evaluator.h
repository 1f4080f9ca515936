// Evaluates one function, and what it calls, over all paths at once. States
// join where paths meet, and values that differ stay tied to their condition.
// Its parts are in Evaluator.cpp, Expressions.cpp, Operators.cpp,
// Statements.cpp, Loops.cpp, Calls.cpp and Forgetting.cpp.

#ifndef OPENCL_TIDY_CHECKS_EVAL_EVALUATOR_H
#define OPENCL_TIDY_CHECKS_EVAL_EVALUATOR_H

#include "checks/eval/Environment.h"
#include "checks/eval/Memory.h"
#include "checks/ir/KernelCompiler.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include <map>

namespace ocltidy::eval {

/// Why the path assumes a condition, and why it assumes the opposite.
using Reasons = std::pair<symbolic::Fact::Reason, symbolic::Fact::Reason>;

class Evaluator {
public:
  /// After \p Budget steps, calls and loops are no longer followed; after twice
  /// as many, the evaluation stops.
  Evaluator(const program::Program &Code, Universe &World, Environment &Outside,
            uint64_t Budget)
      : Code(Code), World(World), Math(World.Math), Mem(World),
        Outside(Outside), Budget(Budget) {}

  /// Parameters beyond \p Args are unknown.
  void run(const FunctionInfo &Function, llvm::ArrayRef<Value> Args = {});

  uint64_t steps() const { return Steps; }
  /// Counts work that the environment did against the budget.
  void charge(uint64_t Work) { Steps += Work; }
  bool wasCutShort() const { return CutShort; }
  const llvm::DenseSet<const FunctionInfo *> &entered() const {
    return Entered;
  }

  const program::Program &Code;
  Universe &World;
  symbolic::Algebra &Math;
  Memory Mem;

  // For models of functions.
  const symbolic::Path &path() const { return Mem.Now.Reached; }
  const Frame &frame() const { return *Active->Call; }
  const Site *site(const ir::Node &At, const Site *From = nullptr) {
    return World.make(Site{&At, Active->Call, From});
  }
  Value load(const Value &Pointer, const ir::Type &Ty, const ir::Node &At);
  /// Like load, but no access as far as the environment is concerned.
  Value peek(const Value &Pointer, const ir::Type &Ty,
             const ir::Node *Source = nullptr);
  void store(const Value &Pointer, const ir::Type &Ty, Value New,
             const ir::Node &At);
  /// Stores \p Source, which is a pointer if \p Ty is an aggregate.
  void assign(const Value &Pointer, const ir::Type &Ty, const Value &Source,
              const ir::Node &At, bool Moves = false);
  /// What a copy of \p Original holds: containers get storage of their own.
  Value copied(const Value &Original, const ir::Type &Ty);
  Value advance(Value Pointer, Quantity Bytes);
  Value element(const Value &Pointer, const ir::Type &Ty, const Value &Index,
                const ir::Node &At);
  Value temporary(const ir::Type &Ty);
  Object &allocate(Object::ObjectKind Kind, const ir::Type *Ty, Quantity Bytes,
                   Filler::FillerKind Holds, const ir::Node &At);
  void release(const Value &Pointer, const ir::Node &At);
  Value varArgs();
  /// The value of an argument, whether or not it is passed by reference.
  Value argument(const Invocation &Call, size_t I);
  Value member(const Value &Record, const ir::Field &Field);
  /// \p V as an integer; a new symbol if it is none.
  Quantity integer(const Value &V, const ir::Node *Source = nullptr);
  Condition truth(const Value &V);
  /// Runs each side that is feasible, then joins the states and the results.
  Value fork(Condition If, llvm::function_ref<Value()> Then,
             llvm::function_ref<Value()> Else, Reasons Why);
  /// Runs \p Use for each value that \p V may be.
  Value forEach(const Value &V, llvm::function_ref<Value(const Value &)> Use);
  /// Applies \p Change, which leaves the state alone, to each possible value.
  Value map(const Value &V, llvm::function_ref<Value(const Value &)> Change);
  /// Forgets what \p Pointer points into; an outside source fills it.
  void overwrite(const Value &Pointer, Filler::FillerKind With = Filler::Input);
  /// Does what any function of that signature might do.
  Value unknownCall(Invocation &Call, const FunctionInfo *Body);
  void touch(const Value &Pointer, const ir::Type &Ty, bool Writes,
             const ir::Node &At);
  /// Calls \p Visit for each variable that is in scope in any active call.
  void forEachVariable(llvm::function_ref<void(const Object &)> Visit) const;

private:
  /// Where `break` or `continue` leads.
  struct JumpTarget {
    size_t ScopeSize = 0;
    llvm::SmallVector<State, 2> Arrived;
  };

  struct Activation {
    const Frame *Call = nullptr;
    Activation *Outer = nullptr;
    llvm::SmallVector<Object *, 16> Locals;
    /// The variables in scope, oldest first.
    llvm::SmallVector<Object *, 16> Scope;
    Value Result;
    llvm::SmallVector<State, 2> Returns;
    /// States on their way to a label, by its number, or to a case.
    std::multimap<int64_t, State> Jumps;
    std::map<const ir::Node *, State> Cases;
    JumpTarget *Break = nullptr, *Continue = nullptr;
    llvm::ArrayRef<Value> VarArgs;
    /// For each loop around: its counter and what that stays below.
    llvm::SmallVector<std::pair<Quantity, Quantity>, 2> Bounds;
  };

  struct LoopChange;
  /// What a statement may write, as far as its text tells.
  struct WriteSet {
    llvm::SmallSetVector<int64_t, 8> Assigned, PassedOn;
    llvm::SmallSetVector<const GlobalInfo *, 4> Globals;
    bool Returns = false;
  };
  enum class Reach : uint8_t { Reads, Writes, UsesOpenCL };

  // Evaluator.cpp
  bool inKernel() const {
    return frame().Home->MainFile->Path == ir::KernelTextPath;
  }
  bool isLive() const { return Mem.Now.Live; }
  bool step();
  bool isOverBudget() const;
  Object &local(int64_t Index);
  Object &global(const GlobalInfo &Global);
  void initialiseGlobal(Object &Storage, const GlobalInfo &Global);
  bool storeCharacter(const Value &Pointer, const Value &New);
  void ownParts(const Value &Pointer, const Value &Source, const ir::Type &Ty,
                bool Moves);
  /// Leaves the current state where \p If holds; returns the other.
  State split(Condition If, Reasons Why = {});
  void joinAll(llvm::SmallVectorImpl<State> &States);
  State leave();

  // Expressions.cpp
  Value evaluate(const ir::Node &E);
  Value evaluateNode(const ir::Node &E);
  State branch(const ir::Node &E);
  void initialise(const Value &Pointer, const ir::Type &Ty,
                  const ir::Node &Init, llvm::StringRef Name,
                  const ir::Node &Store);
  void initialiseList(const Value &Pointer, const ir::Type &Ty,
                      const ir::Node &List);
  Value passed(Value V, const ir::Node &At, llvm::StringRef Name);
  Value evaluateDecay(const ir::Node &E);
  Value evaluateLoad(const ir::Node &E);
  Value evaluateAssign(const ir::Node &E);
  Value evaluateUpdate(const ir::Node &E);
  Value evaluateNew(const ir::Node &E);
  Value evaluateString(const ir::Node &E);
  Value evaluateVaArg(const ir::Node &E);

  // Operators.cpp
  Value convert(const Value &V, const ir::Type &From, const ir::Type &To);
  Value arithmetic(ir::Op Operator, const Value &A, const Value &B,
                   const ir::Node &E);
  Condition compare(ir::Op Operator, const Value &A, const Value &B,
                    const ir::Type &Ty);
  Condition compareIntegers(ir::Op Operator, Quantity A, Quantity B,
                            const ir::Type &Ty);

  // Statements.cpp
  void execute(const ir::Node &S);
  Value executeBlock(const ir::Node &S);
  void declare(const ir::Node &S);
  void executeSwitch(const ir::Node &S);
  void executeReturn(const ir::Node &S);
  void arriveAt(const ir::Node &Label);
  void jump(JumpTarget *To, const ir::Node &At);
  void endScope(size_t Size, const ir::Node &At);
  void destroy(const Value &Pointer, const ir::Type &Ty, const ir::Node &At);

  // Loops.cpp
  void executeLoop(const ir::Node &Loop);
  State testLoop(const ir::Node &Loop, std::optional<int64_t> &Distance);
  void runPass(const ir::Node &Loop, JumpTarget &Exits);
  unsigned unrollLimit(const ir::Node &Loop, bool Counted);
  void summariseLoop(const ir::Node &Loop, State Entry, const State &AfterFirst,
                     unsigned FirstObject, unsigned FirstSymbol);
  void applyChanges(llvm::ArrayRef<LoopChange> Changes, Quantity Passes);
  bool reviseChanges(llvm::SmallVectorImpl<LoopChange> &Changes,
                     const State &Head, Quantity Pass, unsigned FirstObject);

  // Calls.cpp
  Value evaluateCall(const ir::Node &E, Value Into);
  Value dispatch(Invocation &Call);
  bool shouldEnter(const FunctionInfo &Function, llvm::ArrayRef<Value> Args);
  Value enter(const FunctionInfo &Function, llvm::ArrayRef<Value> Args,
              Value Into, const ir::Node *Call);

  // Forgetting.cpp
  void handOver(const Value &V, Reach How,
                llvm::DenseSet<const Object *> &Seen);
  void forgetGlobalsOf(const FunctionInfo &Function);
  const WriteSet &writesOf(const ir::Node &S);
  void forgetWrites(const ir::Node &S);
  unsigned sizeOf(const ir::Node &S);
  /// Whether \p S is long and has nothing to do with OpenCL.
  bool isDetour(const ir::Node &S);
  void skip(const ir::Node &S);

  Environment &Outside;
  uint64_t Budget;
  uint64_t Steps = 0;
  /// Inside a call that has nothing to do with OpenCL: when to give up on it.
  std::optional<uint64_t> SideTripEnd;
  bool CutShort = false;
  bool StartsAtMain = false;
  unsigned Nesting = 0, LoopDepth = 0;
  Activation *Active = nullptr;
  std::vector<const Object *> Temporaries;
  llvm::DenseSet<const FunctionInfo *> Entered;
  llvm::MapVector<const GlobalInfo *, Object *> Globals;
  llvm::DenseMap<const ir::Node *, Object *> Literals;
  std::map<const ir::Node *, WriteSet> WriteSets;
  llvm::DenseMap<const ir::Node *, unsigned> Sizes;
  /// Results of unknown functions that were given only numbers and constants.
  std::map<std::pair<llvm::StringRef, std::vector<uint64_t>>, Value> Results;
};

} // namespace ocltidy::eval

#endif
