// Models standard containers, strings and streams, and the bindings' classes
// that make no OpenCL call.

#include "checks/models/Library.h"
#include "llvm/Support/SaveAndRestore.h"

using llvm::StringRef;
using ocltidy::eval::Filler;
using ocltidy::eval::Invocation;
using ocltidy::eval::Memory;
using ocltidy::eval::Object;
using ocltidy::eval::Place;
using ocltidy::eval::Quantity;
using ocltidy::eval::Slot;
using ocltidy::eval::Value;
using ocltidy::ir::TypeKind;

namespace ocltidy::models {

Library::Result Library::cxx(Invocation &Call, StringRef Name) {
  if (Name == "new")
    return construct(Call);
  if (Call.Args.empty())
    return std::nullopt;
  if (!Call.Callee->Method)
    if (Result Modelled = utility(Call, Name))
      return Modelled;
  const ir::Type &Ty = Call.type(0);
  if (Ty.is(TypeKind::Text) ||
      (Call.Args.size() == 2 && Call.type(1).is(TypeKind::Text) &&
       Name.starts_with("operator") && !Ty.ownsStorage()))
    return text(Call, Name);
  if (!Ty.ownsStorage() || !Ty.Element || Ty.Element->Size == 0)
    return std::nullopt;
  bool IsMap = Ty.is(TypeKind::Container) && Ty.Name.contains("map<");
  if (IsMap ? Call.Args.size() != 2 || !isOneOf(Name, {"operator[]", "at"})
            : Ty.is(TypeKind::Container) && !Call.Callee->Binding)
    return std::nullopt;
  // A container that drops elements runs their destructors.
  if (Call.Callee->Method && !Call.Callee->Params.front().Ty->ConstTarget &&
      !program::onlyInspects(Name) && Name != "push_back" &&
      !Eval.Code.teardown(*Eval.Stack.frame().Home, Ty).isEmpty())
    return std::nullopt;
  return Eval.Branches.forEach(
      Eval.Access.argument(Call, 0), [&](const Value &Data) {
        Result Modelled;
        if (Data.is(Value::Pointer))
          Modelled = IsMap ? mapped(Call, Data) : sequence(Call, Name, Data);
        return Modelled ? *Modelled
                        : Eval.Unfollowed.summariseCall(Call, nullptr);
      });
}

Library::Result Library::utility(Invocation &Call, StringRef Name) {
  const ir::Type &Ty = Call.type(0);
  if (Name == "make_pair")
    return constructPair(Call, 0);
  if (Name == "to_string")
    return Strings.storage(
        Strings.digits(Ty.is(TypeKind::Integer) ? Call.Args[0] : Value()),
        *Call.Call);
  if (Call.Callee->Binding && isOneOf(Name, {"Local", "__local"})) {
    Eval.Access.store(Call.Into, Eval.Stack.sizeType(), Call.Args[0],
                      *Call.Call);
    return Call.Into;
  }
  if (Call.Args.size() != 2 || !Call.isAddress(0) || !Call.isAddress(1))
    return std::nullopt;
  if (isOneOf(Name, {"min", "max"}) && Ty.is(TypeKind::Integer)) {
    Value A = Eval.Access.argument(Call, 0), B = Eval.Access.argument(Call, 1);
    Value Picked = Eval.Access.temporary(Ty);
    eval::Condition TakesB =
        Eval.Math.compare(Name == "min" ? ir::Op::Greater : ir::Op::Less,
                          Eval.Operators.integer(A), Eval.Operators.integer(B));
    Eval.Access.store(Picked, Ty,
                      Eval.Mem.resolve(Eval.World.choose(TakesB, B, A)),
                      *Call.Call);
    return Picked;
  }
  if (Name != "swap" || Ty.isAggregate())
    return std::nullopt;
  Value A = Eval.Access.argument(Call, 0), B = Eval.Access.argument(Call, 1);
  Eval.Access.store(Call.Args[0], Ty, B, *Call.Call);
  Eval.Access.store(Call.Args[1], Ty, A, *Call.Call);
  return Value();
}

Value Library::newSequence(const ir::Type &Ty, Quantity Length,
                           Filler::FillerKind Holds, const ir::Node &At) {
  Object &Data = Eval.Access.allocate(
      Object::Storage, Ty.is(TypeKind::Sequence) ? Ty.Element : nullptr, {},
      Holds, At);
  Eval.Mem.set(Data, Slot::Length, Value::integer(Length));
  return Eval.World.pointerTo(Data, Ty.Element);
}

Quantity Library::distance(Invocation &Call, size_t First) {
  Value Begin = Eval.Access.argument(Call, First);
  Value End = Eval.Access.argument(Call, First + 1);
  const ir::Type *Element = Call.type(First).Element;
  if (!Begin.is(Value::Pointer) || Begin.object() != End.object() || !Element ||
      Element->Size == 0)
    return Eval.Math.fresh(symbolic::Symbol::Forgotten, 0);
  return Eval.Math.quotient(
      End.Q - Begin.Q, Eval.Math.number(static_cast<int64_t>(Element->Size)));
}

/// The storage that a vector gets from the arguments from \p First on.
Library::Result Library::constructSequence(Invocation &Call, size_t First) {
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

Library::Result Library::constructPair(Invocation &Call, size_t First) {
  llvm::ArrayRef<const ir::Field *> Fields = Call.Call->Ty->Fields;
  size_t Count = Call.Args.size() - First;
  // From a pair of other types, such as make_pair's, or from two values.
  llvm::ArrayRef<const ir::Field *> Given =
      Count == 1 ? Call.type(First).Fields : Fields;
  if (Fields.size() < 2 || Given.size() < 2 || Count == 0 || Count > 2)
    return std::nullopt;
  Eval.Access.overwrite(Call.Into, Filler::Forgotten);
  for (size_t I : {0, 1}) {
    const ir::Field &To = *Fields.take_back(2)[I],
                    &From = *Given.take_back(2)[I];
    Value Part =
        Count == 2 ? Eval.Access.argument(Call, First + I)
                   : Eval.Access.peek(Eval.World.member(Call.Args[First], From),
                                      *From.Ty);
    if (To.Ty->isAggregate() || To.Ty->Owns != ir::Ownership::None ||
        To.Ty->is(TypeKind::Reference))
      return std::nullopt;
    bool Moves = Call.Nodes[Count == 2 ? First + I : First]->has(ir::Moves) &&
                 To.Ty->ownsStorage();
    Eval.Access.store(Eval.World.member(Call.Into, To), *To.Ty,
                      Moves ? Part : Eval.Access.copied(Part, *To.Ty),
                      *Call.Call);
    if (Moves)
      Eval.Access.store(Count == 2 ? Call.Args[First + I]
                                   : Eval.World.member(Call.Args[First], From),
                        *To.Ty, {}, *Call.Call);
  }
  return Call.Into;
}

Library::Result Library::construct(Invocation &Call) {
  const ir::Type &Ty = *Call.Call->Ty;
  const ir::Node &At = *Call.Call;
  size_t First = Call.Callee->Constructor ? 1 : 0;
  size_t Count = Call.Args.size() - First;
  if (Ty.is(TypeKind::Sequence)) {
    // Elements with constructors of their own are made by code of the user's.
    if (Count > 0 &&
        !Eval.Code.teardown(*Eval.Stack.frame().Home, Ty).isEmpty())
      Eval.Unfollowed.summariseCall(Call, nullptr);
    return constructSequence(Call, First);
  }
  // A stream runs the virtual methods of a buffer that the user wrote.
  if (Ty.is(TypeKind::Text) && Count > 0 &&
      Call.type(First).is(TypeKind::Pointer) &&
      Call.type(First).Element->is(TypeKind::Text) &&
      Call.Callee->Name.contains("stream::")) {
    Eval.Mem.escape(Call.Args[First]);
    HasOwnStreamBuffers = true;
    return std::nullopt;
  }
  if (Ty.is(TypeKind::Text)) {
    // Neither a count nor an allocator nor an opening mode is text.
    bool HasText = Count > 0 && !Call.type(First).is(TypeKind::Integer) &&
                   !Call.type(First).is(TypeKind::Record);
    Value Text = HasText ? Strings.of(Call, First) : Strings.literal("");
    if (HasText && Call.Callee->Name.contains("fstream"))
      Text = Strings.file(Text);
    else if (Count > 1 && Call.type(First).is(TypeKind::Text) &&
             Call.type(First + 1).is(TypeKind::Integer) &&
             Call.Callee->Name.contains("string::"))
      Text = Strings.unknown();
    return Strings.storage(Text, At);
  }
  if (Call.Callee->Name == "std::pair::new")
    return constructPair(Call, First);
  if (Call.Callee->Name == "cl::ImageFormat::new" && Count == 2) {
    for (size_t I : {0, 1})
      Eval.Access.store(
          Eval.World.advance(Call.Into,
                             Eval.Math.number(4) * static_cast<int64_t>(I)),
          Call.type(First + I), Call.Args[First + I], At);
    return Call.Into;
  }
  if (!Ty.is(TypeKind::Container) || !Call.Callee->Name.starts_with("cl::"))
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

Library::Result Library::sequence(Invocation &Call, StringRef Name,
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
    if (Name == "dimensions" || (Name == "size" && !Call.Callee->Binding))
      return Value::integer(Count);
    if (Name == "empty")
      return Value::integer(
          Eval.Math.truth(Eval.Math.condition(Count, eval::Condition::Zero)));
    if (isOneOf(Name,
                {"data", "begin", "cbegin", "front", "get", "operator cast"}))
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

Library::Result Library::resizeSequence(Invocation &Call, StringRef Name,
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
                                   !Reserved.contains(Data.Target));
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
        !Eval.Code.teardown(*Eval.Stack.frame().Home, Element).isEmpty()) {
      Eval.Destructors.copiedByLibrary(Added);
      if (Moves)
        Eval.Access.overwrite(Added, Filler::Forgotten);
    }
    Resize(Old + 1);
    return Last;
  }
  if (Name == "resize" && Count > 1) {
    Eval.Mem.escape(Call.Args.back(), eval::Audience::Anyone,
                    /*Writable=*/false);
    Eval.Access.overwrite(Data, Filler::Forgotten);
    return Resize(Eval.Operators.integer(Call.Args[1], Call.Nodes[1]));
  }
  if (isOneOf(Name, {"assign", "operator="}) && Count > 1) {
    Result New = constructSequence(Call, 1);
    if (New)
      Eval.Access.store(Call.Args[0], Call.type(0), *New, At);
    return New ? Result(Call.Args[0]) : std::nullopt;
  }
  if (Name == "swap" && Count == 2)
    return utility(Call, Name);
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

Library::Result Library::mapped(Invocation &Call, const Value &Data) {
  const ir::Type &Element = *Call.type(0).Element;
  std::optional<std::string> Key =
      Call.type(1).is(TypeKind::Integer) || Call.type(1).is(TypeKind::Text)
          ? literalText(Strings.of(Call, 1))
          : std::nullopt;
  Quantity Index = Key ? Eval.Math.number(Strings.numberOf(*Key))
                       : Eval.Math.fresh(symbolic::Symbol::Forgotten, 0);
  // A look-up may add an entry.
  if (Call.Callee->Name.ends_with("]"))
    Eval.Mem.set(*Data.Target, Slot::Length, {});
  Value Entry =
      Eval.World.advance(Data, Index * static_cast<int64_t>(Element.Size));
  Entry.Element = &Element;
  Entry.Indexed = !Key;
  return Entry;
}

Library::Result Library::text(Invocation &Call, StringRef Name) {
  const ir::Node &At = *Call.Call;
  size_t Count = Call.Args.size();
  if (Count == 2 && Name == "operator+")
    return Strings.storage(
        Strings.concat(Strings.of(Call, 0), Strings.of(Call, 1)), At);
  if (Count == 2 && isOneOf(Name, {"operator==", "operator!="})) {
    eval::Condition Same = Strings.equal(Call, 0, 1);
    return Value::integer(Eval.Math.truth(Name == "operator==" ? Same : !Same));
  }
  if (!Call.type(0).is(TypeKind::Text))
    return std::nullopt;
  Value Data = Eval.Access.argument(Call, 0);
  Data.From = nullptr;
  if (HasOwnStreamBuffers && Data.object() &&
      Data.Target->Kind == Object::Foreign)
    Eval.Unfollowed.clobber(eval::Audience::Anyone);
  auto Become = [&](const Value &Text) {
    Strings.put(Data, Text);
    return Call.Args[0];
  };
  if (Count == 1) {
    if (isOneOf(Name, {"c_str", "data", "begin", "cbegin", "front"}))
      return Data;
    if (Name == "rdbuf")
      return Call.Args[0];
    if (isOneOf(Name, {"str", "operator cast"}) && At.Ty->is(TypeKind::Text))
      return Strings.storage(Strings.at(Data), At);
    if (Name == "clear" && Call.Callee->Name.contains("string::"))
      return Become(Strings.literal(""));
    if (std::optional<std::string> Known = literalText(Strings.at(Data));
        Known && isOneOf(Name, {"size", "length"}) && !Known->empty())
      return Eval.World.number(static_cast<int64_t>(Known->size()));
  } else if (isOneOf(Name, {"operator<<", "operator+=", "append", "push_back",
                            "write"})) {
    // What goes to a stream that others own, such as std::cout, is not kept.
    if (Data.object() && Data.Target->Kind == Object::Foreign &&
        Name == "operator<<")
      return Call.Args[0];
    return Become(Strings.concat(
        Strings.at(Data),
        Call.Args[1].is(Value::Function)
            ? Strings.literal(Call.Args[1].Callee->Name.ends_with("endl") ? "\n"
                                                                          : "")
            : Strings.of(Call, 1)));
  } else if (isOneOf(Name, {"operator=", "assign", "str"})) {
    return Become(Strings.of(Call, 1));
  } else if (Name == "open") {
    return Become(Strings.file(Strings.of(Call, 1)));
  } else if (Name == "operator[]") {
    return Eval.World.advance(Data, Eval.Operators.integer(Call.Args[1]));
  } else if (Name == "read" || Name == "getline") {
    Value Into = Eval.Access.argument(Call, 1);
    if (Into.Element && Into.Element->Size > 1)
      Eval.Access.overwrite(Into);
    else
      Strings.put(Into, Strings.at(Data));
    return Call.Args[0];
  }
  bool KeepsText = isOneOf(Name, {"is_open", "seekg", "tellg", "close", "clear",
                                  "exceptions", "peek", "flush", "precision",
                                  "imbue", "resize", "unsetf", "setf"});
  if (!KeepsText)
    return std::nullopt;
  return At.has(ir::LValue) ? Call.Args[0] : input(Call);
}

} // namespace ocltidy::models
