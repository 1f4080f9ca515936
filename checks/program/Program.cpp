#include "checks/program/Program.h"
#include "checks/ir/Spelling.h"

using llvm::StringRef;
using ocltidy::ir::Op;

namespace ocltidy::program {

static bool isIndirect(const ir::Node &Call) {
  return Call.is(Op::IndirectCall) ||
         Call.Target->Name == "std::function::operator()";
}

/// Enters what one definition uses in the program's tables.
class Program::Scanner : public UseScanner {
public:
  /// \p In is null for the initialiser of a global.
  Scanner(Program &Code, const ir::Module &Home, FunctionInfo *In)
      : Code(Code), Home(Home), In(In) {}

private:
  void addCallees(llvm::ArrayRef<FunctionInfo *> Callees) {
    for (FunctionInfo *Callee : In ? Callees : Callees.take_front(0)) {
      In->Callees.insert(Callee);
      Callee->Callers.insert(In);
    }
  }
  const api::Function *called(const ir::Node &Call) override {
    Code.resolve(Home, Call);
    auto [Api, Body] = Code.target(*Call.Target);
    if (Api && In)
      In->Operations |= bit(Api->Does);
    if (Body)
      addCallees(Body);
    else if (Call.Target->Virtual)
      addCallees(Code.Overriders.lookup(Call.Target->Key));
    else if (!Api && In && isIndirect(Call))
      Code.IndirectCalls.emplace_back(In, &Call);
    return Api;
  }
  void calledBack(const ir::Node &Callable) override {
    addCallees(Code.callables(Home, Callable));
  }
  void addressTaken(const ir::Node &Function) override {
    Code.resolve(Home, Function);
    if (FunctionInfo *Body = Code.target(*Function.Target).Body)
      Body->AddressTaken = true;
  }
  void destroyed(const ir::Type &Ty) override {
    addCallees(Code.teardown(Home, Ty).Destructors.getArrayRef());
  }
  void mentioned(const ir::Node &Place, bool MayWrite) override {
    if (!Place.is(Op::Global))
      return;
    auto &Uses = Code.findGlobal(Home, Place.Text).Uses;
    if (Uses.empty() || Uses.back().By != In)
      Uses.push_back({In});
    Uses.back().MayWrite |= MayWrite;
  }
  void stored(StringRef Key, const ir::Node &Store) override {
    StoreSites &Sites = Code.Sites[Key];
    Sites.Stores.push_back(&Store);
    if (In)
      Sites.StoredBy.insert(In);
  }
  void exposed(StringRef Key) override {
    StoreSites &Sites = Code.Sites[Key];
    Sites.Exposed = true;
    Sites.ExposedBy.insert(In);
  }
  void lent(StringRef Key, const ir::Node &Call, unsigned Operand) override {
    Code.Sites[Key].Loans.push_back({&Call, Operand, &Home});
  }

