#include "checks/summary/Collector.h"
#include "llvm/ADT/DenseSet.h"

using ocltidy::ir::Op;
using ocltidy::ir::TypeKind;
using ocltidy::program::FunctionInfo;

namespace ocltidy::summary {

namespace {

/// A pointer with more targets than this is an escaped one, which keeps the
/// work on a function linear.
constexpr size_t MaxTargets = 12;

/// What a value may point to.
struct Targets {
  /// Variables, temporaries and allocations of the code itself.
  llvm::SmallVector<unsigned, 2> Own;
  /// With Own: the member of it, if just one.
  const ir::Field *OwnMember = nullptr;
  llvm::SmallVector<AccessPath, 2> Outside;

  static Targets escaped() { return {.Outside = {AccessPath()}}; }
  size_t size() const { return Own.size() + Outside.size(); }
  void add(const AccessPath &Path) {
    if (!llvm::is_contained(Outside, Path))
      Outside.push_back(Path);
  }
  void join(const Targets &Other) {
    if (!Other.Own.empty())
      OwnMember = Own.empty() || OwnMember == Other.OwnMember ? Other.OwnMember
                                                              : nullptr;
    for (unsigned Object : Other.Own)
      if (!llvm::is_contained(Own, Object))
        Own.push_back(Object);
    for (const AccessPath &Path : Other.Outside)
      add(Path);
  }
};

class Collector {
public:
  Collector(Summaries &Known, const FunctionInfo &In, bool IsStatement);

  Effects run(const ir::Node &Code);

private:
  /// An argument; for an aggregate, Value is what its members point to.
  struct Operand {
    Targets Value;
    bool IsAggregate = false;
  };

  Targets visit(const ir::Node &E);
  Targets visitCall(const ir::Node &E);
  Targets allocate(const ir::Node &E, const Targets &Contents);
  Targets load(const Targets &From);
  Targets member(Targets Record, const ir::Field &Field);
  Targets reachable(Targets From);
  void store(const Targets &To, const ir::Type &Ty, const Targets &Value);
  void hold(unsigned Object, const Targets &Value);
  void affect(const Targets &Subject, EffectSet Does);
  void destroy(const Targets &Object, const ir::Type &Ty);
  Targets resolve(const AccessPath &Path, llvm::ArrayRef<Operand> Arguments);
  Targets apply(const Effects &Callee, llvm::ArrayRef<Operand> Arguments);

