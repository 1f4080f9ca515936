// Models the small functions of <utility> and <algorithm>.

#include "checks/models/library/Model.h"

using namespace ocltidy::eval;
using llvm::StringRef;
using ocltidy::ir::TypeKind;

namespace ocltidy::models {

namespace {

class UtilityModel : public Model {
public:
  using Model::Model;

  Result call(Invocation &Call, StringRef Name) override;

private:
  Value pick(Invocation &Call, ir::Op TakesSecond);
};

} // namespace

Value UtilityModel::pick(Invocation &Call, ir::Op TakesSecond) {
  Value A = Eval.Access.argument(Call, 0), B = Eval.Access.argument(Call, 1);
  Value Picked = Eval.Access.temporary(Call.type(0));
  Condition If = Math.compare(TakesSecond, Eval.Operators.integer(A),
                              Eval.Operators.integer(B));
  Eval.Access.store(Picked, Call.type(0), Mem.resolve(World.choose(If, B, A)),
                    *Call.Call);
  return Picked;
}

Model::Result UtilityModel::call(Invocation &Call, StringRef Name) {
  if (Call.Args.size() != 2 || !Call.isAddress(0) || !Call.isAddress(1))
    return std::nullopt;
  const ir::Type &Ty = Call.type(0);
  const ir::Node &At = *Call.Call;
  if (Name == "min" || Name == "max")
    return Ty.is(TypeKind::Integer)
               ? Result(
                     pick(Call, Name == "min" ? ir::Op::Greater : ir::Op::Less))
               : std::nullopt;
  // The user's own constructors and assignments could do anything.
  if (Ty.isAggregate() &&
      (Name != "swap" || Ty.Size == 0 || Ty.Dispatches || hasTeardown(Ty)))
    return std::nullopt;
  if (Ty.isAggregate()) {
    Value Spare = Eval.Access.temporary(Ty);
    for (auto [To, From] : {std::pair(Spare, Call.Args[0]),
                            {Call.Args[0], Call.Args[1]},
                            {Call.Args[1], Spare}})
      Eval.Access.assign(To, Ty, From, At, /*Moves=*/true);
    return Value();
  }
  Value Old = Eval.Access.argument(Call, 0),
        New = Eval.Access.argument(Call, 1);
  if (Name == "swap") {
    Eval.Access.store(Call.Args[0], Ty, New, At);
    Eval.Access.store(Call.Args[1], Ty, Old, At);

    return Value();
  }
  if (Ty.is(TypeKind::Wrapper) && Call.type(1).Handle == Ty.Handle &&
      Call.type(1).is(TypeKind::Wrapper)) {
    transfer(Call.Args[0], Call.Args[1], Ty, Call.Nodes[1]->has(ir::Moves), At);
    return Old;
  }
  bool Clears = Call.type(1).Name.ends_with("nullptr_t");
  if (!Clears && (Ty.Kind >= TypeKind::Wrapper || Call.type(1).isAggregate()))
    return std::nullopt;
  Eval.Access.store(Call.Args[0], Ty,
                    Clears ? World.number(0)
                           : Eval.Operators.convert(New, Call.type(1), Ty),
                    At);
  return Old;
}

std::unique_ptr<Model> makeUtilityModel(eval::Evaluator &Eval, Texts &Strings) {
  return std::make_unique<UtilityModel>(Eval, Strings);
}

} // namespace ocltidy::models
