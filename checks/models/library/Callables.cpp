// Models the parts of the library that keep or call the user's code. An object
// that keeps a callable has it in its first word.
//
// A thread is run to its end where it is started. That is one of the orders
// that the program allows, as long as the thread waits for no other.

#include "checks/models/library/Model.h"
#include "checks/summary/Summaries.h"

using namespace ocltidy::eval;
using llvm::StringRef;
using ocltidy::ir::TypeKind;

namespace ocltidy::models {

/// Of a longer range, only the first element is followed.
static constexpr int64_t MaxElementsFollowed = 8;

namespace {

class CallableModel : public Model {
public:
  using Model::Model;

  Result call(Invocation &Call, StringRef Name) override;
  bool destroy(const Value &Pointer, const ir::Type &Ty,
               const ir::Node &At) override;

private:
  using Arguments = llvm::SmallVector<Forwarded, 4>;

  Arguments arguments(const Invocation &Call, size_t First);
  /// Looks through std::function and std::bind. Returns whether the rest can
  /// be called.
  bool unwrap(Value &Callable, Arguments &Args);
  Result invoke(const Invocation &Call, Value Callable, Arguments Args,
                const Value &Into);
  Result runThread(const Invocation &Call, Value Callable, Arguments Args,
                   const Value &Into);
  /// A copy of argument \p I that outlives the call; nothing if copying it
  /// could have an effect.
  Result keep(const Invocation &Call, size_t I);
  Result hold(const Invocation &Call, const Value &Holder, size_t I);
  Result bind(const Invocation &Call);
  Result thread(const Invocation &Call, StringRef Name);
  Result future(const Invocation &Call, StringRef Name);
  Result once(const Invocation &Call, StringRef Name);
  Result algorithm(Invocation &Call, StringRef Name);
  Value callableIn(const Invocation &Call, size_t I);
  Value kept(const Value &Holder) {
    return Eval.Access.peek(Holder, Eval.Stack.pointerType());
  }
  void put(const Invocation &Call, const Value &Holder, const Value &Kept) {
    Eval.Access.store(Holder, Eval.Stack.pointerType(), Kept, *Call.Call);
  }
  /// Stands for a thread that has ended.
  Value finished() { return Value::of(Value::Token, this); }