  Program &Code;
  const ir::Module &Home;
  FunctionInfo *In;
};

Program::Program(llvm::ArrayRef<const ir::Module *> Modules,
                 llvm::ArrayRef<api::Wrapper> Wrappers,
                 const Omissions &LeftOut)
    : IsAlone(!LeftOut.AreAll), Apis(Wrappers) {
  for (const ir::Module *Module : Modules)
    link(*Module);
  accountFor(LeftOut);
  for (FunctionInfo &Function : Functions)
    ir::walk(*Function.Code->Body, [&](const ir::Node &) { ++Function.Size; });
  // A project's outlines have listed these already.
  for (const ir::Module *Module : IsAlone ? Modules : Modules.take_front(0))
    for (const LoadedSymbol &Symbol : findLoadedSymbols(*Module))
      Apis.add(Symbol);
  for (FunctionInfo &Function : Functions)
    Scanner(*this, *Function.Home, &Function).scan(*Function.Code);
  for (const ir::Module *Module : Modules)
    for (const ir::Global *Global : Module->Globals)
      Scanner(*this, *Module, nullptr).scan(*Global);
  propagate();
}

void Program::accountFor(const Omissions &LeftOut) {
  // No evaluation reaches it.
  static const ir::Node UnseenStore;
  for (const PlaceUse &Use : LeftOut.Places) {
    StoreSites &Known = Sites[Use.Key];
    Known.Elsewhere = Use;
    Known.Exposed = Use.Exposed;
    Known.Stores.append(Use.Stores, &UnseenStore);
  }
  for (const FunctionUse &Use : LeftOut.Functions) {
    Elsewhere[Use.Key] = Use;
    if (Use.Overridden)
      Overriders.try_emplace(Use.Key);
  }
  for (FunctionInfo &Function : Functions) {
    FunctionUse Use = Elsewhere.lookup(Function.Code->Key);
    Function.AddressTaken = Use.AddressTaken;
    Function.HasOtherCallers = Use.Called;
    Function.HasOtherCopies = Use.Copied;
  }
  for (const LoadedSymbol &Symbol : LeftOut.Loaded)
    Apis.add(Symbol);
}

void Program::link(const ir::Module &Module) {
  for (const ir::Function *Code : Module.Functions) {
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
    // Of several definitions, each serves its own module alone.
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
  return IsAlone && !Functions.empty() &&
         Method.Params.front().Ty->Element->Loc.In !=
             Functions.front().Home->MainFile;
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
  llvm::SmallVector<FunctionInfo *, 1> Bodies;
  for (StringRef Key : bodiesOf(Callable))
    Bodies.push_back(function(From, Key));
  if (llvm::is_contained(Bodies, nullptr))
    Bodies.clear();
  return Bodies;
}

const Teardown &Program::teardown(const ir::Module &From,
                                  const ir::Type &Ty) const {
  static const Teardown Nothing;
  if (Ty.Kind < ir::TypeKind::Array && Ty.Destructor.empty())
    return Nothing;
  auto [Slot, New] = Teardowns.try_emplace(&Ty);
  Teardown &Result = Slot->second;
  if (!New)
    return Result;
  BasicTeardown<StringRef> Keys = teardownOf(Ty);
  Result.Dispatches = Keys.Dispatches;
  Result.IsOpen = Keys.IsOpen;
  for (StringRef Key : Keys.Destructors) {
    if (FunctionInfo *Destructor = function(From, Key))
      Result.Destructors.insert(Destructor);
    else
      Result.IsOpen = true;
  }
  return Result;
}

const ir::Node &Program::standIn(const ir::Node &At, const ir::Type &Ty) const {
  return StandIns.try_emplace({&At, &Ty}, ir::Node{.Ty = &Ty, .Loc = At.Loc})
      .first->second;
}

const ir::Field &Program::standIn(const ir::Node &Reference) const {
  auto &[Name, Member] = StandInMembers[&Reference];
  if (!Member.Ty)
    Member = {.Name = Name = ir::spell(Reference),
              .Ty = Reference.Ty,
              .Loc = Reference.Loc};
  return Member;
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

void Program::resolve(const ir::Module &From, const ir::Node &Call) {
  const ir::Callee &Callee = *Call.Target;
  if (Targets.contains(&Callee))
    return;
  bool Dispatched = Call.is(Op::IndirectCall) ||
                    (Callee.Virtual && Overriders.contains(Callee.Key));
  FunctionInfo *Body = Dispatched ? nullptr : function(From, Callee.Key);
  bool IsLeftOut = Elsewhere.lookup(Callee.Key).Defined;
  const api::Function *Api = Apis.recognise(Call, Body || IsLeftOut);
  Targets[&Callee] = {Api, Api ? nullptr : Body};
  if (Api || Body || IsLeftOut || Dispatched || Callee.Library)
    return;
  open(*Callee.Result, Openness::Reachable);
  for (const ir::Variable &Param : Callee.Params)
    if (Param.Ty->Element)
      open(*Param.Ty->Element,
           Param.Ty->ConstTarget ? Openness::Reachable : Openness::Open);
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
  propagate(&FunctionInfo::Operations);
  for (FunctionInfo &Function : Functions) {
    Function.PossibleOperations = Function.Operations;
    if (Function.usesOpenCL() &&
        (Function.AddressTaken || Function.Code->Implicit))
      IndirectTargets.push_back(&Function);
  }
  for (auto [In, Call] : IndirectCalls)
    In->PossibleOperations |= operations(*Call->Target, /*IsIndirect=*/true);
  propagate(&FunctionInfo::PossibleOperations);
}

/// Whether a call that is written as \p Callee can reach \p Function.
static bool fits(const ir::Callee &Callee, const FunctionInfo &Function) {
  llvm::ArrayRef<ir::Variable> Params = Function.Code->params();
  bool IsObject = !Params.empty() && Params.front().Name == "this";
  if (IsObject
          ? !Callee.Method || Params.front().Ty->Element->CallOperators.empty()
          : !Function.AddressTaken)
    return false;
  return llvm::equal(Callee.Params.drop_front(Callee.Method),
                     Params.drop_front(IsObject),
                     [](const ir::Variable &A, const ir::Variable &B) {
                       return A.Ty->Kind == B.Ty->Kind &&
                              A.Ty->Size == B.Ty->Size &&
                              (!A.Ty->Element || !B.Ty->Element ||
                               A.Ty->Element->Size == B.Ty->Element->Size);
                     });
}

uint32_t Program::operations(const ir::Callee &Callee, bool IsIndirect) const {
  auto [Api, Body] = target(Callee);
  if (Api || Body)
    return Api ? bit(Api->Does) : Body->PossibleOperations;
  uint32_t Found = 0;
  if (Callee.Virtual)
    for (const FunctionInfo *Overrider : Overriders.lookup(Callee.Key))
      Found |= Overrider->PossibleOperations;
  if (IsIndirect)
    for (const FunctionInfo *Candidate : IndirectTargets)
      Found |= fits(Callee, *Candidate) ? Candidate->Operations : 0;
  return Found;
}

void Program::propagate(uint32_t FunctionInfo::*Operations) {
  std::vector<FunctionInfo *> Work;
  for (FunctionInfo &Function : Functions)
    Work.push_back(&Function);
  while (!Work.empty()) {
    const FunctionInfo &Callee = *Work.back();
    Work.pop_back();
    for (FunctionInfo *Caller : Callee.Callers) {
      if ((Callee.*Operations & ~(Caller->*Operations)) == 0)
        continue;
      Caller->*Operations |= Callee.*Operations;
      Work.push_back(Caller);
    }
  }
}

unsigned Program::openCLWeight(const FunctionInfo &Function) const {
  unsigned &Weight = OpenCLWeights[&Function];
  llvm::SmallSetVector<const FunctionInfo *, 16> Below;
  if (Weight == 0)
    Below.insert(&Function);
  for (size_t Next = 0; Next < Below.size(); ++Next) {
    Weight += Below[Next]->Size;
    for (const FunctionInfo *Callee : Below[Next]->Callees)
      if (Callee->usesOpenCL())
        Below.insert(Callee);
  }
  return Weight;
}

uint32_t Program::operations(const ir::Node &Code) const {
  auto [Slot, New] = OperationsIn.try_emplace(&Code, 0);
  if (New)
    ir::walk(Code, [&, &Found = Slot->second](const ir::Node &Part) {
      if (Part.isCall())
        Found |= operations(*Part.Target, isIndirect(Part));
    });
  return Slot->second;
}

} // namespace ocltidy::program
