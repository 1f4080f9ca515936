#include "checks/models/Lifetimes.h"

using ocltidy::eval::Slot;
using ocltidy::ir::HandleKind;

namespace ocltidy::models {

/// Older objects are no longer watched for leaks, which keeps the work linear.
static constexpr size_t MaxCandidates = 128;

std::optional<Path> pathWhere(const eval::Evaluator &Eval, eval::Condition If) {
  std::optional<bool> Known = Eval.path().decide(If);
  if (Known)
    return *Known ? std::optional(Eval.path()) : std::nullopt;
  return Eval.path().with(If, symbolic::Fact::Guessed);
}

void Lifetimes::created(Object &Handle, const Event &Call) {
  Eval.Mem.set(Handle, Slot::References, Eval.World.number(1));
  bool CanLeak = Handle.HandleKind != HandleKind::None;
  // A described wrapper may keep the object for itself.
  if (!CanLeak || Call.Api->Binding || Call.Api->Described)
    return;
  if (Candidates.size() == MaxCandidates)
    Candidates.erase(Candidates.begin());
  Candidates.push_back(&Handle);
}

Quantity Lifetimes::references(const Value &Handle) const {
  // A pointer has a count only if it is to SVM.
  if (!Handle.object() || !Eval.Mem.isOwn(*Handle.Target) ||
      !Known.Creations.contains(Handle.Target))
    return {};
  return Eval.Mem.get(*Handle.Target, Slot::References).quantity();
}

void Lifetimes::addReferences(const Value &Handle, int64_t Count,
                              const Event *By, const Site *At) {
  Quantity Before = references(Handle);
  if (!Before)
    return;
  Eval.Mem.set(*Handle.Target, Slot::References,
               Value::integer(Before + Count));
  if (Count < 0)
    Eval.Mem.set(*Handle.Target, Slot::Cause,
                 Value::of(Value::Token, Eval.World.make(End{By, At})));
}

std::optional<Hazard> Lifetimes::findEnd(const Value &Handle) {
  Quantity Count = references(Handle);
  if (!Count || Shared.contains(Handle.Target) ||
      RetainedUnseen.contains(Handle.Target->HandleKind))
    return std::nullopt;
  std::optional<Path> Dead =
      pathWhere(Eval, Eval.Math.condition(Count, eval::Condition::Zero));
  if (!Dead)
    return std::nullopt;
  const End *Last = nullptr;
  eval::forEachLeaf(Eval.Mem.get(*Handle.Target, Slot::Cause),
                    [&](const Value &Cause) {
                      if (Cause.is(Value::Token))
                        Last = static_cast<const End *>(Cause.Payload);
                    });
  if (!Last)
    return std::nullopt;
  return Hazard{Hazard::UsedAfterRelease,
                Last->Release,
                nullptr,
                Last->At,
                Handle.Target,
                *Dead};
}

void Lifetimes::checkAlive(const Value &Handle, const Event &Call) {
  std::optional<Hazard> Danger = findEnd(Handle);
  if (!Danger)
    return;
  if (Call.Does == Operation::Release || Call.Does == Operation::SvmFree)
    Danger->Kind = Hazard::ReleasedTwice;
  Danger->Later = &Call;
  Out.Hazards.push_back(*Danger);
}

void Lifetimes::accessed(const Value &Pointer, const ir::Node &At) {
  if (std::optional<Hazard> Danger = findEnd(Pointer)) {
    Danger->Use = Eval.Stack.site(At);
    Out.Hazards.push_back(*Danger);
  }
}

bool Lifetimes::isAlive(const Object &Handle) const {
  // Nothing counts what a wrapper gives up when it is copied or assigned to.
  bool IsCounted = !Known.Creations.lookup(&Handle)->Api->Binding ||
                   Eval.Mem.isHeld(Handle, ir::TypeKind::Wrapper);
  return IsCounted && !Shared.contains(&Handle) &&
         Eval.Mem.get(Handle, Slot::References).quantity().constant() > 0;
}

bool Lifetimes::mayLeak(const Object &Handle) const {
  return !AwaitingLaunch.contains(&Handle) &&
         Eval.Mem.get(Handle, Slot::References).quantity().constant() > 0;
}

void Lifetimes::overwritten(const Value &Handle, const ir::Node &At) {
  if (!Handle.is(Value::Handle) ||
      !llvm::is_contained(Candidates, Handle.Target))
    return;
  // Code that was not followed may have a copy.
  for (const Value &Address : std::exchange(Eval.World.Lost, {}))
    Eval.Mem.escape(Address);
  const Object &Lost = *Handle.Target;
  if (!mayLeak(Lost) || Shared.contains(&Lost) ||
      Eval.Mem.Escaped.audience(Lost) == summary::Audience::Anyone ||
      Eval.Mem.isHeld(Lost))
    return;
  const Event *Made = Known.Creations.lookup(&Lost);
  Out.Hazards.push_back({Hazard::Overwritten, Made, nullptr,
                         Eval.Stack.site(At), &Lost,
                         Eval.path().byWayOf(Made->Reached)});
  Out.Hazards.back().Use = Receivers.lookup(&Lost);
}

void Lifetimes::observe(const Event &Call) {
  for (const auto &[Is, Given] : Call.Operands)
    if (Is != Role::Host || Given.V.is(Value::Pointer))
      checkAlive(Given.V, Call);
  for (const Operand &Waited : Call.Waits)
    checkAlive(Waited.V, Call);
  if (Call.Does == Operation::SetArg && Call.Pointee.V.is(Value::Handle)) {
    checkAlive(Call.Pointee.V, Call);
    AwaitingLaunch[Call.Pointee.V.Target] = Call[Role::Kernel].V.object();
  }
  // A kernel does not retain its arguments. One that was gone when it was set
  // has its finding there.
  for (const Event *Argument : Call.Arguments)
    if (Argument && llvm::none_of(Out.Hazards, [&](const Hazard &Earlier) {
          return Earlier.Later == Argument;
        }))
      checkAlive(Argument->Allocation ? (*Argument)[Role::Host].V
                                      : Argument->Pointee.V,
                 Call);
  if (Call.Does == Operation::Launch)
    for (auto [Argument, Kernel] : llvm::make_early_inc_range(AwaitingLaunch))
      if (Kernel && Kernel == Call[Role::Kernel].V.object())
        AwaitingLaunch.erase(Argument);
  if (Call.Does == Operation::SvmFree)
    addReferences(Call[Role::Host].V, -1, &Call, Call.Call);

  const Value &Handle = Call[Role::Object].V;
  bool Retains = Call.Does == Operation::Retain ||
                 (Call.Does == Operation::Adopt && Call[Role::Switch] &&
                  Call[Role::Switch].constant() != 0);
  if (Retains || Call.Does == Operation::Release)
    addReferences(Handle, Retains ? 1 : -1, &Call, Call.Call);
  // A query can yield another name for an object, and that can be retained.
  if (Retains && !(Handle.object() && Handle.Target->Kind == Object::Handle))
    RetainedUnseen.insert(Call.Api->Handle);
  if (Call.Does == Operation::Adopt)
    llvm::erase(Candidates, Handle.object());
  // A handle that the analysis lost could be any of them.
  const Object *Target = Handle.object();
  bool IsLost = Target ? Target->Kind == Object::Foreign &&
                             Target->Default.Kind == eval::Filler::Forgotten
                       : !Handle.isNull();
  if (Call.Does == Operation::Release && IsLost)
    llvm::erase_if(Candidates, [&](const Object *Candidate) {
      return Candidate->HandleKind == Call.Api->Handle;
    });
}

void Lifetimes::wrapperCopied(const Value &Handle) {
  eval::forEachLeaf(Handle, [&](const Value &One) {
    if (One.is(Value::Handle))
      Shared.insert(One.Target);
  });
}

void Lifetimes::wrapperDied(const Value &Handle, const ir::Node &At) {
  Quantity Count = references(Handle);
  if (!Count)
    return;
  Value Cause = Eval.Mem.get(*Handle.Target, Slot::Cause);
  if (Count.is(0) && Cause.is(Value::Token)) {
    const auto *Last = static_cast<const End *>(Cause.Payload);
    Out.Hazards.push_back({Hazard::ReleasedByWrapperToo, Last->Release, nullptr,
                           Eval.Stack.site(At), Handle.Target, Eval.path()});
  } else if (!Shared.contains(Handle.Target) &&
             !Eval.Mem.Escaped.contains(*Handle.Target)) {
    addReferences(Handle, -1, nullptr, Eval.Stack.site(At));
  }
}

std::vector<const Object *> Lifetimes::findLeaks(unsigned FirstObject,
                                                 const Value &Kept) {
  std::vector<const Object *> Leaks;
  for (Object *Handle : llvm::reverse(Candidates)) {
    if (Handle->Id < FirstObject)
      break;
    if (!Handle->Stored && mayLeak(*Handle))
      Leaks.push_back(Handle);
  }
  if (Leaks.empty())
    return Leaks;
  auto Keep = [&](const Value &Held) {
    eval::forEachLeaf(
        Held, [&](const Value &One) { llvm::erase(Leaks, One.object()); });
  };
  Keep(Kept);
  Eval.Stack.forEachVariable([&](const Object &Variable) {
    for (const eval::Cell &Held : Eval.Mem.cells(Variable))
      Keep(Held.Holds);
  });
  return Leaks;
}

void Lifetimes::passEnded(unsigned FirstObject) {
  for (const Object *Leak : findLeaks(FirstObject, {})) {
    const Event *Made = Known.Creations.lookup(Leak);
    Out.Hazards.push_back({Hazard::LeakedEachPass, Made, nullptr,
                           Receivers.lookup(Leak), Leak,
                           Eval.path().byWayOf(Made->Reached)});
  }
}

void Lifetimes::returned(const Frame &Call, const Value &Result,
                         unsigned FirstObject) {
  if (Call.Function->isMain())
    return;
  eval::forEachLeaf(Result, [&](const Value &One) {
    if (One.is(Value::Handle) && One.Target->Id >= FirstObject && Call.Caller)
      Receivers[One.Target] = Eval.World.make(Site{Call.Call, Call.Caller});
  });
  for (const Object *Leak : findLeaks(FirstObject, Result)) {
    const Event *Made = Known.Creations.lookup(Leak);
    // What main leaks once, it merely holds until the program exits.
    const Site *Owner = Receivers.lookup(Leak);
    const Site &Holder = Owner ? *Owner : *Made->Call;
    bool Again = Holder.In == &Call &&
                 LeakedOnce.try_emplace(Holder.At, Leak).first->second != Leak;
    // What lives as long as the program is often left to its end, and a query
    // can
    // still find it.
    bool IsShortLived = Leak->HandleKind == HandleKind::Memory ||
                        Leak->HandleKind == HandleKind::Kernel ||
                        Leak->HandleKind == HandleKind::Event;
    if (Call.Repeated || (IsShortLived && (!Call.Caller || Again)))
      Out.Hazards.push_back({Hazard::LeakedEachCall, Made, nullptr, Owner, Leak,
                             Eval.path().byWayOf(Made->Reached),
                             Call.Function});
  }
}

} // namespace ocltidy::models
