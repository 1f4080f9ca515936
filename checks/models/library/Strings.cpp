// Models strings, their views, paths and streams.

#include "checks/models/library/Model.h"

using namespace ocltidy::eval;
using llvm::StringRef;
using ocltidy::ir::TypeKind;

namespace ocltidy::models {

/// A helper that fills in a template may take this many steps more for each
/// place that it fills.
static constexpr unsigned StepsPerReplacement = 100;

namespace {

class StringModel : public Model {
public:
  using Model::Model;

  Result call(Invocation &Call, StringRef Name) override;

private:
  Result construct(Invocation &Call);
  Result text(Invocation &Call, StringRef Name);
  Result edit(Invocation &Call, StringRef Name, const Value &Data);
  Result replaceAll(Invocation &Call);
  Value joinPaths(const Value &Folder, const Value &Name);

  bool HasOwnStreamBuffers = false;
};

} // namespace

Model::Result StringModel::call(Invocation &Call, StringRef Name) {
  if (Name == "new")
    return construct(Call);
  if (Name == "to_string")
    return Strings.storage(Strings.digits(Call.type(0).is(TypeKind::Integer)
                                              ? Call.Args[0]
                                              : Value()),
                           *Call.Call);
  if (Name == "regex_replace")
    return replaceAll(Call);
  bool HasText =
      Call.type(0).is(TypeKind::Text) ||
      (Call.Args.size() == 2 && Call.type(1).is(TypeKind::Text) &&
       !Call.type(0).ownsStorage() && !Call.type(0).is(TypeKind::Record));
  return HasText ? text(Call, Name) : std::nullopt;
}

Model::Result StringModel::construct(Invocation &Call) {
  size_t First = firstArgument(Call), Count = Call.Args.size() - First;
  // A stream runs the virtual methods of a buffer that the user wrote.
  if (Count > 0 && Call.type(First).is(TypeKind::Pointer) &&
      Call.type(First).Element->is(TypeKind::Text) &&
      Call.Callee->Name.contains("stream::")) {
    Mem.escape(Call.Args[First]);
    HasOwnStreamBuffers = true;
    return std::nullopt;
  }
  // Neither a count nor an allocator nor an opening mode is text.
  bool HasText = Count > 0 && !Call.type(First).is(TypeKind::Integer) &&
                 !Call.type(First).is(TypeKind::Record);
  Value Text = HasText ? Strings.of(Call, First) : Strings.literal("");
  if (HasText && Call.Callee->Name.contains("fstream"))
    Text = Strings.file(Text);
  else if (Count > 1 && Call.Callee->Name.contains("string::") &&
           Call.type(First + 1).is(TypeKind::Integer) &&
           (Call.type(First).is(TypeKind::Text) ||
            Call.type(First).is(TypeKind::Integer)))
    Text = Strings.unknown();
  else if (Count > 1 && !Call.type(First + 1).is(TypeKind::Record) &&
           Call.Callee->Name.contains("string::"))
    Strings.counted(Text, Call.Args[First + 1]);
  return Strings.storage(Text, *Call.Call);
}

Value StringModel::joinPaths(const Value &Folder, const Value &Name) {
  if (literalText(Folder) == "" ||
      StringRef(literalText(Name).value_or("")).starts_with("/"))
    return Name;
  return Strings.concat(Strings.concat(Folder, Strings.literal("/")), Name);
}

/// Follows a pattern that matches only itself, and a replacement that does not
/// refer to the match.
Model::Result StringModel::replaceAll(Invocation &Call) {
  if (Call.Args.size() < 3 || !Call.Call->Ty->is(TypeKind::Text))
    return std::nullopt;
  Value Text = Strings.of(Call, 0), Filling = Strings.of(Call, 2);
  Strings.edits(Text);
  std::string Pattern = literalText(Strings.of(Call, 1)).value_or("");
  std::optional<std::string> Whole = literalText(Text);
  if (!Whole || Pattern.empty() ||
      Pattern.find_first_of("\\^$.|?*+()[]{}") != std::string::npos ||
      StringRef(literalText(Filling).value_or("")).contains('$') ||
      !Call.Nodes.back()->has(ir::Implicit))
    return std::nullopt;
  Value Filled = Strings.literal("");
  size_t Done = 0;
  for (size_t Found; (Found = Whole->find(Pattern, Done)) != std::string::npos;
       Done = Found + Pattern.size())
    Filled = Strings.concat(
        Strings.concat(Filled, Strings.slice(Text, Done, Found)), Filling);
  return Strings.storage(
      Strings.concat(Filled, Strings.slice(Text, Done, Whole->size())),
      *Call.Call);
}

/// The methods that go by positions in a text that is all known.
Model::Result StringModel::edit(Invocation &Call, StringRef Name,
                                const Value &Data) {
  Value Text = Strings.at(Data);
  if (Name == "replace")
    Strings.edits(Text);
  std::optional<std::string> Whole = literalText(Text);
  auto Position = [&](size_t I) -> std::optional<size_t> {
    return Call.type(I).is(TypeKind::Integer)
               ? Call.Args[I].quantity().constant()
               : std::nullopt;
  };
  size_t Count = Call.Args.size();
  if (!Whole || Count < 3)
    return std::nullopt;
  if (Name == "find") {
    std::optional<std::string> Wanted = literalText(Strings.of(Call, 1));
    if (Count != 3 || !Wanted || !Position(2))
      return std::nullopt;
    return World.number(
        static_cast<int64_t>(Whole->find(*Wanted, *Position(2))));
  }
  std::optional<size_t> Begin = Position(1),
                        Length = Name == "insert" ? 0 : Position(2);
  if (!Begin || !Length || *Begin > Whole->size() ||
      Count != (Name == "replace" ? 4 : 3))
    return std::nullopt;
  size_t End = *Begin + std::min(*Length, Whole->size() - *Begin);
  if (Name == "substr")
    return Strings.storage(Strings.slice(Text, *Begin, End), *Call.Call);
  Value Filling =
      Name == "erase" ? Strings.literal("") : Strings.of(Call, Count - 1);
  Strings.put(Data, Strings.concat(
                        Strings.concat(Strings.slice(Text, 0, *Begin), Filling),
                        Strings.slice(Text, End, Whole->size())));
  if (Eval.Steps.HelperEnd)
    Eval.Steps.HelperEnd = Eval.Steps.endAfter(
        *Eval.Steps.HelperEnd -
        std::min(*Eval.Steps.HelperEnd, Eval.Steps.spent()) +
        StepsPerReplacement);
  return Call.Args[0];
}

Model::Result StringModel::text(Invocation &Call, StringRef Name) {
  const ir::Node &At = *Call.Call;
  size_t Count = Call.Args.size();
  if (Count == 2 && Name == "operator+")
    return Strings.storage(
        Strings.concat(Strings.of(Call, 0), Strings.of(Call, 1)), At);
  if (Count == 2 && Name == "operator/")
    return Strings.storage(joinPaths(Strings.of(Call, 0), Strings.of(Call, 1)),
                           At);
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
  if (isOneOf(Name, {"at", "back", "end", "rbegin", "resize"}))
    Strings.doubt(Strings.at(Data));
  if (Count > 2 && isOneOf(Name, {"append", "assign", "write"}))
    Strings.counted(Strings.of(Call, 1), Count == 3 ? Call.Args[2] : Value());
  bool IsPath = Call.type(0).Class == "path";
  if (isOneOf(Name, {"find", "replace", "insert", "erase", "substr"}) &&
      !IsPath)
    return edit(Call, Name, Data);
  if (IsPath && Count == 2 && isOneOf(Name, {"operator/=", "append"}))
    return Become(joinPaths(Strings.at(Data), Strings.of(Call, 1)));
  if (IsPath && isOneOf(Name, {"string", "generic_string", "u8string"}))
    return Strings.storage(Strings.at(Data), At);
  if (IsPath && isOneOf(Name, {"begin", "cbegin"}))
    return std::nullopt;
  if (Count == 1) {
    if (isOneOf(Name, {"c_str", "data", "begin", "cbegin", "front"}))
      return Data;
    if (Name == "rdbuf" || Name == "native")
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
    else if (Name == "read" && Count == 3)
      Strings.putRaw(Into, Strings.at(Data),
                     Eval.Operators.integer(Call.Args[2]), At);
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

std::unique_ptr<Model> makeStringModel(eval::Evaluator &Eval, Texts &Strings) {
  return std::make_unique<StringModel>(Eval, Strings);
}

} // namespace ocltidy::models
