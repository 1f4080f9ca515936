// Finds with the YAML parser where an addition belongs, and inserts it there.

#include "driver/setup/YamlEdits.h"
#include "driver/support/TextFile.h"
#include "driver/support/YamlStream.h"

using namespace llvm;

namespace ocltidy::driver {
namespace {

/// The text of a plain or quoted scalar; empty for any other node.
std::string scalarText(yaml::Node *N) {
  SmallString<64> Storage;
  const auto *Scalar = dyn_cast_if_present<yaml::ScalarNode>(N);
  return Scalar ? Scalar->getValue(Storage).str() : "";
}

/// Calls \p Action on the value of \p Key, if \p N is a map that has it.
void withKey(yaml::Node *N, StringRef Key,
             function_ref<void(yaml::Node *)> Action) {
  if (auto *Map = dyn_cast_if_present<yaml::MappingNode>(N))
    for (yaml::KeyValueNode &Pair : *Map)
      if (scalarText(Pair.getKey()) == Key)
        Action(Pair.getValue());
}

/// \p Lines with the line ends that \p Model has.
std::string withLineEndsOf(StringRef Model, StringRef Lines) {
  return withLineEnds(Lines, Model.detectEOL());
}

bool lacksLineEnd(StringRef Text) {
  Text = withoutByteOrderMark(Text);
  return !Text.empty() && !Text.ends_with("\n");
}

class ChecksEditor {
public:
  ChecksEditor(StringRef Text, StringRef Globs)
      : Text(Text), Globs(Globs.str()), Quoted("'" + this->Globs + "'") {}

  std::string edit() {
    YamlStream Yaml(Text, "");
    auto *Map =
        dyn_cast_if_present<yaml::MappingNode>(Yaml->begin()->getRoot());
    if (!Map)
      return addKey(Text.size(), "");
    InBraces = Text.take_front(beginOf(*Map)).rtrim().ends_with("{");
    size_t LastKey = beginOf(*Map);
    for (yaml::KeyValueNode &Pair : *Map) {
      LastKey = beginOf(*Pair.getKey());
      if (scalarText(Pair.getKey()) == "Checks")
        return extend(*Pair.getValue(), LastKey);
    }
    if (InBraces)
      return insert(beginOf(*Map), "Checks: " + Quoted + ", ");
    return addKey(LastKey, indentAt(LastKey));
  }

private:
  /// A map or list in brackets begins after the opening one.
  size_t beginOf(const yaml::Node &N) const {
    return N.getSourceRange().Start.getPointer() - Text.data();
  }
  size_t endOf(const yaml::Node &N) const {
    const size_t End = N.getSourceRange().End.getPointer() - Text.data();
    return Text.take_front(End).rtrim().size();
  }
  std::string indentAt(size_t Offset) const {
    const StringRef Line = Text.substr(Text.rfind('\n', Offset) + 1);
    return Line.take_while([](char C) { return C == ' '; }).str();
  }
  std::string insert(size_t Offset, const std::string &More) const {
    return Text.take_front(Offset).str() + withLineEndsOf(Text, More) +
           Text.substr(Offset).str();
  }

  /// Adds a line at the end of the document that holds \p Inside.
  std::string addKey(size_t Inside, const std::string &Indent) const {
    const size_t Marker =
        std::min(Text.find("\n...", Inside), Text.find("\n---", Inside));
    const size_t End = Marker == StringRef::npos ? Text.size() : Marker + 1;
    return insert(End, (lacksLineEnd(Text.take_front(End)) ? "\n" : "") +
                           Indent + "Checks: " + Quoted + "\n");
  }

  static std::string commaAfter(StringRef List) {
    return List.trim().empty() || List.rtrim().ends_with(",") ? "" : ",";
  }

  std::string extend(yaml::Node &Value, size_t Key) const {
    if (auto *List = dyn_cast<yaml::SequenceNode>(&Value))
      return extendList(*List);
    if (auto *Scalar = dyn_cast<yaml::ScalarNode>(&Value))
      return extendScalar(*Scalar);
    if (const auto *Block = dyn_cast<yaml::BlockScalarNode>(&Value)) {
      const size_t End = endOf(Value);
      const StringRef List = Block->getValue();
      return insert(End, commaAfter(List) + "\n" + indentAt(End) +
                             (List.trim().empty() ? "  " : "") + Globs);
    }
    return insert(Text.find(':', Key) + 1, " " + Quoted);
  }

  std::string extendScalar(yaml::ScalarNode &Value) const {
    const std::string More = commaAfter(scalarText(&Value)) + Globs;
    if (StringRef("'\"").contains(Text[beginOf(Value)]))
      return insert(endOf(Value) - 1, More);
    if (!InBraces)
      return insert(endOf(Value), More);
    // Between braces, a bare comma would end the value.
    return insert(endOf(Value), More + "'").insert(beginOf(Value), "'");
  }

  std::string extendList(yaml::SequenceNode &List) const {
    const size_t Begin = beginOf(List);
    const yaml::Node *Last = nullptr;
    for (const yaml::Node &Item : List)
      if (!isa<yaml::NullNode>(Item))
        Last = &Item;
    if (!Last)
      return insert(Begin, Quoted);
    if (!Text.substr(Begin).starts_with("- "))
      return insert(endOf(*Last), ", " + Quoted);
    const size_t LineEnd =
        std::min(Text.find_first_of("\r\n", endOf(*Last)), Text.size());
    return insert(LineEnd, "\n" + indentAt(beginOf(*Last)) + "- " + Quoted);
  }

  StringRef Text;
  std::string Globs;
  std::string Quoted;
  bool InBraces = false;
};

} // namespace

/// The text that the keys of \p Path lead to from \p N; empty if there is none.
static std::string textAt(yaml::Node *N, ArrayRef<StringRef> Path) {
  std::string Text = Path.empty() ? scalarText(N) : "";
  if (!Path.empty())
    withKey(N, Path.front(), [&](yaml::Node *Inner) {
      Text = textAt(Inner, Path.drop_front());
    });
  return Text;
}

Expected<std::string> findClangdSetting(StringRef Text, StringRef Name,
                                        ArrayRef<StringRef> Path) {
  YamlStream Yaml(Text, Name);
  std::string ForAllFiles;
  for (yaml::Document &Fragment : *Yaml) {
    auto *Map = dyn_cast_if_present<yaml::MappingNode>(Fragment.getRoot());
    if (!Map)
      continue;
    std::string Value;
    bool IsConditional = false;
    for (yaml::KeyValueNode &Pair : *Map) {
      const std::string Key = scalarText(Pair.getKey());
      IsConditional |= Key == "If";
      if (Key == Path.front())
        Value = textAt(Pair.getValue(), Path.drop_front());
    }
    // Of several fragments, the last wins.
    if (!IsConditional && !Value.empty())
      ForAllFiles = Value;
  }
  if (Error E = Yaml.takeError())
    return E;
  return ForAllFiles;
}

std::string appendDocument(StringRef Text, StringRef Document) {
  std::string More = lacksLineEnd(Text) ? "\n" : "";
  // clangd rejects an empty document, so one that is already open is used.
  if (!Text.trim().empty() && Text.rtrim().rsplit('\n').second != "---" &&
      Text.trim() != "---")
    More += "---\n";
  return Text.str() + withLineEndsOf(Text, More + Document.str());
}

std::string appendChecks(StringRef Text, StringRef Globs) {
  return ChecksEditor(Text, Globs).edit();
}

} // namespace ocltidy::driver
