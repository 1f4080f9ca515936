#include "checks/program/Program.h"
#include "checks/ir/Spelling.h"

using llvm::StringRef;
using ocltidy::ir::Op;

namespace ocltidy::program {

bool onlyInspects(StringRef Name) {
  static constexpr llvm::StringLiteral Names[] = {
      "at",    "back",   "begin", "c_str",   "data",       "end",  "find",
      "front", "rbegin", "rend",  "reserve", "operator[]", "size", "count"};
  return llvm::is_contained(Names, ir::unqualified(Name));
}

Program::Program(llvm::ArrayRef<const ir::Module *> Modules,
                 llvm::ArrayRef<api::Wrapper> Wrappers)
    : OnlyModule(Modules.size() == 1 ? Modules.front() : nullptr) {
  for (const api::Wrapper &Wrapper : Wrappers)
    Described[Wrapper.Name] = Wrapper.describe();
  for (const ir::Module *Module : Modules)
    link(*Module);
  for (FunctionInfo &Function : Functions)
    ir::walk(*Function.Code->Body, [&](const ir::Node &Code) {
      ++Function.Size;
      findLoadedSymbols(Code);
    });
  for (FunctionInfo &Function : Functions)
    scan(Function, *Function.Code->Body, Use::Read, nullptr);
  for (const ir::Module *Module : Modules)
    for (const ir::Global *Global : Module->Globals)
      if (FunctionInfo Initialiser{.Home = Module}; Global->Init)
        scan(Initialiser, *Global->Init, Use::Exposed, nullptr);
  propagate();
}

void Program::link(const ir::Module &Module) {
  for (const ir::Function *Code : Module.Functions) {
    FunctionInfo *Shared = FunctionsByKey.lookup({nullptr, Code->Key});
    // Copies of one inline function are one function.
    if (!Code->Internal && Code->Inline && Shared && Code->Loc.In &&
        Shared->Code->Loc.In &&
        Shared->Code->Loc.In->Path == Code->Loc.In->Path)
      continue;
    FunctionInfo &Added =
        Functions.emplace_back(FunctionInfo{.Code = Code, .Home = &Module});
    // What a call of a weak definition runs is up to the linker.
    if (Code->Weak)
      continue;
    FunctionsByKey[{&Module, Code->Key}] = &Added;
    for (StringRef Base : Code->Overrides)
      Overriders[Base].push_back(&Added);
    if (Code->Internal)
      continue;
    // A database may hold several programs; then a name alone links nothing.
    auto [Slot, New] = FunctionsByKey.try_emplace({nullptr, Code->Key}, &Added);
    if (!New)
      Slot->second = nullptr;
  }
  for (const ir::Global *Global : Module.Globals) {
    GlobalInfo *Added = GlobalsByKey[{&Module, Global->Key}] =
        &Globals.emplace_back(GlobalInfo{Global->Key, Global, &Module});
    auto [Slot, New] = GlobalsByKey.try_emplace({nullptr, Global->Key}, Added);
    if (!New)
      Slot->second = nullptr;
  }
}

FunctionInfo *Program::function(const ir::Module &From, StringRef Key) const {
  FunctionInfo *Own = FunctionsByKey.lookup({&From, Key});
  return Own ? Own : FunctionsByKey.lookup({nullptr, Key});
}

FunctionInfo *Program::overrider(const ir::Callee &Method,
                                 const ir::Type &Class) const {
  // Only the class's own method will do: one of a base may be hidden by a
  // definition that is not in view.
  for (FunctionInfo *Candidate : Overriders.lookup(Method.Key))
    if (const ir::Type *Own = Candidate->Code->Locals.front().Ty->Element;
        Own && !Class.Fields.empty() && !Own->Fields.empty() &&
        Own->Fields.front()->Key == Class.Fields.front()->Key)
      return Candidate;
  return nullptr;
}

bool Program::mayBeOverriddenElsewhere(const ir::Callee &Method) const {
  assert(Method.Virtual && Method.Method && "nothing else can be overridden");
  return OnlyModule &&
         Method.Params.front().Ty->Element->Loc.In != OnlyModule->MainFile;
}

GlobalInfo &Program::findGlobal(const ir::Module &From, StringRef Key) const {
  if (GlobalInfo *Own = GlobalsByKey.lookup({&From, Key}))
    return *Own;
  GlobalInfo *&Shared = GlobalsByKey[{nullptr, Key}];
  if (!Shared)
    Shared = &Globals.emplace_back(GlobalInfo{Key});
  return *Shared;
}

llvm::SmallVector<FunctionInfo *, 1>
Program::callables(const ir::Module &From, const ir::Node &Callable) const {
  const ir::Node &Given = ir::withoutCasts(Callable);
  llvm::SmallVector<FunctionInfo *, 1> Bodies;
  for (StringRef Key :
       Given.is(Op::Function) ? Given.Target->Key : Given.Ty->CallOperators)
    Bodies.push_back(function(From, Key));
  if (llvm::is_contained(Bodies, nullptr))
    Bodies.clear();
  return Bodies;
}

void Program::addTeardown(const ir::Module &From, const ir::Type &Ty,
                          Teardown &Result,
                          llvm::SmallPtrSetImpl<const ir::Type *> &Seen) const {
  if (!Seen.insert(&Ty).second)
    return;
  if (FunctionInfo *Destructor = function(From, Ty.Destructor))
    Result.Destructors.insert(Destructor);
  else
    Result.IsOpen |= !Ty.Destructor.empty();
  if (Ty.Owns != ir::Ownership::None) {
    Result.IsOpen |= Ty.Element->Polymorphic;
    Result.Dispatches |= Ty.Owns == ir::Ownership::Shared || Ty.hasDeleter();
  }
  if (Ty.is(ir::TypeKind::Array) || Ty.Owns != ir::Ownership::None) {
    addTeardown(From, *Ty.Element, Result, Seen);
  } else if (!Ty.Library) {
    for (const ir::Field *Member : Ty.Fields)
      addTeardown(From, *Member->Ty, Result, Seen);
  } else if (!Ty.is(ir::TypeKind::PointerLike)) {
    Result.Dispatches |= Ty.Dispatches;
    for (const ir::Type *Held : Ty.Arguments)
      addTeardown(From, *Held, Result, Seen);
  }
}

const Teardown &Program::teardown(const ir::Module &From,
                                  const ir::Type &Ty) const {
  static const Teardown Nothing;
  if (Ty.Kind < ir::TypeKind::Array && Ty.Destructor.empty())
    return Nothing;
  auto [Slot, New] = Teardowns.try_emplace(&Ty);
  if (New) {
    llvm::SmallPtrSet<const ir::Type *, 16> Seen;
    addTeardown(From, Ty, Slot->second, Seen);
  }
  return Slot->second;
}

void Program::open(const ir::Type &Ty, Openness How) {
  Openness &Before = OpenTypes[&Ty];
  if (std::exchange(Before, std::max(Before, How)) >= How)
    return;
  if (Ty.Element)
    open(*Ty.Element, Openness::Reachable);
  for (const ir::Field *Member :
       Ty.Library ? Ty.Fields.take_front(0) : Ty.Fields) {
    Openness &Known = OpenFields[Member->Key];
    Known = std::max(Known, How);
    open(*Member->Ty, Member->Name.empty() ? How : Openness::Reachable);
  }
}

Openness Program::openness(const ir::Field &Member) const {
  return OpenFields.lookup(Member.Key);
}

const StoreSites &Program::stores(StringRef Key) const {
  static const StoreSites None;
  auto Found = Sites.find(Key);
  return Found == Sites.end() ? None : Found->second;
}

static const ir::Node &bare(const ir::Node &E) {
  bool Wraps = E.is(Op::Cast) || E.is(Op::Decay) || E.is(Op::AddressOf) ||
               E.is(Op::Deref);
  return Wraps ? bare(E[0]) : E;
}

/// Notes `p = dlsym(library, "clFinish")` and `load("clFinish", &p)`.
void Program::findLoadedSymbols(const ir::Node &Code) {
  const ir::Node &Call = Code.is(Op::Assign) ? bare(Code[1]) : Code;
  if (!Call.isCall())
    return;
  const api::Function *Api = nullptr;
  StringRef Filled = Code.is(Op::Assign) ? ir::nameOf(bare(Code[0])) : "";
  for (const ir::Node *Arg : Call.arguments()) {
    if (bare(*Arg).is(Op::String) && bare(*Arg).Text.starts_with("cl"))
      Api = api::findFunction(bare(*Arg).Text);
    else if (Filled.empty() && ir::withoutCasts(*Arg).is(Op::AddressOf))
      Filled = ir::nameOf(bare(*Arg));
  }
  if (!Api || Filled.empty())
    return;
  auto [Slot, New] = Loaded.try_emplace(Filled, Api);
  if (!New && Slot->second != Api)
    Slot->second = nullptr;
}

const api::Function *Program::recognise(const ir::Node &Call, bool HasBody) {
  const ir::Callee &Callee = *Call.Target;
  if (auto Found = Described.find(Callee.Name); Found != Described.end()) {
    if (!Callee.Method || Call.is(Op::IndirectCall))
      return &Found->second;
    api::Function &Shifted = LibraryCalls.emplace_back(Found->second);
    Shifted.Params.insert(Shifted.Params.begin(), api::Parameter());
    return &Shifted;
  }
  auto Fits = [&](const api::Function *Api) {
    return Api && api::hasSignatureOf(Callee, *Api);
  };
  auto Disguised = [&](StringRef Name) {
    auto [Slot, New] = Disguises.try_emplace(Name, nullptr);
    return New ? Slot->second = api::findDisguised(Name) : Slot->second;
  };
  if (const api::Function *Api = api::findFunction(Callee.Name); Fits(Api))
    return Api;
  if (Call.is(Op::IndirectCall)) {
    for (const api::Function *Api :
         {Loaded.lookup(Callee.Name), Disguised(Callee.Name),
          Disguised(Callee.Key)})
      if (Fits(Api))
        return Api;
    return nullptr;
  }
  if (HasBody)
    return nullptr;
  if (Callee.Library)
    if (std::optional<api::Function> Api = api::describeLibraryCall(Callee))
      return &LibraryCalls.emplace_back(std::move(*Api));
  bool TakesHandle = llvm::any_of(Callee.Params, [](const ir::Variable &P) {
    return P.Ty->is(ir::TypeKind::Handle);
  });
  const api::Function *Api = TakesHandle ? Disguised(Callee.Name) : nullptr;
  return Fits(Api) ? Api : nullptr;
}

void Program::resolve(const ir::Module &From, const ir::Node &Call) {
  const ir::Callee &Callee = *Call.Target;
  if (Targets.contains(&Callee))
    return;
  bool Dispatched = Call.is(Op::IndirectCall) ||
                    (Callee.Virtual && Overriders.contains(Callee.Key));
  FunctionInfo *Body = Dispatched ? nullptr : function(From, Callee.Key);
  const api::Function *Api = recognise(Call, Body != nullptr);
  Targets[&Callee] = {Api, Api ? nullptr : Body};
  if (Api || Body || Dispatched || Callee.Library)
    return;
  open(*Callee.Result, Openness::Reachable);
  for (const ir::Variable &Param : Callee.Params)
    if (Param.Ty->Element)
      open(*Param.Ty->Element,
           Param.Ty->ConstTarget ? Openness::Reachable : Openness::Open);
}

static bool isZero(const ir::Node &E) {
  const ir::Node &Value = ir::withoutCasts(E);
  return Value.is(Op::Nothing) || (Value.is(Op::Integer) && Value.Value == 0);
}

static void addCallee(FunctionInfo &Caller, FunctionInfo &Callee) {
  // The initialiser of a global is no function.
  if (!Caller.Code)
    return;
  Caller.Callees.insert(&Callee);
  Callee.Callers.insert(&Caller);
}

void Program::addDestructors(FunctionInfo &In, const ir::Type &Ty) {
  for (FunctionInfo *Destructor : teardown(*In.Home, Ty).Destructors)
    addCallee(In, *Destructor);
}

void Program::addLoan(const FunctionInfo &In, const ir::Node &Call,
                      unsigned Operand) {
  const ir::Node &Given = ir::withoutCasts(Call[Operand]);
  StoreSites::Loan Made{&Call, Operand, In.Home};
  const ir::Node &Place = Given.is(Op::AddressOf) ? Given[0] : Given;
  if (Place.is(Op::Member) || Place.is(Op::Global))
    Sites[Place.is(Op::Member) ? Place.Member->Key : Place.Text]
        .Loans.push_back(Made);
  // Bytes that are not known to come from such a record set all its fields.
  StringRef Name = Call.Target->Name;
  const ir::Type *Record = Given.Ty->Element;
  if (Operand != 0 || !Record || Call.Operands.size() < 2 ||
      (Name != "memcpy" && Name != "memmove" && Name != "fread"))
    return;
  const ir::Type *Source = ir::withoutCasts(Call[1]).Ty->Element;
  if (!Source || Source->Fields != Record->Fields)
    for (const ir::Field *Member : Record->Fields)
      Sites[Member->Key].Loans.push_back(Made);
}

void Program::scanCall(FunctionInfo &In, const ir::Node &Call) {
  resolve(*In.Home, Call);
  const ir::Callee &Callee = *Call.Target;
  auto [Api, Body] = target(Callee);
  if (Api)
    In.Operations |= bit(Api->Does);
  if (Body)
    addCallee(In, *Body);
  else if (Callee.Virtual)
    for (FunctionInfo *Overrider : Overriders.lookup(Callee.Key))
      addCallee(In, *Overrider);
  for (auto [Position, Arg] : llvm::enumerate(Call.Operands)) {
    size_t Index = Position + Callee.Constructor;
    const ir::Type *Param =
        Index < Callee.Params.size() ? Callee.Params[Index].Ty : nullptr;
    bool Writes = Param ? Param->isPointer() && !Param->ConstTarget
                        : !Callee.Library || Callee.Name.contains("scanf");
    if (Api)
      Writes = Api->mayWrite(Index);
    else if (Callee.Library && onlyInspects(Callee.Name))
      Writes = false;
    if (Writes && !Api)
      addLoan(In, Call, Position);
    if (Callee.Standard)
      for (FunctionInfo *Called : callables(*In.Home, *Arg))
        addCallee(In, *Called);
    scan(In, *Arg, Writes ? Use::Exposed : Use::Read, nullptr);
  }
}

void Program::addStore(StringRef Key, const ir::Node &Store,
                       const FunctionInfo &In) {
  Sites[Key].Stores.push_back(&Store);
  if (In.Code)
    Sites[Key].StoredBy.insert(&In);
}

static void addUse(GlobalInfo &Global, const FunctionInfo &In, bool MayWrite) {
  const FunctionInfo *By = In.Code ? &In : nullptr;
  if (Global.Uses.empty() || Global.Uses.back().By != By)
    Global.Uses.push_back({By});
  Global.Uses.back().MayWrite |= MayWrite;
}

/// \p How says what happens to the memory that \p Code designates or points to.
void Program::scan(FunctionInfo &In, const ir::Node &Code, Use How,
                   const ir::Node *Store) {
  auto Record = [&](StringRef Key) {
    if (How == Use::Exposed)
      Sites[Key].Exposed = true;
    else if (How == Use::Written && Store)
      addStore(Key, *Store, In);
  };
  switch (Code.Kind) {
  case Op::Global:
    Record(Code.Text);
    addUse(findGlobal(*In.Home, Code.Text), In, How != Use::Read);
    return;
  case Op::Member:
    Record(Code.Member->Key);
    [[fallthrough]];
  case Op::Index:
  case Op::Decay:
    for (const ir::Node *Index : Code.Operands.drop_front())
      scan(In, *Index, Use::Read, nullptr);
    return scan(In, Code[0], How == Use::Written ? Use::Exposed : How, nullptr);
  case Op::Cast:
  case Op::AddressOf:
  case Op::Deref:
    return scan(In, Code[0], How, Store);
  case Op::Load:
    return scan(In, Code[0], Use::Read, nullptr);
  case Op::Assign:
  case Op::Initialize:
  case Op::Update: {
    bool Clears = !Code.is(Op::Update) && isZero(Code[1]);
    if (Code[0].Ty->Owns != ir::Ownership::None)
      addDestructors(In, *Code[0].Ty);
    scan(In, Code[0], Use::Written, Clears ? nullptr : &Code);
    return scan(In, Code[1], Use::Exposed, nullptr);
  }
  case Op::InitList:
    for (auto [Field, Element] : llvm::zip(Code.Ty->Fields, Code.Operands))
      if (!isZero(*Element))
        addStore(Field->Key, *Element, In);
    break;
  case Op::Unknown:
    // Anything may be stored through a pointer to a member.
    if (Code.Member) {
      addStore(Code.Member->Key, Code, In);
      Sites[Code.Member->Key].Exposed = true;
    }
    break;
  case Op::Function:
    resolve(*In.Home, Code);
    if (FunctionInfo *Body = target(*Code.Target).Body)
      Body->AddressTaken = true;
    return;
  case Op::Call:
  case Op::IndirectCall:
    return scanCall(In, Code);
  case Op::Declare:
    if (In.Code)
      addDestructors(In, *In.Code->Locals[Code.Value].Ty);
    break;
  case Op::Temporary:
    addDestructors(In, *Code.Ty);
    break;
  case Op::Delete:
    if (Code[0].Ty->Element)
      addDestructors(In, *Code[0].Ty->Element);
    break;
  default:
    break;
  }
  for (const ir::Node *Operand : Code.Operands)
    scan(In, *Operand, Code.is(Op::Block) ? Use::Read : Use::Exposed, nullptr);
}

static unsigned weigh(const FunctionInfo &Function, unsigned Levels) {
  // Far above any limit that a weight is compared with.
  constexpr unsigned Plenty = 10000;
  unsigned Weight = Function.Size;
  for (const FunctionInfo *Callee : Function.Callees)
    if (Levels > 0 && Weight < Plenty)
      Weight += weigh(*Callee, Levels - 1);
  return Weight;
}

void Program::propagate() {
  for (FunctionInfo &Function : Functions)
    Function.Weight = weigh(Function, 3);
  std::vector<FunctionInfo *> Work;
  for (FunctionInfo &Function : Functions)
    Work.push_back(&Function);
  while (!Work.empty()) {
    const FunctionInfo &Callee = *Work.back();
    Work.pop_back();
    for (FunctionInfo *Caller : Callee.Callers) {
      if ((Callee.Operations & ~Caller->Operations) == 0)
        continue;
      Caller->Operations |= Callee.Operations;
      Work.push_back(Caller);
    }
  }
}

uint32_t Program::operations(const ir::Node &Code) const {
  auto [Slot, New] = OperationsIn.try_emplace(&Code, 0);
  if (New)
    ir::walk(Code, [&, &Found = Slot->second](const ir::Node &Part) {
      if (!Part.isCall())
        return;
      auto [Api, Body] = target(*Part.Target);
      Found |= Api ? bit(Api->Does) : Body ? Body->Operations : 0;
    });
  return Slot->second;
}

} // namespace ocltidy::program