  /// By the object that a result of std::bind points to: the callable, then
  /// its arguments.
  llvm::DenseMap<const Object *, Arguments> Bindings;
};

} // namespace

CallableModel::Arguments CallableModel::arguments(const Invocation &Call,
                                                  size_t First) {
  Arguments Args;
  for (size_t I = First; I < Call.Args.size(); ++I)
    Args.push_back({Call.Args[I], &Call.type(I),
                    Call.isAddress(I) || Call.type(I).isAggregate()});
  return Args;
}

Value CallableModel::callableIn(const Invocation &Call, size_t I) {
  Value Given = Call.Args[I].is(Value::Function)
                    ? Call.Args[I]
                    : Eval.Access.argument(Call, I);
  if (Given.is(Value::Pointer) && Call.type(I).isAggregate())
    Given.Element = &Call.type(I);
  return Given;
}

/// The number N of std::placeholders::_N, or 0.
static size_t placeholderIn(const ir::Type &Ty) {
  size_t Number = 0;
  if (Ty.Class == "_Placeholder")
    Ty.Name.split('<').second.consumeInteger(10, Number);
  return Number;
}

bool CallableModel::unwrap(Value &Callable, Arguments &Args) {
  while (Callable.is(Value::Pointer) && Callable.Element &&
         isOneOf(Callable.Element->Class, {"function", "_Bind"})) {
    Callable = kept(Callable);
    auto Bound = Bindings.find(Callable.object());
    if (Bound == Bindings.end())
      continue;
    Arguments Given = std::exchange(Args, {});
    for (const Forwarded &One : llvm::drop_begin(Bound->second)) {
      size_t Number = placeholderIn(*One.Ty);
      if (Number > Given.size())
        return false;
      Args.push_back(Number ? Given[Number - 1] : One);
    }
    Callable = Bound->second.front().Given;
  }
  for (Forwarded &Arg : Args)
    if (Arg.Ty->Class == "reference_wrapper" && Arg.Ty->Arguments.size() == 1 &&
        kept(Arg.Given).is(Value::Pointer))
      Arg = {kept(Arg.Given), Arg.Ty->Arguments.front(), /*IsAddress=*/true};
  return Eval.Calls.canInvoke(Callable, Args);
}

Model::Result CallableModel::invoke(const Invocation &Call, Value Callable,
                                    Arguments Args, const Value &Into) {
  if (!unwrap(Callable, Args))
    return std::nullopt;
  return Eval.Calls.invoke(Callable, Args, *Call.Call, Into);
}

Model::Result CallableModel::keep(const Invocation &Call, size_t I) {
  const ir::Type &Ty = Call.type(I);
  Value Given = Call.Args[I];
  if (Given.is(Value::Function))
    return Given;
  bool IsUnderstood = Given.is(Value::Pointer) && Ty.Class == "function" &&
                      !kept(Given).is(Value::Unknown);
  if ((hasTeardown(Ty) && !IsUnderstood &&
       !isOneOf(Ty.Class, {"_Bind", "reference_wrapper"})) ||
      Ty.is(TypeKind::Array))
    return std::nullopt;
  Value Copy =
      World.pointerTo(Eval.Access.allocate(Object::Heap, &Ty, {},
                                           Filler::Forgotten, *Call.Call),
                      &Ty);
  if (Ty.isAggregate())
    Eval.Access.assign(Copy, Ty, Given, *Call.Call);
  else
    transfer(Copy, addressOf(Call, I), Ty, /*Moves=*/false, *Call.Call);
  return Copy;
}

/// Puts argument \p I in the std::function at \p Holder.
Model::Result CallableModel::hold(const Invocation &Call, const Value &Holder,
                                  size_t I) {
  Result Kept =
      I == Call.Args.size() || Call.type(I).Name.ends_with("nullptr_t")
          ? World.number(0)
      : Call.type(I).isAggregate() ? keep(Call, I)
                                   : callableIn(Call, I);
  // Copies of the holder share the callable, so that must not change itself.
  const FunctionInfo *Operator =
      Kept ? Eval.Calls.callOperatorOf(*Kept) : nullptr;
  if (!Kept || (Kept->Element && Kept->Element->CallOperators.size() > 1) ||
      (Operator && !Operator->Code->params().front().Ty->ConstTarget))
    return std::nullopt;
  put(Call, Holder, *Kept);
  return Holder;
}

Model::Result CallableModel::bind(const Invocation &Call) {
  if (Call.Call->Ty->Class != "_Bind" ||
      Call.Call->Ty->Size < Eval.Stack.pointerType().Size)
    return std::nullopt;
  Arguments Parts;
  for (size_t I = 0; I < Call.Args.size(); ++I) {
    const ir::Type &Ty = Call.type(I);
    Result Kept = placeholderIn(Ty)             ? Value()
                  : I == 0 && !Ty.isAggregate() ? callableIn(Call, I)
                                                : keep(Call, I);
    if (!Kept || Ty.Class == "_Bind")
      return std::nullopt;
    Parts.push_back({*Kept, &Ty, !Kept->is(Value::Function)});
  }
  // What can reach the result can reach each part.
  Value Record = World.pointerTo(
      Eval.Access.allocate(Object::Heap, nullptr, {}, Filler::Zero, *Call.Call),
      nullptr);
  for (auto [Index, Part] : llvm::enumerate(Parts))
    put(Call, offset(Record, 8 * Index), Part.Given);
  Bindings[Record.Target] = Parts;
  Eval.Access.overwrite(Call.Into, Filler::Forgotten);
  put(Call, Call.Into, Record);
  return Call.Into;
}

Model::Result CallableModel::runThread(const Invocation &Call, Value Callable,
                                       Arguments Args, const Value &Into) {
  if (Eval.Env.mayWaitForHost() || !unwrap(Callable, Args))
    return std::nullopt;
  // Locks, atomics and sleeps all count as code of unknown effect.
  const FunctionInfo *Body = Callable.is(Value::Function)
                                 ? Eval.Code.target(*Callable.Callee).Body
                                 : Eval.Calls.callOperatorOf(Callable);
  if (!Body || Eval.Summaries.ofFunction(*Body).Clobbers)
    return std::nullopt;
  State Before = Mem.Now;
  size_t Mark = Eval.Env.mark();
  Value Yielded = Eval.Calls.invoke(Callable, Args, *Call.Call, Into);
  if (Mem.Now.Live)
    return Yielded;
  // It goes on until another thread tells it to stop.
  Mem.Now = std::move(Before);
  Eval.Env.rollBack(Mark);
  return std::nullopt;
}

Model::Result CallableModel::thread(const Invocation &Call, StringRef Name) {
  if (Name == "pthread_join" && Call.Args[0].sameAs(finished())) {
    Eval.Access.overwrite(Call.Args[1], Filler::Forgotten);
    return World.number(0);
  }
  if (Name == "pthread_create" && Call.Args.size() == 4) {
    Result Yielded = runThread(Call, Call.Args[2], arguments(Call, 3), {});
    if (!Yielded)
      return std::nullopt;
    Mem.escape(*Yielded);
    put(Call, Call.Args[0], finished());
    return World.number(0);
  }
  if (Name == "new" && Call.Callee->Constructor && Call.Args.size() > 1) {
    if (!runThread(Call, callableIn(Call, 1), arguments(Call, 2), {}))
      return std::nullopt;
    Eval.Access.overwrite(Call.Into, Filler::Forgotten);
    put(Call, Call.Into, finished());
    return Call.Into;
  }
  if (!isOneOf(Name, {"join", "detach", "joinable"}) ||
      !kept(Call.Args[0]).sameAs(finished()))
    return std::nullopt;
  return Name == "joinable" ? input(Call) : Value();
}

Model::Result CallableModel::future(const Invocation &Call, StringRef Name) {
  const ir::Node &At = *Call.Call;
  if (Name == "async") {
    // A deferred function runs only when its result is asked for.
    constexpr int64_t LaunchAsync = 1;
    bool HasPolicy = Call.type(0).is(TypeKind::Integer);
    if (At.Ty->Arguments.size() != 1 ||
        (HasPolicy && Call.Args[0].quantity().constant() != LaunchAsync))
      return std::nullopt;
    const ir::Type &Ty = *At.Ty->Arguments.front();
    if (Ty.isAggregate() || Ty.is(TypeKind::Reference) || hasTeardown(Ty))
      return std::nullopt;
    Result Yielded = runThread(Call, callableIn(Call, HasPolicy),
                               arguments(Call, HasPolicy + 1), {});
    if (!Yielded)
      return std::nullopt;
    put(Call, Call.Into, finished());
    put(Call, offset(Call.Into, Eval.Stack.pointerType().Size), *Yielded);
    return Call.Into;
  }
  if (!isOneOf(Name, {"get", "wait"}) || !kept(Call.Args[0]).sameAs(finished()))
    return std::nullopt;
  return kept(offset(Call.Args[0], Eval.Stack.pointerType().Size));
}

Model::Result CallableModel::once(const Invocation &Call, StringRef Name) {
  static constexpr ir::Type Flag{
      .Kind = TypeKind::Integer, .Name = "bool", .Size = 4};
  if (Name == "new") {
    Eval.Access.store(Call.Into, Flag, World.number(0), *Call.Call);
    return Call.Into;
  }
  if (Name != "call_once")
    return std::nullopt;
  Value Callable = callableIn(Call, 1);
  Arguments Args = arguments(Call, 2);
  if (!unwrap(Callable, Args))
    return std::nullopt;
  return Eval.Branches.fork(
      Eval.Operators.truth(Eval.Access.peek(Call.Args[0], Flag)),
      [] { return Value(); },
      [&] {
        Eval.Calls.invoke(Callable, Args, *Call.Call);
        Eval.Access.store(Call.Args[0], Flag, World.number(1), *Call.Call);
        return Value();
      },
      {});
}

/// An algorithm over one range, whose last argument is the callable. All of
/// them start with the first element; the rest is left to their effects, unless
/// it is a short for_each.
Model::Result CallableModel::algorithm(Invocation &Call, StringRef Name) {
  const ir::Type &Iterator = Call.type(0);
  const size_t Last = isOneOf(Name, {"transform", "copy_if"}) ? 3 : 2;
  if (Call.Args.size() != Last + 1 || !Iterator.isPointer() ||
      Iterator.isNodeIterator())
    return std::nullopt;
  Value Callable = callableIn(Call, Last),
        First = Eval.Access.argument(Call, 0);
  const auto ArgumentsAt = [&](int64_t Index) {
    return Name == "generate"
               ? Arguments()
               : Arguments{{offset(First, Index * Iterator.Element->Size),
                            Iterator.Element, /*IsAddress=*/true}};
  };
  if (!Eval.Calls.canInvoke(Callable, ArgumentsAt(0)))
    return std::nullopt;
  Quantity Count = distance(Call, 0);
  bool IsShort =
      Name == "for_each" &&
      Count.constant().value_or(MaxElementsFollowed + 1) <= MaxElementsFollowed;
  for (int64_t Index = 0; Index < (IsShort ? *Count.constant() : 1); ++Index)
    Eval.Branches.fork(
        Math.condition(Count - 1, Condition::NonNegative),
        [&] {
          Value Yielded =
              Eval.Calls.invoke(Callable, ArgumentsAt(Index), *Call.Call);
          // These put it in a range.
          if (isOneOf(Name, {"generate", "transform"}))
            Mem.escape(Yielded);
          return Value();
        },
        [] { return Value(); }, {});
  if (!IsShort)
    return std::nullopt;
  // It hands its callable back.
  if (Call.Into.is(Value::Pointer))
    Eval.Access.assign(Call.Into, *Call.Call->Ty, Callable, *Call.Call);
  return Call.Into.is(Value::Pointer) ? Call.Into : Callable;
}

bool CallableModel::destroy(const Value &Pointer, const ir::Type &,
                            const ir::Node &) {
  // Only what needs no destructor is kept.
  bool IsKnown = true;
  forEachLeaf(kept(Pointer), [&](const Value &One) {
    IsKnown &= One.Kind > Value::Uninitialized;
  });
  return IsKnown;
}

Model::Result CallableModel::call(Invocation &Call, StringRef Name) {
  if (Name == "invoke" || Name == "operator()")
    return invoke(Call, callableIn(Call, 0), arguments(Call, 1), Call.Into);
  if (Name == "bind")
    return bind(Call);
  if (Name == "ref" || Name == "cref") {
    if (Call.type(0).Class == "reference_wrapper" ||
        !Call.Args[0].is(Value::Pointer) || !Call.Into.is(Value::Pointer))
      return std::nullopt;
    put(Call, Call.Into, Call.Args[0]);
    return Call.Into;
  }
  if (Name == "for_each" || Name == "transform" || Name.ends_with("_of") ||
      Name.ends_with("_if") || Name == "generate")
    return algorithm(Call, Name);
  if (Name == "async")
    return future(Call, Name);
  StringRef Class = Name == "new" ? Call.Call->Ty->Class : Call.type(0).Class;
  if (Class == "future")
    return future(Call, Name);
  if (Class == "once_flag")
    return once(Call, Name);
  if (Class != "function")
    return Class == "_Bind" ? std::nullopt : thread(Call, Name);
  if (Name == "new")
    return hold(Call, Call.Into, firstArgument(Call));
  if (Name == "operator=" && destroy(Call.Args[0], Call.type(0), *Call.Call))
    return hold(Call, Call.Args[0], 1);
  if (Name == "operator cast" &&
      destroy(Call.Args[0], Call.type(0), *Call.Call))
    return Value::integer(Math.truth(Eval.Operators.truth(kept(Call.Args[0]))));
  return std::nullopt;
}

std::unique_ptr<Model> makeCallableModel(eval::Evaluator &Eval,
                                         Texts &Strings) {
  return std::make_unique<CallableModel>(Eval, Strings);
}

} // namespace ocltidy::models
