// Models the classes of the C++ bindings that make no OpenCL call.

#include "checks/models/library/Model.h"

using namespace ocltidy::eval;
using llvm::StringRef;
using ocltidy::ir::TypeKind;

namespace ocltidy::models {

namespace {

class BindingsModel : public Model {
public:
  using Model::Model;

  Result call(Invocation &Call, StringRef Name) override;

private:
  Result construct(Invocation &Call);
  Result range(Invocation &Call, StringRef Name);
};

} // namespace

Model::Result BindingsModel::call(Invocation &Call, StringRef Name) {
  if (!Call.Callee->Name.starts_with("cl::"))
    return std::nullopt;
  if (Name == "new")
    return construct(Call);
  if (!isOneOf(Name, {"Local", "__local"}))
    return Call.type(0).Class == "NDRange" ? range(Call, Name) : std::nullopt;
  Eval.Access.store(Call.Into, Eval.Stack.sizeType(), Call.Args[0], *Call.Call);
  return Call.Into;
}

Model::Result BindingsModel::range(Invocation &Call, StringRef Name) {
  Value Sizes = Eval.Access.argument(Call, 0);
  if (!Sizes.is(Value::Pointer) || Call.Args.size() != 1)
    return std::nullopt;
  if (Name == "dimensions")
    return Mem.get(*Sizes.Target, Slot::Length);
  Sizes.Element = Call.type(0).Element;
  Sizes.From = nullptr;
  return isOneOf(Name, {"get", "operator cast"}) ? Result(Sizes) : std::nullopt;
}

Model::Result BindingsModel::construct(Invocation &Call) {
  const ir::Type &Ty = *Call.Call->Ty;
  const ir::Node &At = *Call.Call;
  size_t First = firstArgument(Call), Count = Call.Args.size() - First;
  if (Ty.Class == "ImageFormat" && Count == 2) {
    for (size_t I : {0, 1})
      Eval.Access.store(offset(Call.Into, 4 * I), Call.type(First + I),
                        Call.Args[First + I], At);
    return Call.Into;
  }
  if (!Ty.is(TypeKind::Container))
    return std::nullopt;

  // An NDRange is a short array of sizes.
  bool IsRange = Call.Callee->Name.contains("NDRange");
  Value Data = newSequence(Ty, Eval.Math.number(static_cast<int64_t>(Count)),
                           Filler::Zero, At);
  for (size_t I = First; I < Call.Args.size(); ++I) {
    StringRef Param = Call.Callee->Params[I].Name;
    int64_t Offset = IsRange             ? 8 * static_cast<int64_t>(I - First)
                     : Param == "queue"  ? ArgsQueue
                     : Param == "offset" ? ArgsOffset
                     : Param == "global" ? ArgsGlobal
                     : Param == "local"  ? ArgsLocal
                                         : ArgsEvents;
    Value Part = Eval.Access.argument(Call, I);
    if (IsRange && Call.type(I).isAggregate())
      return std::nullopt;
    if (Offset == ArgsEvents && Call.type(I).is(TypeKind::Wrapper)) {
      Value List = newSequence(Ty, Eval.Math.number(1), Filler::Forgotten, At);
      Eval.Access.store(List, Call.type(I),
                        Eval.Access.copied(Part, Call.type(I)), At);
      Eval.Mem.write(*Data.Target, Place::span(Offset, Offset + 8),
                     Memory::Word, List);
      continue;
    }
    if (IsRange && !Part.is(Value::Integer))
      Part = Value::integer(Eval.Operators.integer(Part, Call.Nodes[I]));
    Eval.Mem.write(*Data.Target, Place::span(Offset, Offset + 8), Memory::Word,
                   Eval.Access.copied(Part, Call.type(I)));
  }
  return Data;
}

std::unique_ptr<Model> makeBindingsModel(eval::Evaluator &Eval,
                                         Texts &Strings) {
  return std::make_unique<BindingsModel>(Eval, Strings);
}

} // namespace ocltidy::models
