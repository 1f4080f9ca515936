// Models std::vector and the containers that are indexed as it is.

#include "checks/models/library/Model.h"
#include "checks/program/UseScanner.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace ocltidy::eval;
using llvm::StringRef;
using ocltidy::ir::TypeKind;

namespace ocltidy::models {

/// The elements of a longer container are summarised, not destroyed one by one.
static constexpr int64_t MaxElementsFollowed = 4;

namespace {

class SequenceModel : public Model {
public:
  using Model::Model;

  Result call(Invocation &Call, StringRef Name) override;
  bool destroy(const Value &Pointer, const ir::Type &Ty,
               const ir::Node &At) override;

private:
  Result constructSequence(Invocation &Call, size_t First);
  Result sequence(Invocation &Call, StringRef Name, const Value &Storage);
  Result resizeSequence(Invocation &Call, StringRef Name, const Value &Data);

  llvm::DenseSet<const Object *> Reserved;
};

} // namespace

Model::Result SequenceModel::call(Invocation &Call, StringRef Name) {
  const ir::Type &Ty = Name == "new" ? *Call.Call->Ty : Call.type(0);
  if (!Ty.is(TypeKind::Sequence))
    return std::nullopt;
  if (Name == "new") {
    // Elements with constructors of their own are made by code of the user's.
    if (Call.Args.size() > firstArgument(Call) && hasTeardown(Ty))
      Eval.Unfollowed.summariseCall(Call, nullptr);
    return constructSequence(Call, firstArgument(Call));
  }
  if (!Ty.Element || Ty.Element->Size == 0)
    return std::nullopt;
  if (Name == "clear" && destroy(Call.Args[0], Ty, *Call.Call)) {
    Eval.Access.store(
        Call.Args[0], Ty,
        newSequence(Ty, Math.number(0), Filler::Forgotten, *Call.Call),
        *Call.Call);
    return Value();
  }
  // A container that drops elements runs their destructors.
  if (Call.Callee->Method && !Call.Callee->Params.front().Ty->ConstTarget &&
      !program::onlyInspects(Name) && Name != "push_back" && hasTeardown(Ty))
    return std::nullopt;
  return Eval.Branches.forEach(
      Eval.Access.argument(Call, 0), [&](const Value &Data) {
        Result Modelled =
            Data.is(Value::Pointer) ? sequence(Call, Name, Data) : std::nullopt;
        return Modelled ? *Modelled
                        : Eval.Unfollowed.summariseCall(Call, nullptr);
      });
}

bool SequenceModel::destroy(const Value &Pointer, const ir::Type &Ty,
                            const ir::Node &At) {
  Value Data = Eval.Access.peek(Pointer, Ty);
  if (Ty.Class == "initializer_list" || !hasTeardown(Ty) ||
      !Data.is(Value::Pointer) || !Mem.isOwn(*Data.Target) ||
      Data.Target->Duplicated || Mem.Escaped.contains(*Data.Target))
    return false;
  std::optional<int64_t> Length =
      Mem.get(*Data.Target, Slot::Length).quantity().constant();
  if (!Length || *Length > MaxElementsFollowed)
    return false;
  Data.Element = Ty.Element;
  for (int64_t Index = 0; Index < *Length; ++Index)
    Eval.Destructors.destroy(offset(Data, Index * Ty.Element->Size),
                             *Ty.Element, At);
  Eval.Access.release(Data, At);
  return true;
}

/// The storage that a vector gets from the arguments from \p First on.
Model::Result SequenceModel::constructSequence(Invocation &Call, size_t First) {
  const ir::Type &Ty =
      First == 0 || Call.Callee->Constructor ? *Call.Call->Ty : Call.type(0);
  const ir::Node &At = *Call.Call;
  size_t Count = Call.Args.size() - First;
  if (Count == 0 || Call.type(First).is(TypeKind::Record))
    return newSequence(Ty, Eval.Math.number(0), Filler::Forgotten, At);
  const ir::Type &Given = Call.type(First);
  if (Given.is(TypeKind::Integer)) {
    bool HasValue = Count > 1 && Ty.Element &&
                    Call.type(First + 1).Kind == Ty.Element->Kind &&
                    Call.type(First + 1).Size == Ty.Element->Size;
    bool Zeroed = Ty.Element && !Ty.Element->is(TypeKind::Record) &&
                  (!HasValue || Eval.Access.argument(Call, First + 1).isNull());
    Quantity Length = Eval.Operators.integer(Eval.Access.argument(Call, First),
                                             Call.Nodes[First]);
    Value Data =
        newSequence(Ty, Length, Zeroed ? Filler::Zero : Filler::Forgotten, At);
    // `Sources(1, text)` is how the bindings are given one string.
    if (HasValue && Ty.Element) {
      if (!Length.is(1))
        Eval.Mem.escape(Call.Args[First + 1], eval::Audience::Anyone,
                        /*Writable=*/false);
      Value Each = Eval.Access.copied(Eval.Access.argument(Call, First + 1),
                                      *Ty.Element);
      if (Length.is(1))
        Eval.Access.assign(Data, *Ty.Element, Each, At);
    }
    return Data;
  }
  if (Given.is(TypeKind::Sequence))
    return Eval.Access.copied(Eval.Access.argument(Call, First), Given);
  if (Given.is(TypeKind::Array) && Call.Args[First].is(Value::Pointer)) {
    Value Data =
        newSequence(Ty, Eval.Math.number(static_cast<int64_t>(Given.Count)),
                    Filler::Forgotten, At);
    Eval.Mem.copy(Data, Call.Args[First], Given.Size);
    return Data;
  }
  if (Count < 2)
    return std::nullopt;
  Value Data = newSequence(Ty, distance(Call, First), Filler::Forgotten, At);
  Eval.Mem.escape(Call.Args[First], eval::Audience::Anyone, /*Writable=*/false);
  if (Given.is(TypeKind::Text))
    Strings.put(Data, Strings.of(Call, First));
  return Data;
}

Model::Result SequenceModel::sequence(Invocation &Call, StringRef Name,
                                      const Value &Storage) {
  const ir::Type &Element = *Call.type(0).Element;
  const ir::Node &At = *Call.Call;
  Value Data = Storage;
  Data.Element = &Element;
  Data.From = nullptr;
  Value Length = Eval.Mem.get(*Data.Target, Slot::Length);
  if (const symbolic::Symbol *Single = Length.Q ? Length.Q.asSymbol() : nullptr;
      Single && !Single->Source && Name == "size")
    Single->Source = &At;
  Quantity Count = Eval.Operators.integer(Length);
  auto Stride = static_cast<int64_t>(Element.Size);
  if (Call.Args.size() == 2 && isOneOf(Name, {"operator[]", "at"}))
    return Eval.Access.element(Data, Element, Call.Args[1], At);
  if (Call.Args.size() == 1) {
    if (Name == "size")
      return Value::integer(Count);
    if (Name == "empty")
      return Value::integer(
          Eval.Math.truth(Eval.Math.condition(Count, eval::Condition::Zero)));
    if (isOneOf(Name, {"data", "begin", "cbegin", "front"}))
      return Data;
    if (isOneOf(Name, {"end", "cend", "back"}))
      return Eval.World.advance(Data, (Count - (Name == "back")) * Stride);
  }
  if (Name == "reserve")
    Reserved.insert(Data.Target);
  if (isOneOf(Name, {"reserve", "shrink_to_fit"}))
    return Value();
  return Call.Callee->Method || Name == "push_back"
             ? resizeSequence(Call, Name, Data)
             : std::nullopt;
}

Model::Result SequenceModel::resizeSequence(Invocation &Call, StringRef Name,
                                            const Value &Data) {
  const ir::Type &Element = *Data.Element;
  const ir::Node &At = *Call.Call;
  size_t Count = Call.Args.size();
  Quantity Old =
      Eval.Operators.integer(Eval.Mem.get(*Data.Target, Slot::Length));
  auto Resize = [&](Quantity Length) {
    Eval.Mem.set(*Data.Target, Slot::Length, Value::integer(Length));
    return Value();
  };
  if (Name == "clear")
    return Resize(Eval.Math.number(0));
  if (Name == "pop_back")
    return Resize(Old - 1);
  if (Name == "push_back" && Count == 2) {
    Value Last =
        Eval.World.advance(Data, Old * static_cast<int64_t>(Element.Size));
    Last.Indexed = !Old.constant();
    bool Moves = Call.Callee->Params.size() < 2 ||
                 !Call.Callee->Params[1].Ty->ConstTarget;
    Value Added = Eval.Access.argument(Call, 1);
    // With room to spare, the elements that a device may be using stay put.
    llvm::SaveAndRestore Quiet(Data.Target->Watched,
                               Data.Target->Watched &&
                                   !Reserved.contains(Data.Target) &&
                                   Call.type(0).Class != "deque");
    Eval.Access.assign(Last, Element,
                       Moves ? Added : Eval.Access.copied(Added, Element), At,
                       Moves);
    if (Moves && !Element.isAggregate() && Element.Kind >= TypeKind::Wrapper)
      Eval.Access.store(
          Call.Args[1], Element,
          Element.Owns == ir::Ownership::None ? Value() : Eval.World.number(0),
          At);
    // The element's own constructor decides what a copy or a move leaves.
    if (Element.isAggregate() && !Call.Callee->Params.empty() &&
        hasTeardown(Element)) {
      Eval.Destructors.copiedByLibrary(Added);
      Data.Target->Duplicated = true;
      if (Moves)
        Eval.Access.overwrite(Added, Filler::Forgotten);
    }
    Resize(Old + 1);
    return Last;
  }
  if (Name == "resize" && Count > 1) {
    Eval.Mem.escape(Call.Args.back(), eval::Audience::Anyone,
                    /*Writable=*/false);
    bool IsZeroed = Old.is(0) && Count == 2 && !Element.is(TypeKind::Record);
    Eval.Access.overwrite(Data, IsZeroed ? Filler::Zero : Filler::Forgotten);
    return Resize(Eval.Operators.integer(Call.Args[1], Call.Nodes[1]));
  }
  if (isOneOf(Name, {"assign", "operator="}) && Count > 1) {
    Result New = constructSequence(Call, 1);
    if (New)
      Eval.Access.store(Call.Args[0], Call.type(0), *New, At);
    return New ? Result(Call.Args[0]) : std::nullopt;
  }

  if (Name != "insert" || Count < 3)
    return std::nullopt;
  Quantity Added = Eval.Math.number(1);
  if (Count == 4)
    Added = Call.type(2).is(TypeKind::Integer)
                ? Eval.Operators.integer(Call.Args[2])
                : distance(Call, 2);
  else if (Value List = Call.Args[2];
           Call.type(2).Name.contains("initializer_list"))
    Added = Eval.Operators.integer(
        List.object() ? Eval.Mem.get(*List.Target, Slot::Length) : Value());
  for (size_t I = 2; I < Count; ++I) {
    Eval.Access.copied(Eval.Access.argument(Call, I), Call.type(I));
    Eval.Mem.escape(Call.Args[I], eval::Audience::Anyone,
                    Call.type(I).is(TypeKind::Pointer) && !Call.isAddress(I));
  }
  Eval.Access.overwrite(Data, Filler::Forgotten);
  return Resize(Old + Added);
}

std::unique_ptr<Model> makeSequenceModel(eval::Evaluator &Eval,
                                         Texts &Strings) {
  return std::make_unique<SequenceModel>(Eval, Strings);
}

} // namespace ocltidy::models
