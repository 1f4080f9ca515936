#include "checks/explore/Wrappers.h"
#include "checks/models/HostModel.h"

using namespace ocltidy::models;

namespace ocltidy::explore {

/// Room for a wrapper's logging and its error handling.
static constexpr uint64_t WrapperBudget = 10000;

/// The one call in \p Seen that is worth describing, or null.
static const Event *mainCall(const Trace &Seen) {
  const Event *Found = nullptr;
  for (const Event *Call : Seen.Events) {
    bool IsBookkeeping =
        Call->Does == Operation::Other || Call->Does == Operation::Query ||
        Call->Does == Operation::Finish || Call->Does == Operation::Wait ||
        Call->Does == Operation::Release;
    if (IsBookkeeping &&
        (Seen.Events.size() > 1 || Call->Does == Operation::Other))
      continue;
    if (Found && Found->Call->At != Call->Call->At)
      return nullptr;
    Found = Call;
  }
  return Found && api::findFunction(Found->Api->Name) ? Found : nullptr;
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
  const Event *Call = mainCall(Host.Out);
  if (!Call)
    return std::nullopt;
  api::Wrapper Found{Code.Name.str(), Call->Api->Name.str()};
  Found.Params.assign(Args.size(), "_");
  bool PassesAny = false;
  for (const api::Parameter &Param :
       api::findFunction(Call->Api->Name)->Params) {
    const Operand &Given = (*Call)[Param.Is];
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
  return PassesAny ? std::optional(Found) : std::nullopt;
}

} // namespace ocltidy::explore
