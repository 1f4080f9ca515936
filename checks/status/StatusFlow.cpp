#include "checks/status/StatusFlow.h"
#include "checks/ir/Spelling.h"
#include "llvm/ADT/SmallSet.h"
#include "llvm/Support/SaveAndRestore.h"

using ocltidy::api::Role;
using ocltidy::ir::Op;
using ocltidy::program::FunctionInfo;

namespace ocltidy::status {
namespace {

/// A function with more statuses in flight than this reads them all.
constexpr size_t MaxReaching = 256;

/// Follows the statuses of one function to their reads.
class Walker {
public:
  Walker(StatusFinder &Whole, const FunctionInfo &In) : Whole(Whole), In(In) {}

  StatusSummary run();

private:
  enum class Use : uint8_t { Dropped, Returned, Branched, ActedOn };

  /// One call's status, stored in a variable or not taken at all.
  struct Status {
    LostStatus Loss;
    StatusSource From;
    /// Empty if it was never stored.
    std::string Place;
    bool IsLocal = false;
    /// The expression for a place that is not a variable.
    const ir::Node *Written = nullptr;
    bool Read = false, Returned = false, ActedOn = false;
    /// Its own loop overwrites it, so a later read sees only the last pass.
    bool LostInLoop = false;
  };

  struct Flow {
    llvm::SmallVector<unsigned, 4> Reaching;
    /// The calls since the last status was taken or read.
    llvm::SmallVector<unsigned, 2> Untaken;
    bool Live = true;

    void join(const Flow &Other);
  };

  void statement(const ir::Node &S);
  void loop(const ir::Node &S);
  void expression(const ir::Node &E, Use How, const ir::Node *Into = nullptr);
  void call(const ir::Node &E, Use How, const ir::Node *Into);
  void assign(const ir::Node &Place, const ir::Node &Value,
              const ir::Node &Store);
  Status &statusOf(const ir::Node &Call, const StatusSource &From,
                   unsigned &Id);
  void define(const ir::Node &Place, const ir::Node &Call,
              const StatusSource &From);
  void overwrite(const ir::Node &Place, const ir::Node &Store);
  void redirect(const ir::Node &Pointer);
  void read(const ir::Node &Place, Use How);
  void readAll(bool LocalsToo);
  void pass(const ir::Node &Place, const ir::Node &Call, size_t Index);
  void destroy(const ir::Type &Ty);
  const summary::Effects &effectsOf(const ir::Node &Call) const;
  bool runsUsersCode(const ir::Node &Call) const;
  bool reacts(const ir::Node &If) const;
  Flow leave() { return std::exchange(Now, {.Live = false}); }

