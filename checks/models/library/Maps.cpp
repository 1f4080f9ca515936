// Models std::map and its kin. Each key has an entry of its own in the map's
// storage: a flag that says whether it is there, the key, and the value. An
// iterator points just before the value, and the end is null.

#include "checks/models/library/Model.h"

using namespace ocltidy::eval;
using llvm::StringRef;
using ocltidy::ir::TypeKind;

namespace ocltidy::models {

/// Within an entry, in bytes.
static constexpr int64_t KeyAt = 8, ValueAt = 256;

namespace {

class MapModel : public Model {
public:
  using Model::Model;

  Result call(Invocation &Call, StringRef Name) override;

private:
  struct Key {
    /// Equal for equal keys.
    Quantity Number;
    /// Null unless it is known.
    Value Holds;
    /// Sorts as the key does.
    std::pair<int64_t, std::string> Order;
  };
  /// What is known of a map that this evaluation made.
  struct Keys {
    const ir::Type *Ty;
    /// The constant keys that were ever put in, in order.
    std::vector<Key> Listed;
  };

  Result construct(Invocation &Call);
  Result method(Invocation &Call, StringRef Name, const Value &Data);
  Result insert(Invocation &Call, StringRef Name, const Value &Data);
  Result erase(Invocation &Call, const Value &Data);
  Result advance(Invocation &Call);
  /// An iterator to the first entry after \p Last, or to the first of all.
  Result next(const Value &Data, const Value &Last, const ir::Type &Iterator,
              const ir::Node &At);
  Key keyOf(const Value &Given, const ir::Type &Ty, const ir::Type &Map,
            const ir::Node &At);
  Value entry(const Value &Data, const ir::Type &Map, const Key &Wanted);
  Value valueIn(const Value &Entry, const ir::Type &Map);
  Value iterator(const Value &Entry, const ir::Type &Map, const Key &Found,
                 const ir::Type &Iterator, const ir::Node &At);
  Condition has(const Value &Entry) {
    return Eval.Operators.truth(Eval.Access.peek(Entry, Flag));
  }
  void mark(const Value &Entry, bool IsThere);
  void add(const Value &Entry, const Key &Added);