  Summaries &Known;
  const FunctionInfo &In;
  /// The variables outlive the code, so what happens to them is an effect.
  bool IsStatement;
  Effects Found;
  /// For each own object, what its pointers point to. Variables come first.
  std::deque<Targets> Holds;
  llvm::DenseMap<const ir::Node *, unsigned> Allocations;
  /// The own objects whose contents this pass has used.
  llvm::DenseSet<unsigned> Read, Escaped;
  bool NeedsAnotherPass = false;
};

} // namespace

Collector::Collector(Summaries &Known, const FunctionInfo &In, bool IsStatement)
    : Known(Known), In(In), IsStatement(IsStatement),
      Holds(In.Code->Locals.size()) {
  for (auto [Index, Local] : llvm::enumerate(In.Code->Locals)) {
    if (!Local.Ty->holdsAddresses())
      continue;
    if (IsStatement)
      Holds[Index].add({AccessPath::Local, 2, static_cast<unsigned>(Index)});
    else if (Index < In.Code->ParamCount)
      Holds[Index].add(
          AccessPath::argument(Index, Local.Ty->isAggregate() ? 2 : 1));
  }
}

Effects Collector::run(const ir::Node &Code) {
  do {
    NeedsAnotherPass = false;
    Read.clear();
    visit(Code);
    if (!IsStatement)
      for (auto [Index, Param] : llvm::enumerate(In.Code->params()))
        destroy({.Own = {static_cast<unsigned>(Index)}}, *Param.Ty);
  } while (NeedsAnotherPass);
  return std::move(Found);
}

void Collector::hold(unsigned Object, const Targets &Value) {
  Targets &Held = Holds[Object];
  size_t Before = Held.size();
  if (Escaped.contains(Object) || Before + Value.size() > MaxTargets) {
    affect(Value, Escapes);
    Held.add({});
  } else {
    Held.join(Value);
  }
  Held.OwnMember = nullptr;
  NeedsAnotherPass |= Held.size() != Before && Read.contains(Object);
}

Targets Collector::allocate(const ir::Node &E, const Targets &Contents) {
  auto [Slot, New] = Allocations.try_emplace(&E, Holds.size());
  unsigned Object = Slot->second;
  if (New)
    Holds.emplace_back();
  hold(Object, Contents);
  return {.Own = {Object}};
}

Targets Collector::load(const Targets &From) {
  Targets Result;
  for (unsigned Object : From.Own) {
    Read.insert(Object);
    Result.join(Holds[Object]);
  }
  for (const AccessPath &Path : From.Outside)
    Result.add(Path.deeper());
  return Result;
}

Targets Collector::member(Targets Record, const ir::Field &Field) {
  // A base class, or a vector's component, is no step of its own.
  if (Field.Name.empty() || Field.Key.empty())
    return Record;
  Targets Result{.Own = Record.Own, .OwnMember = Known.canonical(Field)};
  for (const AccessPath &Path : Record.Outside)
    Result.add(Path.at(Result.OwnMember, 1));
  return Result;
}

/// Adds what the own objects among \p From lead to.
Targets Collector::reachable(Targets From) {
  for (size_t Next = 0; Next < From.Own.size(); ++Next)
    From.join(load({.Own = {From.Own[Next]}}));
  return From;
}

void Collector::affect(const Targets &Subject, EffectSet Does) {
  for (const AccessPath &Path : Subject.Outside)
    if (Path.Root != AccessPath::Unknown)
      Found.add(Path, Does);
    else
      Found.add(Path.Depth == 1 ? Path : AccessPath(),
                Does & ~(Escapes | Shares | Fills));
  for (unsigned Object : Subject.Own) {
    if (IsStatement && Object < In.Code->Locals.size())
      Found.add({AccessPath::Local, 1, Object, nullptr, Subject.OwnMember},
                Does & ~HandleEffects);
    if ((Does & (Escapes | Shares)) && Escaped.insert(Object).second)
      hold(Object, Targets(Holds[Object]));
  }
}

void Collector::store(const Targets &To, const ir::Type &Ty,
                      const Targets &Value) {
  affect(To, storeOf(Ty));
  if (!Ty.holdsAddresses())
    return;
  // A statement's variable is read by code that follows it, as a lost pointer.
  if (!To.Outside.empty() || IsStatement)
    affect(Value, Escapes);
  for (unsigned Object : To.Own)
    hold(Object, Value);
}

void Collector::destroy(const Targets &Object, const ir::Type &Ty) {
  if (!Known.Code.teardown(*In.Home, Ty).isEmpty())
    apply(Known.ofDestruction(*In.Home, Ty), Operand{Object});
}

/// What a callee's \p Path is to its caller.
Targets Collector::resolve(const AccessPath &Path,
                           llvm::ArrayRef<Operand> Arguments) {
  if (Path.Root != AccessPath::Argument)
    return {.Outside = {Path}};
  if (Path.Index >= Arguments.size())
    return {};
  const auto &[Value, IsAggregate] = Arguments[Path.Index];
  Targets Result = Path.Member ? member(reachable(Value), *Path.Member) : Value;
  // The callee's own copy of an aggregate is none of the caller's concern.
  unsigned Depth = IsAggregate && !Path.Member ? 2 : 1;
  if (Depth > Path.Depth)
    return {};
  for (; Depth < Path.Depth; ++Depth)
    Result = load(Result);
  if (Path.Depth == AccessPath::Deepest)
    for (const AccessPath &Below :
         llvm::to_vector((Result = reachable(Result)).Outside))
      for (uint8_t Further = Below.Depth; Further <= AccessPath::Deepest;
           ++Further)
        Result.add(Below.at(Below.Member, Further));
  return Result;
}

Targets Collector::apply(const Effects &Callee,
                         llvm::ArrayRef<Operand> Arguments) {
  if (Callee.Clobbers)
    Found.clobber(*Callee.Clobbers);
  Found.ReadsOutside |= Callee.ReadsOutside;
  for (const auto &[Path, Does] : Callee.Paths) {
    Targets Subject = resolve(Path, Arguments);
    affect(Subject, Does);
    // Whatever address the callee stores, its summary lets escape.
    if (Does & Writes)
      for (unsigned Object : Subject.Own)
        hold(Object, Targets::escaped());
  }
  Targets Result;
  for (const AccessPath &Path : Callee.Returns)
    Result.join(resolve(Path, Arguments));
  return Result;
}

Targets Collector::visitCall(const ir::Node &E) {
  const ir::Callee &Callee = *E.Target;
  llvm::SmallVector<Operand, 8> Arguments;
  if (Callee.Constructor)
    Arguments.push_back({allocate(E, {})});
  const FunctionInfo *Body = Known.Code.target(Callee).Body;
  for (const ir::Node *Arg : E.arguments()) {
    Arguments.push_back(
        {visit(*Arg), Arg->Ty->isAggregate() && !Arg->has(ir::LValue)});
    // The callee takes its variable arguments for escaped pointers.
    if (Body && Arguments.size() > Body->Code->ParamCount)
      affect(Arguments.back().Value, Arg->Ty->ConstTarget ? Shares : Escapes);
  }
  if (E.is(Op::IndirectCall))
    visit(*E.Operands.back());
  Targets Result = apply(Known.ofCall(*In.Home, E), Arguments);
  if (Callee.Constructor)
    return load(Arguments.front().Value);
  if (!E.has(ir::LValue) && !E.Ty->holdsAddresses())
    return {};
  // Besides, it may be memory that the callee has allocated.
  Result.join(allocate(E, Targets::escaped()));
  return Result;
}

Targets Collector::visit(const ir::Node &E) {
  switch (E.Kind) {
  case Op::Local:
    return {.Own = {static_cast<unsigned>(E.Value)}};
  case Op::Global: {
    const program::GlobalInfo &Global = Known.Code.global(*In.Home, E.Text);
    Found.ReadsOutside |= !Global.Definition || !Global.Definition->Constant;
    return {.Outside = {{.Root = AccessPath::Global, .Variable = &Global}}};
  }
  case Op::Load: {
    Targets From = visit(E[0]);
    if (E.has(ir::Moves) && E.Ty->holdsAddresses())
      affect(From, Fills);
    return E.Ty->holdsAddresses() ? load(From) : Targets();
  }
  case Op::Member:
    return member(visit(E[0]), *E.Member);
  case Op::Cast: {
    Targets Value = visit(E[0]);
    if (E.Ty->is(TypeKind::Integer))
      affect(std::exchange(Value, {}), Escapes);
    return E[0].Ty->is(TypeKind::Integer) && E.Ty->holdsAddresses()
               ? Targets::escaped()
               : Value;
  }
  case Op::Assign:
  case Op::Initialize:
  case Op::Update: {
    Targets Value = visit(E[1]), To = visit(E[0]);
    if (E.is(Op::Assign) && E[0].Ty->Owns != ir::Ownership::None)
      destroy(To, *E[0].Ty);
    store(To, *E[0].Ty, Value);
    return E.has(ir::LValue)        ? To
           : E.Ty->holdsAddresses() ? load(To)
                                    : Targets();
  }
  case Op::Declare: {
    Targets Variable{.Own = {static_cast<unsigned>(E.Value)}};
    for (const ir::Node *Part : E.Operands)
      hold(E.Value, visit(*Part));
    destroy(Variable, *In.Code->Locals[E.Value].Ty);
    return {};
  }
  case Op::Temporary:
  case Op::New: {
    Targets Contents;
    for (const ir::Node *Part : E.Operands)
      Contents.join(visit(*Part));
    Targets Object = allocate(E, Contents);
    if (E.is(Op::Temporary))
      destroy(Object, *E.Ty);
    return Object;
  }
  case Op::Delete:
    if (Targets Object = visit(E[0]); E[0].Ty->Element) {
      destroy(Object, *E[0].Ty->Element);
      if (E[0].Ty->Element->Polymorphic) {
        affect(Object, Escapes);
        Found.clobber(Audience::OtherFiles);
      }
    }
    return {};
  case Op::Call:
  case Op::IndirectCall:
    return visitCall(E);
  case Op::VaArg:
    return Targets::escaped();
  case Op::Return: {
    Targets Value = visit(E[0]);
    affect(IsStatement ? Value : Targets{.Own = Value.Own}, Escapes);
    if (!IsStatement)
      for (const AccessPath &Path : Value.Outside)
        Found.addReturn(Path);
    return {};
  }
  case Op::Unknown:
  case Op::Throw:
    for (const ir::Node *Part : E.Operands)
      affect(visit(*Part), Escapes | (Part->has(ir::LValue) ? Writes : 0));
    if (E.has(ir::Truncated))
      Found.clobber(Audience::OwnCode);
    return E.has(ir::LValue) || E.Ty->holdsAddresses() ? Targets::escaped()
                                                       : Targets();
  default: {
    Targets Result;
    for (const ir::Node *Part : E.Operands)
      if (Targets Value = visit(*Part);
          E.has(ir::LValue) || E.Ty->holdsAddresses())
        Result.join(Value);
    return Result;
  }
  }
}

Effects collectFunction(Summaries &Known, const FunctionInfo &Function) {
  return Collector(Known, Function, /*IsStatement=*/false)
      .run(*Function.Code->Body);
}

Effects collectStatement(Summaries &Known, const FunctionInfo &In,
                         const ir::Node &Statement) {
  return Collector(Known, In, /*IsStatement=*/true).run(Statement);
}

} // namespace ocltidy::summary