  StatusFinder &Whole;
  const FunctionInfo &In;
  Flow Now;
  std::deque<Status> Statuses;
  llvm::DenseMap<const ir::Node *, unsigned> ByCall;
  Flow *Breaks = nullptr, *Continues = nullptr;
  const Flow *SwitchEntry = nullptr;
  std::map<int64_t, Flow> Jumps;
  llvm::DenseSet<int64_t> Passed, Aliased;
  StatusSource PassesOn;
  unsigned LoopDepth = 0;
  /// A status seems old here just because the first pass has read it.
  bool IsSecondPass = false;
  /// The status that was last looked at.
  StatusSource Tested;
  /// The constants that the function returns.
  llvm::SmallSet<int64_t, 2> Results;
  /// A status whose test leads straight to the return of a constant.
  StatusSource Translated;
  /// No branch lies between the innermost loop and here.
  bool RunsOnEveryPass = false;
  /// Inside a branch on a status, where using that status again is no slip.
  bool UnderTest = false;
  unsigned Reads = 0;
};

} // namespace

static std::string placeOf(const ir::Node &Place) {
  return Place.is(Op::Local) ? "#" + std::to_string(Place.Value)
                             : ir::spell(Place);
}

void Walker::Flow::join(const Flow &Other) {
  if (!Other.Live)
    return;
  Live = true;
  for (unsigned Id : Other.Untaken)
    if (!llvm::is_contained(Untaken, Id) && Untaken.size() < MaxReaching)
      Untaken.push_back(Id);
  for (unsigned Id : Other.Reaching)
    if (!llvm::is_contained(Reaching, Id))
      Reaching.push_back(Id);
}

Walker::Status &Walker::statusOf(const ir::Node &Call, const StatusSource &From,
                                 unsigned &Id) {
  auto [Slot, New] = ByCall.try_emplace(&Call, Statuses.size());
  if (New)
    Statuses.push_back(
        {{.In = &In, .Call = &Call, .Origin = From.Origin, .Api = From.Api},
         From});
  return Statuses[Id = Slot->second];
}

void Walker::define(const ir::Node &Place, const ir::Node &Call,
                    const StatusSource &From) {
  unsigned Id = 0;
  Status &Made = statusOf(Call, From, Id);
  Made.Place = placeOf(Place);
  Made.IsLocal = Place.is(Op::Local);
  Made.Written = Made.IsLocal ? nullptr : &Place;
  Made.Read |= Made.IsLocal && Aliased.contains(Place.Value);
  Made.Loss.Variable = ir::spell(Place);
  if (!Made.Loss.Later)
    Made.Loss.Kind = LostStatus::NeverRead;
  // `*status = ...` hands it to the caller.
  if (Place.is(Op::Deref) && Place[0].is(Op::Load) &&
      Place[0][0].is(Op::Local) && Place[0][0].Value < In.Code->ParamCount)
    Made.From.Through = Place[0][0].Value;
  else
    Made.From.Through.reset();
  if (Now.Reaching.size() >= MaxReaching) {
    readAll(/*LocalsToo=*/true);
    Now.Reaching.clear();
  }
  if (!llvm::is_contained(Now.Reaching, Id))
    Now.Reaching.push_back(Id);
  Now.Untaken.clear();
}

void Walker::overwrite(const ir::Node &Place, const ir::Node &Store) {
  std::string Name = Now.Reaching.empty() ? "" : placeOf(Place);
  // `status[i]` is another element each time.
  llvm::erase_if(Now.Reaching, [&](unsigned Id) {
    Status &Old = Statuses[Id];
    if (Old.Place != Name || Name.find('[') != std::string::npos)
      return false;
    bool ByItself =
        &Store == Old.Loss.Call ||
        (Store.is(Op::Assign) && &ir::withoutCasts(Store[1]) == Old.Loss.Call);
    Old.LostInLoop |= ByItself && !Old.Read && RunsOnEveryPass;
    if (!Old.Loss.Later) {
      Old.Loss.Kind = LostStatus::Overwritten;
      Old.Loss.Later = &Store;
    }
    return true;
  });
}

/// \p Pointer changes, so what was stored through it is out of sight.
void Walker::redirect(const ir::Node &Pointer) {
  if (!Pointer.Ty->isPointer())
    return;
  llvm::erase_if(Now.Reaching, [&](unsigned Id) {
    bool Uses = false;
    if (const ir::Node *Written = Statuses[Id].Written)
      ir::walk(*Written, [&](const ir::Node &Part) {
        Uses |= Part.Kind == Pointer.Kind && placeOf(Part) == placeOf(Pointer);
      });
    Statuses[Id].Read |= Uses;
    return Uses;
  });
}

void Walker::read(const ir::Node &Place, Use How) {
  if (Now.Reaching.empty() || !Place.Ty->is(ir::TypeKind::Integer))
    return;
  std::string Name = placeOf(Place);
  bool Any = false, AllOld = true;
  for (unsigned Id : Now.Reaching) {
    Status &Held = Statuses[Id];
    // Another spelling may name the same member or element.
    if (Held.IsLocal || Place.is(Op::Local) ? Held.Place != Name : false)
      continue;
    if (Held.Place == Name)
      Tested = Held.From;
    Any |= Held.Place == Name;
    AllOld &= Held.Read;
    Held.Read = true;
    Held.Returned |= How == Use::Returned;
    Held.ActedOn |= How == Use::ActedOn;
  }
  Reads += Any;
  if (!Any)
    return;
  for (unsigned Id : std::exchange(Now.Untaken, {}))
    if (LostStatus &Loss = Statuses[Id].Loss; AllOld && How != Use::Returned &&
                                              !Loss.Later && !IsSecondPass &&
                                              !UnderTest) {
      Loss.Later = &Place;
      Loss.Variable = ir::spell(Place);
    }
}

void Walker::readAll(bool LocalsToo) {
  for (unsigned Id : Now.Reaching)
    Statuses[Id].Read |= LocalsToo || !Statuses[Id].IsLocal;
}

/// Whether a branch does something about a failure besides handing it up.
bool Walker::reacts(const ir::Node &If) const {
  bool Reacts = false;
  for (const ir::Node *Branch : If.Operands.drop_front())
    ir::walk(*Branch, [&](const ir::Node &Part) {
      auto [Api, Body] =
          Part.isCall() ? Whole.Code.target(*Part.Target) : program::Target();
      Reacts |= Part.is(Op::Throw) ||
                (Part.isCall() && !Api && !(Body && Body->usesOpenCL()) &&
                 Part.Target->Name != "free");
    });
  return Reacts;
}

const summary::Effects &Walker::effectsOf(const ir::Node &Call) const {
  return Whole.Effects.ofCall(*In.Home, Call);
}

bool Walker::runsUsersCode(const ir::Node &Call) const {
  return effectsOf(Call).Clobbers ||
         llvm::any_of(Call.Operands, [&](const ir::Node *Arg) {
           return !Whole.Code.callables(*In.Home, *Arg).empty();
         });
}

/// Argument \p Index of \p Call is the address of the variable \p Place.
void Walker::pass(const ir::Node &Place, const ir::Node &Call, size_t Index) {
  read(Place, Use::ActedOn);
  redirect(Place);
  // Any later code may read what the callee keeps the address of.
  if (Place.Ty->is(ir::TypeKind::Integer) && Place.Ty->Size == 4 &&
      Place.Ty->Signed &&
      (effectsOf(Call).Paths.lookup(summary::AccessPath::argument(Index)) &
       (summary::Escapes | summary::Shares)))
    Aliased.insert(Place.Value);
}

/// A destructor may read a status that is not in a variable of this function.
void Walker::destroy(const ir::Type &Ty) {
  if (!Whole.Code.teardown(*In.Home, Ty).isEmpty())
    readAll(/*LocalsToo=*/false);
}

void Walker::call(const ir::Node &E, Use How, const ir::Node *Into) {
  StatusSource From = Whole.sourceOf(E, In);
  auto [Api, Body] = Whole.Code.target(*E.Target);
  // Printing an old status is no test of it.
  llvm::SmallVector<unsigned, 2> Untaken;
  if (!Api && E.Target->Library)
    Untaken.swap(Now.Untaken);
  if (From.Api && !From.Through)
    Tested = From;
  const ir::Node *Receiver = nullptr;
  for (auto [Position, Arg] : llvm::enumerate(E.Operands)) {
    const ir::Node &Bare = ir::withoutCasts(*Arg);
    size_t Index = Position + E.Target->Constructor;
    // An ignored call still stores its status; that is no read of the old one.
    if (From.Through == Index || (Api && Api->position(Role::Status) == Index))
      Receiver = &Bare;
    else if (const ir::Node &Place = Bare.is(Op::AddressOf) ? Bare[0] : Bare;
             Place.is(Op::Local))
      pass(Place, E, Index);
    else
      expression(*Arg, Use::ActedOn);
  }
  llvm::append_range(Now.Untaken, Untaken);
  if (!Api && (!E.Target->Library || E.Target->NoReturn || runsUsersCode(E)))
    readAll(/*LocalsToo=*/false);
  unsigned Id = 0;
  bool HandleTested = How != Use::Dropped && From.Through &&
                      !E.Ty->is(ir::TypeKind::Integer) &&
                      (!Into || Whole.Handles.mayBeTested(In, *Into));
  if (Receiver && (Receiver->is(Op::AddressOf) || Receiver->has(ir::LValue))) {
    const ir::Node &Place =
        Receiver->is(Op::AddressOf) ? (*Receiver)[0] : *Receiver;
    for (const ir::Node *Part : Place.Operands)
      if (!Part->is(Op::Local))
        expression(*Part, Use::ActedOn);
    if (Api)
      overwrite(Place, E);
    if (From.Api) {
      define(Place, E, From);
      statusOf(E, From, Id).Read |=
          HandleTested ||
          (!Api && How != Use::Dropped && E.Ty->is(ir::TypeKind::Integer));
    }
  } else if (Receiver && Receiver->is(Op::Load) && From.Api) {
    if ((*Receiver)[0].is(Op::Local) &&
        (*Receiver)[0].Value < In.Code->ParamCount)
      PassesOn = {From.Origin, From.Api, (*Receiver)[0].Value};
  } else if (From.Api && (Receiver ? Receiver->is(Op::Integer) && Api
                                   : How == Use::Dropped)) {
    Status &Lost = statusOf(E, From, Id);
    Lost.Loss.Kind = Receiver ? LostStatus::NotTaken : LostStatus::Discarded;
    Lost.Read = HandleTested;
    Now.Untaken.push_back(Id);
  } else if (From.Api && !From.Through && How == Use::Returned) {
    PassesOn = From;
  }
  if (E.Target->NoReturn)
    leave();
}

void Walker::assign(const ir::Node &Place, const ir::Node &Value,
                    const ir::Node &Store) {
  const ir::Node &Bare = ir::withoutCasts(Value);
  StatusSource From = Bare.isCall() ? Whole.sourceOf(Bare, In) : StatusSource();
  expression(Value, Use::Branched, &Place);
  for (const ir::Node *Part : Place.Operands)
    if (!Part->is(Op::Local))
      expression(*Part, Use::ActedOn);
  redirect(Place);
  if (!Store.is(Op::Update))
    overwrite(Place, Store);
  else
    read(Place, Use::Returned); // The new status carries the old one.
  if (From.Api && !From.Through && Place.Ty->is(ir::TypeKind::Integer))
    define(Place, Bare, From);
  else if (Store.is(Op::Update))
    read(Place, Use::Branched);
}

void Walker::expression(const ir::Node &E, Use How, const ir::Node *Into) {
  switch (E.Kind) {
  case Op::Load:
    read(E[0], How);
    if (!E[0].is(Op::Local))
      expression(E[0], How, E.Ty->is(ir::TypeKind::Wrapper) ? Into : nullptr);
    return;
  case Op::Local:
    // Its address is kept, as by a lambda, so any later code may read it.
    read(E, Use::ActedOn);
    Aliased.insert(E.Value);
    return;
  case Op::Call:
  case Op::IndirectCall:
    return call(E, How, Into);
  case Op::Assign:
  case Op::Update:
  case Op::Initialize:
    assign(E[0], E[1], E);
    destroy(*E[0].Ty);
    return How == Use::Dropped ? void() : read(E[0], How);
  case Op::Cast:
  case Op::Temporary:
    expression(E[0], How == Use::Dropped ? Use::ActedOn : How, Into);
    return destroy(*E.Ty);
  case Op::Delete:
    expression(E[0], Use::ActedOn);
    return readAll(/*LocalsToo=*/false);
  case Op::Comma:
    expression(E[0], Use::Dropped);
    return expression(E[1], How, Into);
  case Op::And:
  case Op::Or:
  case Op::Conditional: {
    Use Inner = How == Use::Dropped ? Use::ActedOn : How;
    expression(E[0], Inner == Use::Returned ? Use::Branched : Inner);
    Flow Other = Now;
    expression(E[1], Inner, Into);
    if (E.is(Op::Conditional)) {
      std::swap(Now, Other);
      expression(E[2], Inner, Into);
    }
    return Now.join(Other);
  }
  case Op::Block:
    for (const ir::Node *Step : E.Operands)
      Step == E.Operands.back() && Step->Kind < Op::Nothing &&
              !E.Ty->is(ir::TypeKind::Void)
          ? expression(*Step, How == Use::Dropped && !Step->isCall()
                                  ? Use::ActedOn
                                  : How)
          : statement(*Step);
    for (const ir::Node *Step :
         E.has(ir::Unscoped) ? E.Operands.take_front(0) : E.Operands)
      for (const ir::Node *Part :
           Step->has(ir::Unscoped) ? Step->Operands : llvm::ArrayRef(Step))
        if (Part->is(Op::Declare))
          destroy(*In.Code->Locals[Part->Value].Ty);
    return;
  default:
    bool Carries =
        E.is(Op::BitOr) || E.is(Op::Add) || E.isComparison() || E.is(Op::Not);
    Use Inner = !Carries || How == Use::Dropped            ? Use::ActedOn
                : How == Use::Returned && !E.is(Op::BitOr) ? Use::Branched
                                                           : How;
    for (const ir::Node *Operand : E.Operands)
      expression(*Operand, Inner);
    if (E.has(ir::Truncated))
      readAll(/*LocalsToo=*/true);
    if (E.is(Op::Throw)) {
      readAll(/*LocalsToo=*/false);
      leave();
    }
  }
}

void Walker::loop(const ir::Node &S) {
  Flow Exits{.Live = false};
  // A second pass lets the start of the body see the end; more add nothing.
  bool Deep = LoopDepth > 4;
  for (unsigned Pass = 0; Pass < (Deep ? 1 : 2); ++Pass) {
    Flow Next{.Live = false};
    llvm::SaveAndRestore Break(Breaks, &Exits), Continue(Continues, &Next);
    llvm::SaveAndRestore Deeper(LoopDepth, LoopDepth + 1 + Pass);
    llvm::SaveAndRestore Again(IsSecondPass, IsSecondPass || Pass != 0);
    llvm::SaveAndRestore Straight(RunsOnEveryPass, true);
    if (!S.has(ir::TestsLast))
      expression(S[0], Use::Branched);
    if (!S.has(ir::TestsLast) && !S[0].is(Op::Nothing))
      Exits.join(Now);
    statement(S[1]);
    Now.join(Next);
    statement(S[2]);
    if (S.has(ir::TestsLast))
      expression(S[0], Use::Branched);
    if (!S[0].is(Op::Nothing))
      Exits.join(Now);
    bool RunsOnce = S.has(ir::TestsLast);
    ir::walk(S[0], [&](const ir::Node &Part) {
      RunsOnce &= !Part.is(Op::Load) && !Part.isCall() && Part.Value == 0;
    });
    if (RunsOnce)
      break;
    if (Deep)
      readAll(/*LocalsToo=*/true);
  }
  Now = Exits;
}

/// The number that \p S returns in the end, if it does.
static std::optional<int64_t> constantReturnedBy(const ir::Node &S) {
  if (S.is(Op::Block) && !S.Operands.empty())
    return constantReturnedBy(*S.Operands.back());
  if (!S.is(Op::Return))
    return std::nullopt;
  const ir::Node &Result = ir::withoutCasts(S[0]);
  if (Result.is(Op::Subtract) && Result[0].is(Op::Integer) &&
      Result[1].is(Op::Integer))
    return Result[0].Value - Result[1].Value;
  return Result.is(Op::Integer) ? std::optional(Result.Value) : std::nullopt;
}

/// Whether \p Branch notes a failure where other functions can see it, so that
/// a caller may do without the result.
static bool setsLastingFlag(const ir::Node &Branch) {
  bool Sets = false;
  ir::walk(Branch, [&](const ir::Node &Part) {
    Sets |= (Part.is(Op::Assign) || Part.is(Op::Update)) &&
            (Part[0].is(Op::Member) || Part[0].is(Op::Global)) &&
            Part[0].Ty->is(ir::TypeKind::Integer);
  });
  return Sets;
}

void Walker::statement(const ir::Node &S) {
  switch (S.Kind) {
  case Op::Declare: {
    const ir::Variable &Declared = In.Code->Locals[S.Value];
    return assign({.Kind = Op::Local,
                   .Ty = Declared.Ty,
                   .Value = S.Value,
                   .Text = Declared.Name},
                  S[0], S);
  }
  case Op::If: {
    bool MayTestStatus = !Now.Reaching.empty() || Whole.Code.operations(S[0]);
    unsigned ReadsBefore = Reads;
    Tested = {};
    expression(S[0], MayTestStatus && reacts(S) ? Use::ActedOn : Use::Branched);
    if (Tested.Api && !Translated.Api && constantReturnedBy(S[1]) &&
        !setsLastingFlag(S[1]))
      Translated = {Tested.Origin, Tested.Api};
    llvm::SaveAndRestore Testing(UnderTest, UnderTest || Reads != ReadsBefore);
    llvm::SaveAndRestore Branching(RunsOnEveryPass, false);
    Flow Other = Now;
    statement(S[1]);
    std::swap(Now, Other);
    statement(S[2]);
    return Now.join(Other);
  }
  case Op::Loop:
    return loop(S);
  case Op::Switch: {
    expression(S[0], Use::ActedOn);
    llvm::SaveAndRestore Branching(RunsOnEveryPass, false);
    Flow Entry = Now, Exits = leave();
    llvm::SaveAndRestore Break(Breaks, &Exits);
    llvm::SaveAndRestore<const Flow *> Inside(SwitchEntry, &Entry);
    statement(S[1]);
    return Now.join(Exits);
  }
  case Op::Case:
    return SwitchEntry ? Now.join(*SwitchEntry) : void();
  case Op::Label:
    Passed.insert(S.Value);
    if (auto Arriving = Jumps.extract(S.Value))
      Now.join(Arriving.mapped());
    Now.Live |= S.has(ir::LoopHead);
    return;
  case Op::Goto:
    if (Passed.contains(S.Value))
      readAll(/*LocalsToo=*/true);
    Jumps.try_emplace(S.Value, Flow{.Live = false}).first->second.join(leave());
    return;
  case Op::Break:
  case Op::Continue:
    if (Flow *To = S.is(Op::Break) ? Breaks : Continues)
      To->join(leave());
    return;
  case Op::Return:
    if (std::optional<int64_t> Code = constantReturnedBy(S))
      Results.insert(*Code);
    expression(S[0], Use::Returned);
    readAll(/*LocalsToo=*/false);
    leave();
    return;
  case Op::Try: {
    size_t First = Statuses.size();
    Flow Thrown = Now;
    statement(S[0]);
    for (size_t Id = First;
         Id < Statuses.size() && Thrown.Reaching.size() < MaxReaching; ++Id)
      if (!Statuses[Id].Place.empty())
        Thrown.Reaching.push_back(Id);
    for (const ir::Node *Handler : S.Operands.drop_front()) {
      Flow Done = std::exchange(Now, Thrown);
      statement(*Handler);
      Now.join(Done);
    }
    return;
  }
  default:
    expression(S, Use::Dropped);
  }
}

StatusSummary Walker::run() {
  statement(*In.Code->Body);
  readAll(/*LocalsToo=*/false);
  StatusSummary Result{.PassesOn = PassesOn};
  bool ReturnsInteger =
      In.Code->Result->is(ir::TypeKind::Integer) && In.Code->Result->Size == 4;
  for (const Status &One : Statuses) {
    if (!One.Read || One.LostInLoop)
      Result.Losses.push_back(One.Loss);
    else if (!One.ActedOn && !One.Place.empty() && !Result.PassesOn.Api &&
             (One.From.Through || (One.Returned && ReturnsInteger)))
      Result.PassesOn = One.From;
  }
  if (!ReturnsInteger && !Result.PassesOn.Through)
    Result.PassesOn = {};
  // A function's own code for failure and for success stands for the status.
  if (!Result.PassesOn.Api && Results.size() > 1 &&
      In.Code->Result->is(ir::TypeKind::Integer) &&
      constantReturnedBy(*In.Code->Body))
    Result.PassesOn = Translated;
  return Result;
}

StatusSummary followStatuses(StatusFinder &Whole,
                             const FunctionInfo &Function) {
  return Walker(Whole, Function).run();
}

} // namespace ocltidy::status
