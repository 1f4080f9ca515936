// Models std::optional: its value, then a flag that says whether there is one.

#include "checks/models/library/Model.h"

using namespace ocltidy::eval;
using llvm::StringRef;
using ocltidy::ir::TypeKind;

namespace ocltidy::models {

namespace {

class OptionalModel : public Model {
public:
  using Model::Model;

  Result call(Invocation &Call, StringRef Name) override;
  bool destroy(const Value &Pointer, const ir::Type &Ty,
               const ir::Node &At) override;

private:
  Result replace(Invocation &Call, const Value &Self, const ir::Type &Ty,
                 bool IsNew);
  Value flag(const Value &Self, const ir::Type &Ty) {
    return offset(Self, Ty.Arguments.front()->Size);
  }
  Condition isEngaged(const Value &Self, const ir::Type &Ty) {
    return Eval.Operators.truth(Eval.Access.peek(flag(Self, Ty), Flag));
  }
  Value held(const Value &Self, const ir::Type &Ty) {
    return World.map(Self, [&](Value One) {
      One.Element = Ty.Arguments.front();
      return One;
    });
  }

  static constexpr ir::Type Flag{
      .Kind = TypeKind::Integer, .Name = "bool", .Size = 1};
};

} // namespace

static bool isEmptiness(const ir::Type &Ty) { return Ty.Class == "nullopt_t"; }

bool OptionalModel::destroy(const Value &Pointer, const ir::Type &Ty,
                            const ir::Node &At) {
  if (!Pointer.is(Value::Pointer) || Pointer.Target->Duplicated ||
      Ty.Arguments.empty())
    return false;
  std::optional<bool> Engaged = Eval.path().decide(isEngaged(Pointer, Ty));
  if (Engaged == true)
    Eval.Destructors.destroy(held(Pointer, Ty), *Ty.Arguments.front(), At);
  return Engaged.has_value();
}

/// Gives it the last argument, or else no value.
Model::Result OptionalModel::replace(Invocation &Call, const Value &Self,
                                     const ir::Type &Ty, bool IsNew) {
  const ir::Node &At = *Call.Call;
  size_t Last = Call.Args.size() - 1;
  bool HasValue = !Call.Args.empty() && isMadeInPlace(*Call.Nodes[Last]);
  if (!HasValue && (Call.Args.size() > 2 ||
                    (Call.Args.size() == 2 && !isEmptiness(Call.type(1))) ||
                    Call.Args.empty() || (IsNew && !Call.Callee->Constructor)))
    return std::nullopt;
  if (!IsNew && hasTeardown(Ty))
    Eval.Destructors.destroy(Self, Ty, At);
  if (HasValue)
    Eval.Access.assign(held(Self, Ty), *Ty.Arguments.front(),
                       Eval.Access.argument(Call, Last), At, /*Moves=*/true);
  // A store of a byte would be taken for the end of a text.
  Eval.Branches.forEach(flag(Self, Ty), [&](const Value &One) {
    if (One.is(Value::Pointer))
      Mem.write(*One.Target, Place::of(One, Flag), Flag,
                World.number(HasValue));
    return Value();
  });
  return held(Self, Ty);
}

Model::Result OptionalModel::call(Invocation &Call, StringRef Name) {
  bool IsNew = Name == "new" || Name == "make_optional";
  const ir::Type &Ty = IsNew ? *Call.Call->Ty : Call.type(0);
  if (Ty.Arguments.size() != 1 || Ty.Arguments.front()->Size == 0)
    return std::nullopt;
  if (IsNew)
    return replace(Call, Call.Into, Ty, /*IsNew=*/true);
  const Value &Self = Call.Args[0];
  if (isOneOf(Name, {"operator=", "emplace", "reset"}))
    return replace(Call, Self, Ty, /*IsNew=*/false);
  if (Call.Args.size() == 1 &&
      isOneOf(Name, {"operator*", "operator->", "value"}))
    return held(Self, Ty);
  if (isOneOf(Name, {"has_value", "operator cast"}))
    return Value::integer(Math.truth(isEngaged(Self, Ty)));
  if (Name == "value_or" && Call.Call->Ty->is(TypeKind::Integer) &&
      Call.type(1).is(TypeKind::Integer))
    return World.choose(isEngaged(Self, Ty),
                        Eval.Access.peek(Self, *Call.Call->Ty),
                        Eval.Access.argument(Call, 1));
  return std::nullopt;
}

std::unique_ptr<Model> makeOptionalModel(eval::Evaluator &Eval,
                                         Texts &Strings) {
  return std::make_unique<OptionalModel>(Eval, Strings);
}

} // namespace ocltidy::models
