#include "checks/explore/Wrappers.h"
#include "checks/models/HostModel.h"

using namespace ocltidy::models;

namespace ocltidy::explore {

/// Room for a wrapper's logging and its error handling.
static constexpr uint64_t WrapperBudget = 10000;

static bool waits(const Event *Call) {
  return Call->Does == Operation::Finish || Call->Does == Operation::Wait;
}

/// The calls in \p Seen that a description must stand for.
static llvm::SmallVector<const Event *> mainCalls(const Trace &Seen) {
  llvm::SmallVector<const Event *> Found;
  for (const Event *Call : Seen.Events)
    if (Call->Does != Operation::Other &&
        (Seen.Events.size() == 1 ||
         !(waits(Call) || Call->Does == Operation::Query ||
           Call->Does == Operation::Release)))
      Found.push_back(Call);
  return Found;
}

/// Nothing unless \p Call gets some of \p Args.
static std::optional<api::Wrapper> describe(const ir::Function &Code,
                                            llvm::ArrayRef<Value> Args,
                                            const Event &Call, bool Waits) {
  const api::Function *Api = api::findFunction(Call.Api->Name);
  // A description says that the call is always made.
  if (!Api || Call.Reached.length() != 0)
    return std::nullopt;
  api::Wrapper Found{
      .Name = Code.Name.str(), .Function = Api->Name.str(), .IsFallback = true};
  Found.Params.assign(Args.size(), "_");
  bool PassesAny = false;
  for (const api::Parameter &Param : Api->Params) {
    // What the wrapper waits for does not stay in flight, and it may have dealt
    // with a failure.
    if ((Waits && Param.Is == Role::Blocking) || Param.Is == Role::Status)
      continue;
    const Operand &Given = Call[Param.Is];
    const auto *Source = llvm::find_if(Args, [&](const Value &Arg) {
      return Given && !Arg.is(Value::Unknown) && Arg.sameAs(Given.V);
    });
    if (Source != Args.end() && Found.Params[Source - Args.begin()] == "_") {
      Found.Params[Source - Args.begin()] = api::nameInDescription(Param);
      PassesAny = true;
    } else if (Given.constant() && Param.Is < Role::WaitCount) {
      Found.Constants.emplace_back(api::nameInDescription(Param),
                                   *Given.constant());
    }
  }
  if (!Args.empty() && Code.params().front().Name == "this")
    Found.Params.erase(Found.Params.begin());
  // An operator's name, for one, could not be read back.
  const bool IsReadable =
      !llvm::errorToBool(api::parseWrappers(Found.str()).takeError());
  return PassesAny && IsReadable ? std::optional(Found) : std::nullopt;
}

std::optional<api::Wrapper>
inferWrapper(const Setting &Shared, const program::FunctionInfo &Function) {
  const ir::Function &Code = *Function.Code;
  if (Code.Internal || Code.Instantiated || Function.isMain())
    return std::nullopt;
  Knowledge Known(Shared);
  Invariants None(Shared);
  llvm::SmallVector<Value> Args;
  for (const ir::Variable &Param : Code.params())
    Args.push_back(Known.World.unknown(*Param.Ty, /*IsInput=*/true, nullptr));
  HostModel Host(Known, None, WrapperBudget);
  Host.Eval.run(Function, Args);
  std::optional<api::Wrapper> Found;
  for (const Event *Call : mainCalls(Host.Out)) {
    std::optional<api::Wrapper> One =
        describe(Code, Args, *Call, llvm::any_of(Host.Out.Events, waits));
    if (!One || (Found && Found->str() != One->str()))
      return std::nullopt;
    Found = std::move(One);
  }
  return Found;
}

} // namespace ocltidy::explore
