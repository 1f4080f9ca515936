#include "checks/witness/Witness.h"
#include "checks/ir/Spelling.h"
#include "checks/witness/Replays.h"
#include "checks/witness/Sizes.h"
#include "checks/witness/Tracing.h"

using ocltidy::status::LostStatus;
using ocltidy::trace::Trace;

namespace json = llvm::json;

namespace ocltidy::witness {

/// Moves the steps into \p Witness, with those that the runs share given once.
static void addSteps(Step &Witness, std::deque<Step> Flagged,
                     std::deque<Step> Control) {
  json::Array Setup, Then;
  auto BothGoOn = [&] { return !Flagged.empty() && !Control.empty(); };
  for (; BothGoOn() && Flagged.front().Keys == Control.front().Keys;
       Flagged.pop_front(), Control.pop_front())
    Setup.push_back(std::move(Flagged.front().Keys));
  for (; BothGoOn() && Flagged.back().Keys == Control.back().Keys;
       Flagged.pop_back(), Control.pop_back())
    Then.push_back(std::move(Flagged.back().Keys));
  std::reverse(Then.begin(), Then.end());
  auto List = [](std::deque<Step> &Steps) {
    json::Array Listed;
    for (Step &Each : Steps)
      Listed.push_back(std::move(Each.Keys));
    return Listed;
  };
  Witness.setValue("setup", std::move(Setup))
      .setValue("flagged", List(Flagged))
      .setValue("control", List(Control))
      .setValue("then", std::move(Then));
}

static auto *chooseReplay(const Experiment &Test) {
  using namespace rules;
  const auto *Early = Test.as<Premature>();
  if (Test.Loss || Test.as<RefusedValue>())
    return replayLoss;
  if (Test.Danger)
    return replayHazard;
  if (Test.as<BrokenProgram>() ||
      (Early && Early->Lacks <= Premature::KernelRelease))
    return replayBuild;
  return Early || Test.as<ForeignContext>() || Test.as<UnorderedCommands>() ||
                 Test.as<MalformedProperties>()
             ? replayOnQueues
             : replayMistake;
}

/// Whether \p Steps have an operation or a key that came with version 2.
static bool needVersion2(const std::deque<Step> &Steps) {
  return llvm::any_of(Steps, [](const Step &One) {
    return llvm::is_contained({"context", "program", "queue", "user-event"},
                              *One.Keys.getString("op")) ||
           One.Keys.get("stage") || One.Keys.get("parameter");
  });
}

/// Whether the bytes that \p Call touches shrink with the host's numbers.
static bool isScalable(const Event *Call) {
  if (!Call || Call->Does != Operation::Launch)
    return !Call || !(*Call)[Role::Region];
  bool HasLoops = !Call->Run || !Call->Run->Complete;
  if (Call->Run)
    for (const binding::Access &Touch : Call->Run->Accesses)
      symbolic::forEachSymbol(Touch.Offset, [&](const symbolic::Symbol &S) {
        HasLoops |=
            S.Kind == symbolic::Symbol::Ranged && !S.Name.starts_with("get_");
      });
  return !HasLoops && (*Call)[Role::WorkDim].constant() == 1;
}

static std::string build(const Experiment &Test, const Trace &Seen,
                         bool IsInTrace = true, int64_t Scale = 1) {
  llvm::SmallVector<const Event *, 4> Calls{Test.Focus};
  if (Test.Danger)
    Calls = {Test.Danger->About, Test.Danger->Later};
  else if (Test.Focus->Does == Operation::SetArg)
    Calls.push_back(&launchAfter(*Test.Focus, Seen));
  else if (const auto *Race = Test.as<rules::UnorderedCommands>())
    Calls.push_back(Race->First);
  else if (Test.Focus->createsBuffer())
    for (const Event *Call : Seen.Events)
      if (uses(*Call, *Test.Focus) && Calls.size() < 4)
        Calls.push_back(Call);
  symbolic::Scenario Here =
      Test.Here ? *Test.Here : symbolic::Scenario(Test.Focus->Reached);
  Setting Shared{.Test = Test,
                 .Seen = Seen,
                 .Values = Numbers(Here, Calls, Test.Corrections),
                 .MadeUp = !IsInTrace || Scale > 1};
  Shared.Values.scaleDown(Scale);
  if (Scale > 1)
    Shared.Doubt = "the replay has scaled the program's sizes down";
  else if (Test.Danger ? Test.Danger->Kind == trace::Hazard::MappingAccessed
                       : Test.Focus->Does == Operation::Map ||
                             Test.Focus->Does == Operation::SvmMap)
    Shared.Doubt = "the replay does not touch the memory outside the mapping, "
                   "as the program does";
  if (Test.hasRefusedNumber() || Test.as<rules::RefusedValue>() ||
      Test.as<rules::UnsetItem>() || Test.as<rules::IgnoredGroupSize>())
    Shared.Symptom = "error-code";
  if (!Test.Refusal.empty())
    Shared.refuse(Test.Refusal);
  if (!Shared.Values.areFeasible())
    Shared.refuse("no small numbers were found that reach this call");

  // Its sizes of handles, ranges and answers would be wrong in the replayer.
  if (Test.Focus && Test.Focus->PointerSize != 8 && Test.Cure != Remedy::None)
    Shared.refuse("a replay has 64-bit pointers, and this host does not");

  Run Flagged(Shared, /*IsControl=*/false), Control(Shared, /*IsControl=*/true);
  auto *Replay = chooseReplay(Test);
  Replay(Flagged);
  Replay(Control);
  settleSizes(Flagged, Control);
  constexpr int64_t ScaledBytes = 4 << 20;
  if (Shared.Refusal == TooLarge && Scale == 1 &&
      Shared.Values.largest() > ScaledBytes && llvm::all_of(Calls, isScalable))
    return build(Test, Seen, IsInTrace,
                 static_cast<int64_t>(llvm::PowerOf2Ceil(
                     Shared.Values.largest() / ScaledBytes + 1)));
  auto IsSame = [](const Step &A, const Step &B) { return A.Keys == B.Keys; };
  // A fix that comes to the same number changes nothing in the program either.
  if ((Test.Corrections.empty() || Shared.MadeUp) &&
      !Test.as<rules::WrongNumber>() &&
      std::ranges::equal(Flagged.Steps, Control.Steps, IsSame))
    Shared.Doubt = "the replay's calls are the same with and without the fix";

  Step Witness;
  if (json::Object Calls = describeCalls(Flagged); !Calls.empty())
    Witness.setValue("trace", std::move(Calls));
  if (!Shared.Refusal.empty()) {
    Witness.set("reason", Shared.Refusal);
  } else {
    bool Chosen = Shared.MadeUp || Shared.Values.anyChosen();
    Witness.set("version", needVersion2(Flagged.Steps) ? 2 : 1)
        .set("values", Chosen ? "chosen" : "program")
        .set("symptom", Test.Loss ? "injected" : Shared.Symptom);
    if (!Shared.Doubt.empty())
      Witness.set("doubt", Shared.Doubt);
    if (!Shared.Programs.empty())
      Witness.setValue("programs", std::move(Shared.Programs));
    addSteps(Witness, std::move(Flagged.Steps), std::move(Control.Steps));
  }
  std::string Text;
  llvm::raw_string_ostream(Text) << json::Value(std::move(Witness.Keys));
  return Text;
}

static bool yields(const Event &Call, const LostStatus &Loss) {
  if (Call.Call->At != Loss.Origin || Call.Api->Name != Loss.Api->Name)
    return false;
  const eval::Frame *In = Call.Call->In;
  while (In && In->Call != Loss.Call)
    In = In->Caller;
  return In || Loss.Call == Loss.Origin;
}

const Event *findCall(const LostStatus &Loss, const Trace &Seen) {
  auto Found = llvm::find_if(
      Seen.Events, [&](const Event *Call) { return yields(*Call, Loss); });
  return Found == Seen.Events.end() ? nullptr : *Found;
}

static std::string buildForLoss(Experiment Test, const Trace &Seen) {
  const LostStatus &Loss = *Test.Loss;
  Test.Focus = findCall(Loss, Seen);
  if (Test.Focus)
    return build(Test, Seen);
  // No evaluation came by, as on an error exit: every operand is a stand-in.
  symbolic::Algebra Math;
  llvm::BumpPtrAllocator Arena;
  eval::Frame Helper{.Call = Loss.Call};
  eval::Site At{Loss.Origin, &Helper};
  Operation Does = Loss.Api->Does;
  Event Blank{.Does = Does == Operation::Invoke ? Operation::Launch : Does,
              .Api = Loss.Api,
              .Call = &At,
              .Reached = symbolic::Path(Math, Arena)};
  // No number can stand in for the name of a query, but it is usually spelt
  // out.
  std::optional<unsigned> Position = Loss.Api->position(Role::QueryName);
  if (Position && *Position < Loss.Origin->arguments().size())
    if (const ir::Node &Name = ir::withoutCasts((*Loss.Origin)[*Position]);
        Name.is(ir::Op::Integer))
      Blank.Operands[Role::QueryName] = {
          eval::Value::integer(Math.number(Name.Value)), &At};
  Test.Focus = &Blank;
  return build(Test, Trace(), /*IsInTrace=*/false);
}

/// A transfer of a pointer's own size says nothing of how much was meant. The
/// control then moves a chosen number of elements.
static std::optional<Correction> chooseSize(const Experiment &Test) {
  if (!Test.Corrections.empty() || !Test.Element || !Test.Focus)
    return std::nullopt;
  const Event &Call = *Test.Focus;
  Quantity Size = Call[Role::Size].quantity();
  const symbolic::Symbol *SizeOf = Size ? Size.asSymbol() : nullptr;
  if (!SizeOf || !SizeOf->Subject || !SizeOf->Subject->isPointer() ||
      Call.Host.Bytes ||
      (Call.Does != Operation::Read && Call.Does != Operation::Write))
    return std::nullopt;
  Quantity Count = Size.algebra().fresh(symbolic::Symbol::Input, 1);
  return Correction{&Call, Role::Size, Count * sizeOf(Test.Element)};
}

std::string buildWitness(const rules::Violation &Found, const Trace &Seen) {
  Experiment Test = planExperiment(Found);
  if (Test.Loss)
    return buildForLoss(Test, Seen);
  if (std::optional<Correction> Chosen = chooseSize(Test))
    Test.Corrections.push_back(*Chosen);
  return build(Test, Seen);
}

} // namespace ocltidy::witness
