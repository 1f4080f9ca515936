// Models std::pair, std::tuple and std::variant.

#include "checks/models/library/Model.h"

using namespace ocltidy::eval;
using llvm::StringRef;
using ocltidy::ir::TypeKind;

namespace ocltidy::models {

namespace {

class TupleModel : public Model {
public:
  using Model::Model;

  Result call(Invocation &Call, StringRef Name) override;

private:
  Result construct(Invocation &Call);
  Result visit(Invocation &Call);
  Result holdInVariant(Invocation &Call, const Value &Variant,
                       const ir::Type &Ty);
  /// The addresses of the members of a pair or tuple; empty if not known.
  llvm::SmallVector<Value> parts(const Value &Whole, const ir::Type &Ty);
  void addMembers(const Value &Record, const ir::Type &Ty,
                  llvm::SmallVectorImpl<Value> &To);
};

} // namespace

void TupleModel::addMembers(const Value &Record, const ir::Type &Ty,
                            llvm::SmallVectorImpl<Value> &To) {
  for (const ir::Field *Part : Ty.Fields) {
    Value Member = World.member(Record, *Part);
    if (Part->Name.empty())
      addMembers(Member, *Part->Ty, To);
    else
      To.push_back(Member);
  }
}

llvm::SmallVector<Value> TupleModel::parts(const Value &Whole,
                                           const ir::Type &Ty) {
  llvm::SmallVector<Value> Found;
  if (Whole.is(Value::Pointer) && isOneOf(Ty.Class, {"pair", "tuple"}))
    addMembers(Whole, Ty, Found);
  if (Found.empty() || Found.size() != Ty.Arguments.size())
    return {};
  // libstdc++ derives each element from the ones after it.
  if (Found.front().Member->Name == "_M_head_impl")
    std::reverse(Found.begin(), Found.end());
  return Found;
}

/// Whether a \p From makes a \p To without a constructor of the user's.
static bool convertsPlainly(const ir::Type &From, const ir::Type &To) {
  if (To.is(TypeKind::Text))
    return From.is(TypeKind::Text) || From.is(TypeKind::Array) ||
           From.is(TypeKind::Pointer);
  if (To.Kind <= TypeKind::Pointer)
    return From.Kind == To.Kind ||
           (To.is(TypeKind::Pointer) && From.is(TypeKind::Array));
  return From.Kind == To.Kind && From.Size == To.Size &&
         !To.is(TypeKind::Reference) && !To.Dispatches;
}

Model::Result TupleModel::construct(Invocation &Call) {
  const ir::Node &At = *Call.Call;
  size_t First = firstArgument(Call), Count = Call.Args.size() - First;
  llvm::SmallVector<Value> Members = parts(Call.Into, *At.Ty), Sources;
  llvm::SmallVector<const ir::Type *> Types;
  // From a pair of other types, such as make_pair's, or from each value.
  bool Converts = Count == 1 && Members.size() > 1;
  if (Converts)
    Sources = parts(Call.Args[First], Call.type(First));
  for (size_t I = 0; I < (Converts ? Sources.size() : Count); ++I) {
    Types.push_back(Converts ? Sources[I].Element : &Call.type(First + I));
    if (!Converts)
      Sources.push_back(addressOf(Call, First + I));
  }
  if (Members.empty() || Sources.size() != Members.size())
    return std::nullopt;
  for (auto [Member, Ty] : llvm::zip(Members, Types))
    if (!convertsPlainly(*Ty, *Member.Element))
      return std::nullopt;

  for (auto [Index, Member] : llvm::enumerate(Members)) {
    const ir::Type &From = *Types[Index], &To = *Member.Element;
    if (From.Kind == To.Kind && From.Size == To.Size) {
      transfer(Member, Sources[Index], To,
               Call.Nodes[Converts ? First : First + Index]->has(ir::Moves),
               At);
      continue;
    }
    Value Given = From.isAggregate() ? Sources[Index]
                                     : Eval.Access.peek(Sources[Index], From);
    Eval.Access.store(Member, To,
                      To.is(TypeKind::Text)
                          ? Strings.storage(Strings.at(Given), At)
                          : Eval.Operators.convert(Given, From, To),
                      At);
  }
  return Call.Into;
}

/// A variant's last byte holds the number of its alternative.
static Place choiceIn(const Value &Variant, const ir::Type &Ty) {
  Value Last = Variant;
  Last.Q = Variant.Q + static_cast<int64_t>(Ty.Size - 1);
  return Place::of(Last, 1);
}

Model::Result TupleModel::visit(Invocation &Call) {
  const ir::Type &Ty = Call.type(Call.Args.size() - 1);
  const Value &Variant = Call.Args.back();
  if (Call.Args.size() != 2 || Ty.Class != "variant" ||
      !Variant.is(Value::Pointer))
    return std::nullopt;
  std::optional<int64_t> Index =
      Mem.read(*Variant.Target, choiceIn(Variant, Ty), Memory::Word)
          .quantity()
          .constant();
  if (!Index || static_cast<size_t>(*Index) >= Ty.Arguments.size())
    return std::nullopt;
  Forwarded Held{Variant, Ty.Arguments[*Index], /*IsAddress=*/true};
  Held.Given.Element = Held.Ty;
  Value Visitor = Eval.Access.argument(Call, 0);
  if (!Eval.Calls.canInvoke(Visitor, Held))
    return std::nullopt;
  return Eval.Calls.invoke(Visitor, Held, *Call.Call, Call.Into);
}

/// Each alternative lies at the start.
Model::Result TupleModel::holdInVariant(Invocation &Call, const Value &Variant,
                                        const ir::Type &Ty) {
  size_t Last = Call.Args.size() - 1;
  const ir::Type &Given = Call.type(Last);
  auto Fits = [&](const ir::Type *One) {
    return One->Kind == Given.Kind && One->Size == Given.Size &&
           One->Signed == Given.Signed && One->Handle == Given.Handle;
  };
  if (Call.Args.size() != 2 || hasTeardown(Ty) || !Variant.is(Value::Pointer) ||
      llvm::any_of(Ty.Arguments,
                   [](const ir::Type *One) {
                     return One->ownsStorage() || One->Dispatches;
                   }) ||
      llvm::none_of(Ty.Arguments, Fits))
    return std::nullopt;
  Mem.fill(*Variant.Target, Place::of(Variant, Ty.Size), Filler::Forgotten);
  transfer(Variant, addressOf(Call, Last), Given,
           Call.Nodes[Last]->has(ir::Moves), *Call.Call);
  if (llvm::count_if(Ty.Arguments, Fits) == 1)
    Mem.write(
        *Variant.Target, choiceIn(Variant, Ty), Memory::Word,
        World.number(llvm::find_if(Ty.Arguments, Fits) - Ty.Arguments.begin()));
  return Variant;
}

Model::Result TupleModel::call(Invocation &Call, StringRef Name) {
  const ir::Node &At = *Call.Call;
  if (Name == "new" && At.Ty->Class == "variant")
    return holdInVariant(Call, Call.Into, *At.Ty);
  if (Name == "visit")
    return visit(Call);
  if (isOneOf(Name, {"new", "make_pair", "make_tuple"}))
    return construct(Call);
  const ir::Type &Ty = Call.type(0);
  if (Ty.Class == "variant" && Name == "operator=")
    return holdInVariant(Call, Call.Args[0], Ty);
  if (Name != "get" || !Call.Args[0].is(Value::Pointer))
    return std::nullopt;
  if (Ty.Class == "variant") {
    Value Held = Call.Args[0];
    Held.Element = At.Ty;
    return Held;
  }
  llvm::SmallVector<Value> Members = parts(Call.Args[0], Ty);
  auto Index = static_cast<size_t>(At.Value - 1);
  if (Index >= Members.size())
    return std::nullopt;
  const ir::Type &Held = *Members[Index].Element;
  return Held.is(TypeKind::Reference) ? Eval.Access.peek(Members[Index], Held)
                                      : Members[Index];
}

std::unique_ptr<Model> makeTupleModel(eval::Evaluator &Eval, Texts &Strings) {
  return std::make_unique<TupleModel>(Eval, Strings);
}

} // namespace ocltidy::models