  static constexpr ir::Type Flag{
      .Kind = TypeKind::Integer, .Name = "bool", .Size = 4};
  llvm::DenseMap<const Object *, Keys> Known;
  llvm::DenseMap<const Object *, Quantity> Addresses;
};

} // namespace

/// Whether \p Ty is a map whose keys are equal only if they are the same.
static bool isPlainMap(const ir::Type &Ty) {
  return Ty.is(TypeKind::Container) && Ty.Element && Ty.Element->Size &&
         Ty.Arguments.size() >= 2 &&
         llvm::all_of(
             Ty.Arguments.drop_front(2),
             [](const ir::Type *Comparison) { return Comparison->Library; });
}

static int64_t strideOf(const ir::Type &Map) {
  return static_cast<int64_t>(
      llvm::alignTo(ValueAt + Map.Element->Size, ValueAt));
}

/// The member that holds the value, in the pair that \p Iterator points to.
static const ir::Field *secondOf(const ir::Type &Iterator) {
  const ir::Type *Pair =
      Iterator.is(TypeKind::PointerLike) ? Iterator.Element : nullptr;
  return Pair && Pair->Class == "pair" && !Pair->Fields.empty() &&
                 Pair->Fields.back()->Offset < ValueAt - KeyAt
             ? Pair->Fields.back()
             : nullptr;
}

MapModel::Key MapModel::keyOf(const Value &Given, const ir::Type &Ty,
                              const ir::Type &Map, const ir::Node &At) {
  const ir::Type &Declared = *Map.Arguments.front();
  if (Declared.is(TypeKind::Text) && !Ty.is(TypeKind::Record)) {
    Value Text = Strings.at(Given);
    std::optional<std::string> Literal = literalText(Text);
    return {Strings.identity(Given),
            Literal ? Strings.storage(Text, At) : Value(),
            {0, Literal.value_or("")}};
  }
  // Other numbers would lead outside the storage.
  constexpr int64_t Largest = 1 << 24;
  if (std::optional<int64_t> Number = Given.quantity().constant())
    return {
        Math.number(*Number >= 0 && *Number < Largest
                        ? *Number
                        : Largest + Texts::numberOf(std::to_string(*Number))),
        Given,
        {*Number, ""}};
  if (Given.is(Value::Integer))
    return {Given.Q.folded()};
  Quantity Lost = Math.fresh(symbolic::Symbol::Forgotten, 0);
  bool IsAddress = Given.object() && !Ty.isAggregate() && !Ty.ownsStorage() &&
                   (!Given.Q || Given.Q.is(0));
  return {IsAddress ? Addresses.try_emplace(Given.Target, Lost).first->second
                    : Lost};
}

Value MapModel::entry(const Value &Data, const ir::Type &Map,
                      const Key &Wanted) {
  Value Entry = World.advance(Data, Wanted.Number * strideOf(Map));
  Entry.Indexed = !Wanted.Number.constant();
  return Entry;
}

Value MapModel::valueIn(const Value &Entry, const ir::Type &Map) {
  Value Held = offset(Entry, ValueAt);
  Held.Element = Map.Element;
  return Held;
}

Value MapModel::iterator(const Value &Entry, const ir::Type &Map,
                         const Key &Found, const ir::Type &Iterator,
                         const ir::Node &At) {
  Value Pair = offset(Entry, ValueAt - secondOf(Iterator)->Offset);
  Pair.Element = Iterator.Element;
  const ir::Type &KeyType = *Map.Arguments.front();
  if (!Found.Holds.is(Value::Unknown))
    Eval.Access.store(Pair, KeyType, Found.Holds, At);
  else if (Mem.isOwn(*Pair.Target))
    Mem.fill(*Pair.Target, Place::of(Pair, KeyType), Filler::Forgotten);
  return Pair;
}

void MapModel::mark(const Value &Entry, bool IsThere) {
  Object &Storage = *Entry.Target;
  Condition WasThere = has(Entry);
  if (Eval.path().decide(WasThere) == IsThere)
    return;
  Quantity Length = Eval.Operators.integer(Mem.get(Storage, Slot::Length));
  Mem.set(Storage, Slot::Length,
          Value::integer(Length - Eval.path().simplify(Math.truth(WasThere)) +
                         IsThere));
  Mem.write(Storage, Place::of(Entry, Flag), Flag, World.number(IsThere));
}

void MapModel::add(const Value &Entry, const Key &Added) {
  mark(Entry, /*IsThere=*/true);
  auto Own = Known.find(Entry.Target);
  if (Own == Known.end() || Added.Holds.is(Value::Unknown))
    return;
  std::vector<Key> &Listed = Own->second.Listed;
  auto Position = llvm::partition_point(
      Listed, [&](const Key &One) { return One.Order < Added.Order; });
  if (Position == Listed.end() || Position->Order != Added.Order)
    Listed.insert(Position, Added);
}

Model::Result MapModel::construct(Invocation &Call) {
  const ir::Node &At = *Call.Call;
  const ir::Type &Ty = *At.Ty;
  size_t First = firstArgument(Call);
  Value List =
      Call.Args.size() > First ? Eval.Access.argument(Call, First) : Value();
  std::optional<int64_t> Count = 0;
  const ir::Type *Pair = nullptr;
  if (Call.Args.size() > First) {
    if (Call.type(First).Class != "initializer_list" ||
        !List.is(Value::Pointer) || hasTeardown(Ty))
      return std::nullopt;
    Count = Mem.get(*List.Target, Slot::Length).quantity().constant();
    Pair = Call.type(First).Element;
  }
  if (!Count || (Pair && Pair->Fields.size() < 2))
    return std::nullopt;
  Value Data = newSequence(Ty, Math.number(0), Filler::Zero, At);
  Known[Data.Target] = {&Ty};
  for (int64_t Index = 0; Index < *Count; ++Index) {
    Value Item = offset(List, Index * Pair->Size);
    const ir::Type &KeyType = *Ty.Arguments.front();
    Key Added =
        keyOf(KeyType.isAggregate() ? Item : Eval.Access.peek(Item, KeyType),
              KeyType, Ty, At);
    Value Entry = entry(Data, Ty, Added);
    if (Eval.path().decide(has(Entry)) == true)
      continue;
    add(Entry, Added);
    transfer(valueIn(Entry, Ty), World.member(Item, *Pair->Fields.back()),
             *Ty.Element, /*Moves=*/false, At);
  }
  return Data;
}

Model::Result MapModel::insert(Invocation &Call, StringRef Name,
                               const Value &Data) {
  const ir::Node &At = *Call.Call;
  const ir::Type &Ty = Call.type(0), &Given = Call.type(1);
  bool IsPair = Call.Args.size() == 2 && Given.Class == "pair" &&
                Given.Fields.size() >= 2 &&
                Given.Fields.back()->Ty->Kind == Ty.Element->Kind &&
                Given.Fields.back()->Ty->Size == Ty.Element->Size;
  if (IsPair ? hasTeardown(Ty)
             : Call.Args.size() != 3 || !isMadeInPlace(*Call.Nodes[2]))
    return std::nullopt;
  const ir::Type &KeyType =
      IsPair ? *Given.Fields.take_back(2).front()->Ty : Given;
  Key Added = keyOf(IsPair && !KeyType.isAggregate()
                        ? Eval.Access.peek(Call.Args[1], KeyType)
                        : Eval.Access.argument(Call, 1),
                    KeyType, Ty, At);
  Value Entry = entry(Data, Ty, Added);
  Value Source =
      IsPair ? World.member(Call.Args[1], *Given.Fields.back()) : Call.Args[2];
  Condition WasThere = has(Entry);
  bool Replaces = Name == "insert_or_assign";
  // A second value for the key has no place, and one that goes is destroyed.
  if (Eval.path().decide(WasThere) != false &&
      (Ty.Class == "multimap" || (Replaces && hasTeardown(Ty))))
    return std::nullopt;
  Eval.Branches.fork(
      Replaces ? Math.always(false) : WasThere,
      [&] {
        Mem.escape(Source);
        return Value();
      },
      [&] {
        add(Entry, Added);
        if (IsPair)
          transfer(valueIn(Entry, Ty), Source, *Ty.Element,
                   Call.Nodes[1]->has(ir::Moves), At);
        else
          Eval.Access.assign(valueIn(Entry, Ty), *Ty.Element,
                             Eval.Access.argument(Call, 2), At, /*Moves=*/true);
        return Value();
      },
      {});

  if (secondOf(*At.Ty))
    return iterator(Entry, Ty, Added, *At.Ty, At);
  llvm::ArrayRef<const ir::Field *> Outcome = At.Ty->Fields.take_back(2);
  if (Outcome.size() != 2 || !secondOf(*Outcome[0]->Ty)) {
    Eval.Access.overwrite(Call.Into, Filler::Forgotten);
    Mem.escape(Data);
    return Call.Into;
  }
  Eval.Access.store(World.member(Call.Into, *Outcome[0]), *Outcome[0]->Ty,
                    iterator(Entry, Ty, Added, *Outcome[0]->Ty, At), At);
  Eval.Access.store(World.member(Call.Into, *Outcome[1]), *Outcome[1]->Ty,
                    Value::integer(Math.truth(!WasThere)), At);
  return Call.Into;
}

Model::Result MapModel::erase(Invocation &Call, const Value &Data) {
  const ir::Type &Ty = Call.type(0), &Given = Call.type(1);
  Value Entry = Eval.Access.argument(Call, 1);
  if (hasTeardown(Ty) || (Given.is(TypeKind::PointerLike) &&
                          (!secondOf(Given) || Entry.object() != Data.Target ||
                           !Call.Call->Ty->is(TypeKind::PointerLike))))
    return std::nullopt;
  Entry = Given.is(TypeKind::PointerLike)
              ? World.advance(Entry, Math.number(static_cast<int64_t>(
                                                     secondOf(Given)->Offset) -
                                                 ValueAt))
              : entry(Data, Ty, keyOf(Entry, Given, Ty, *Call.Call));
  Value Erased = Value::integer(Math.truth(has(Entry)));
  mark(Entry, /*IsThere=*/false);
  Mem.fill(*Data.Target, Place::of(valueIn(Entry, Ty), *Ty.Element),
           Filler::Zero);
  if (!Given.is(TypeKind::PointerLike))
    return Erased;
  if (Result Following =
          next(Data, Eval.Access.argument(Call, 1), *Call.Call->Ty, *Call.Call))
    return Following;
  Mem.escape(Data);
  return World.unknown(*Call.Call->Ty, /*IsInput=*/false, Call.Call);
}

Model::Result MapModel::next(const Value &Data, const Value &Last,
                             const ir::Type &Iterator, const ir::Node &At) {
  auto Own = Known.find(Data.Target);
  if (Own == Known.end() || !secondOf(Iterator))
    return std::nullopt;
  const auto &[Ty, Listed] = Own->second;
  bool IsPast = !Last.is(Value::Pointer);
  const Key *Found = nullptr;
  int64_t Count = 0;
  for (const Key &One : Listed) {
    std::optional<bool> IsThere =
        Eval.path().decide(has(entry(Data, *Ty, One)));
    if (!IsThere)
      return std::nullopt;
    Count += *IsThere;
    Found = !Found && IsPast && *IsThere ? &One : Found;
    IsPast =
        IsPast || Last.Q.constant().value_or(-strideOf(*Ty)) / strideOf(*Ty) ==
                      One.Number.constant();
  }
  if (!IsPast || !Mem.get(*Data.Target, Slot::Length).quantity().is(Count))
    return std::nullopt;
  return Found ? iterator(entry(Data, *Ty, *Found), *Ty, *Found, Iterator, At)
               : World.number(0);
}

Model::Result MapModel::advance(Invocation &Call) {
  const ir::Type &Ty = Call.type(0);
  Value Old = Eval.Access.argument(Call, 0);
  Result New =
      Old.is(Value::Pointer)
          ? next(World.pointerTo(*Old.Target, nullptr), Old, Ty, *Call.Call)
          : std::nullopt;
  // The iterator may come to any entry.
  if (!New)
    Mem.escape(World.map(Old, [&](const Value &One) {
      return One.is(Value::Pointer) ? World.pointerTo(*One.Target, nullptr)
                                    : One;
    }));
  Eval.Access.store(
      Call.Args[0], Ty,
      New ? *New : World.unknown(Ty, /*IsInput=*/false, Call.Call), *Call.Call);
  return Call.Call->has(ir::LValue) ? Call.Args[0] : Old;
}

Model::Result MapModel::method(Invocation &Call, StringRef Name,
                               const Value &Data) {
  const ir::Node &At = *Call.Call;
  const ir::Type &Ty = Call.type(0);
  if (Call.Args.size() == 1) {
    if (Name == "begin" || Name == "cbegin")
      return next(Data, {}, *At.Ty, At);
    Quantity Length =
        Eval.Operators.integer(Mem.get(*Data.Target, Slot::Length));
    if (Name == "size" || Name == "empty")
      return Value::integer(
          Name == "size" ? Length
                         : Math.truth(Math.condition(Length, Condition::Zero)));
    return std::nullopt;
  }
  if (isOneOf(Name, {"emplace", "try_emplace", "insert", "insert_or_assign"}))
    return insert(Call, Name, Data);
  if (Call.Args.size() != 2)
    return std::nullopt;
  if (Name == "erase")
    return erase(Call, Data);
  if (!isOneOf(Name, {"operator[]", "at", "count", "contains", "find"}))
    return std::nullopt;

  Key Wanted = keyOf(Eval.Access.argument(Call, 1), Call.type(1), Ty, At);
  Value Entry = entry(Data, Ty, Wanted);
  if (Name == "count" || Name == "contains")
    return Value::integer(Math.truth(has(Entry)));
  if (Name == "find")
    return secondOf(*At.Ty)
               ? Result(Mem.resolve(World.choose(
                     has(Entry), iterator(Entry, Ty, Wanted, *At.Ty, At),
                     World.number(0))))
               : std::nullopt;
  Value Held = World.member(valueIn(Entry, Ty), Eval.Code.standIn(At));
  if (Name == "at")
    return Held;
  // A new value is zero, unless it has a constructor.
  bool MayBeNew = Eval.path().decide(has(Entry)) != true;
  add(Entry, Wanted);
  if (MayBeNew && Ty.Element->is(TypeKind::Record) && Mem.isOwn(*Data.Target))
    Eval.Access.overwrite(Held, Filler::Forgotten);
  return Held;
}

Model::Result MapModel::call(Invocation &Call, StringRef Name) {
  if (Name == "operator++")
    return Call.type(0).is(TypeKind::PointerLike) ? advance(Call)
                                                  : std::nullopt;
  if (!isPlainMap(Name == "new" ? *Call.Call->Ty : Call.type(0)))
    return std::nullopt;
  if (Name == "new")
    return construct(Call);
  if (Call.Args.size() == 1 && (Name == "end" || Name == "cend") &&
      secondOf(*Call.Call->Ty))
    return World.number(0);
  return Eval.Branches.forEach(
      Eval.Access.argument(Call, 0), [&](const Value &Data) {
        Result Modelled =
            Data.is(Value::Pointer) ? method(Call, Name, Data) : std::nullopt;
        return Modelled ? *Modelled
                        : Eval.Unfollowed.summariseCall(Call, nullptr);
      });
}

std::unique_ptr<Model> makeMapModel(eval::Evaluator &Eval, Texts &Strings) {
  return std::make_unique<MapModel>(Eval, Strings);
}

} // namespace ocltidy::models
