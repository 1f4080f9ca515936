// Reads .clang-tidy. clang-tidy's own reader refuses a whole file for one key
// of another version; here what belongs to other checks is passed over.

#include "driver/project/TidyConfig.h"
#include "checks/report/Analyze.h"
#include "clang-tidy/GlobList.h"
#include "driver/support/Messages.h"
#include "driver/support/Paths.h"
#include "driver/support/TextFile.h"
#include "driver/support/YamlStream.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace ocltidy::driver {
namespace {

/// Those of clang-tidy 3 to 22.
constexpr StringLiteral KnownKeys[] = {"AnalyzeTemporaryDtors",
                                       "CheckOptions",
                                       "Checks",
                                       "CustomChecks",
                                       "ExcludeHeaderFilterRegex",
                                       "ExtraArgs",
                                       "ExtraArgsBefore",
                                       "FormatStyle",
                                       "HeaderFileExtensions",
                                       "HeaderFilterRegex",
                                       "ImplementationFileExtensions",
                                       "InheritParentConfig",
                                       "RemovedArgs",
                                       "SystemHeaders",
                                       "UseColor",
                                       "User",
                                       "WarningsAsErrors"};

/// A "-*" is meant for these checks only when the list turns some back on:
/// "-*,bugprone-*" was written before its project had them.
std::string relevantGlobs(StringRef Checks) {
  std::vector<std::string> Globs = splitGlobs(Checks);
  if (all_of(Globs, [](StringRef Glob) { return selectChecks(Glob).empty(); }))
    erase(Globs, "-*");
  return join(Globs, ",");
}

/// "; did you mean 'x'?", or nothing if none of \p Known is near.
std::string suggest(StringRef Key, auto &&Known) {
  constexpr unsigned MostTypos = 3;
  const StringRef Nearest = *min_element(Known, [&](StringRef A, StringRef B) {
    return A.edit_distance_insensitive(Key) < B.edit_distance_insensitive(Key);
  });
  return Nearest.edit_distance_insensitive(Key) <= MostTypos
             ? ("; did you mean '" + Nearest + "'?").str()
             : "";
}

/// Web pages hand these out with what is copied from them. YAML takes one for a
/// letter, so the setting is lost or the file does not parse.
void reportNoBreakSpaces(StringRef Text, StringRef Name) {
  unsigned Number = 0;
  for (const StringRef Line : split(Text, '\n')) {
    ++Number;
    if (const size_t At = Line.split('#').first.find("\u00a0");
        At != StringRef::npos)
      printWarning(Name + ":" + Twine(Number) + ":" + Twine(At + 1) +
                   ": this is a no-break space (U+00A0), which YAML does not "
                   "take for a space; type a plain one");
  }
}

class ConfigReader {
public:
  ConfigReader(StringRef Text, StringRef Name)
      : Name(Name), Stream(Text, Name) {}

  Expected<TidyConfig> read() {
    forEachKey(Stream->begin()->getRoot(), [&](StringRef Key, yaml::Node *N) {
      if (Key == "Checks")
        Config.Checks = relevantGlobs(join(list(N), ","));
      else if (Key == "CheckOptions")
        readOptions(N);
      else if (Key == "ExtraArgs")
        Config.ExtraArgs = list(N);
      else if (Key == "ExtraArgsBefore")
        Config.ExtraArgsBefore = list(N);
      else if (Key == "InheritParentConfig")
        Config.InheritsParent = boolean(N);
      else if (!is_contained(KnownKeys, Key))
        printWarning(Name + ": there is no key '" + Key + "'" +
                     suggest(Key, KnownKeys));
    });
    if (Error E = Stream.takeError())
      return E;
    return std::move(Config);
  }

private:
  static bool isEmpty(const yaml::Node *N) {
    return !N || isa<yaml::NullNode>(N);
  }

  void forEachKey(yaml::Node *N,
                  function_ref<void(StringRef, yaml::Node *)> Action) {
    if (auto *Map = dyn_cast_if_present<yaml::MappingNode>(N)) {
      for (yaml::KeyValueNode &Pair : *Map) {
        const std::string Key = text(Pair.getKey());
        Action(Key, Pair.getValue());
      }
    } else if (!isEmpty(N)) {
      Stream->printError(N, "expected keys with values");
    }
  }

  std::string text(yaml::Node *N) {
    SmallString<64> Storage;
    if (const auto *Scalar = dyn_cast_if_present<yaml::ScalarNode>(N))
      return Scalar->getValue(Storage).str();
    if (const auto *Block = dyn_cast_if_present<yaml::BlockScalarNode>(N))
      return Block->getValue().str();
    if (!isEmpty(N))
      Stream->printError(N, "expected a single value");
    return "";
  }

  bool boolean(yaml::Node *N) {
    const std::optional<bool> Value = yaml::parseBool(text(N));
    if (!Value && !isEmpty(N))
      Stream->printError(N, "expected true or false");
    return Value.value_or(false);
  }

  std::vector<std::string> list(yaml::Node *N) {
    std::vector<std::string> Items;
    if (auto *Sequence = dyn_cast_if_present<yaml::SequenceNode>(N))
      for (yaml::Node &Item : *Sequence)
        Items.push_back(text(&Item));
    else if (!isEmpty(N))
      Items.push_back(text(N));
    return Items;
  }

  /// Either a map, or a list of {key, value}.
  void readOptions(yaml::Node *N) {
    auto *Sequence = dyn_cast_if_present<yaml::SequenceNode>(N);
    if (!Sequence) {
      forEachKey(N, [&](StringRef Key, auto *V) { setOption(Key, text(V)); });
      return;
    }
    for (yaml::Node &Item : *Sequence) {
      StringMap<std::string> Pair;
      forEachKey(&Item, [&](StringRef Key, auto *V) { Pair[Key] = text(V); });
      if (Pair.contains("key") && Pair.contains("value"))
        setOption(Pair["key"], Pair["value"]);
      else
        Stream->printError(&Item, "expected 'key' and 'value'");
    }
  }

  void setOption(StringRef Key, const std::string &Value) {
    const auto Known = map_to_vector(
        allOptions(), [](auto &Option) { return StringRef(Option.Key); });
    if (is_contained(Known, Key))
      Config.Values[Key.str()] = Value;
    else if (const std::string Hint = suggest(Key, Known);
             !Hint.empty() || Key.starts_with_insensitive("opencl"))
      printWarning(Name + ": there is no option '" + Key + "'" + Hint);
  }

  StringRef Name;
  YamlStream Stream;
  TidyConfig Config;
};

} // namespace

Expected<Options> CheckSettings::options() const {
  return Options::read([&](StringRef Key) -> std::optional<std::string> {
    const auto It = Values.find(Key.str());
    if (It == Values.end())
      return std::nullopt;
    return It->second;
  });
}

Expected<TidyConfig> TidyConfig::parse(StringRef Text, StringRef Name) {
  reportNoBreakSpaces(Text, Name);
  Expected<TidyConfig> Config = ConfigReader(Text, Name).read();
  if (!Config)
    return Config;
  if (Error E = Config->settings({}).options().takeError())
    return createStringError(Name + ": " + toString(std::move(E)));
  return Config;
}

Expected<TidyConfig> TidyConfig::load(StringRef Path) {
  Expected<std::string> Text = readTextFile(Path);
  if (!Text)
    return createStringError("cannot read " + displayPath(Path) + ": " +
                             toString(Text.takeError()));
  return parse(*Text, displayPath(Path));
}

void TidyConfig::overlay(const TidyConfig &Closer) {
  Checks += "," + Closer.Checks;
  append_range(ExtraArgsBefore, Closer.ExtraArgsBefore);
  append_range(ExtraArgs, Closer.ExtraArgs);
  for (const auto &[Key, Value] : Closer.Values)
    Values[Key] = Value;
}

CheckSettings TidyConfig::settings(StringRef LastGlobs) const {
  return {selectChecks("*," + Checks + "," + LastGlobs.str()), Values};
}

std::vector<std::string> selectChecks(StringRef Globs) {
  // Each file of a project asks, and each glob is a regular expression.
  static StringMap<std::vector<std::string>> Known;
  const auto [Names, IsNew] = Known.try_emplace(Globs);
  if (!IsNew)
    return Names->second;
  const clang::tidy::GlobList List(Globs);
  for (const CheckInfo &Check : allChecks())
    if (List.contains(Check.Name))
      Names->second.push_back(Check.Name.str());
  return Names->second;
}

std::vector<std::string> splitGlobs(StringRef Globs) {
  std::vector<std::string> Each;
  for (const clang::tidy::GlobList List(Globs);
       const auto &Glob : List.getItems())
    if (!Glob.Text.empty())
      Each.push_back((Glob.IsPositive ? "" : "-") + Glob.Text.str());
  return Each;
}

const ConfigFinder::Found &ConfigFinder::search(StringRef Directory) {
  const auto [It, IsNew] = ByDirectory.try_emplace(Directory);
  Found &Result = It->second;
  if (!IsNew || Directory.empty())
    return Result;

  const StringRef Parent = sys::path::parent_path(Directory);
  const std::string Path = absolutePath(".clang-tidy", Directory);
  // clang-tidy passes over an empty file too.
  if (sys::fs::file_status Status; sys::fs::status(Path, Status) ||
                                   !sys::fs::is_regular_file(Status) ||
                                   Status.getSize() == 0)
    return Result = search(Parent);

  Expected<TidyConfig> Own = TidyConfig::load(Path);
  if (!Own)
    return Result = {{}, toString(Own.takeError())};
  if (Own->InheritsParent)
    Result = search(Parent);
  Result.Config.overlay(*Own);
  return Result;
}

Expected<TidyConfig> ConfigFinder::configFor(StringRef File) {
  if (Given && !Given->InheritsParent)
    return *Given;
  Found Result = search(sys::path::parent_path(File));
  if (!Result.Problem.empty())
    return createStringError(Result.Problem);
  if (Given)
    Result.Config.overlay(*Given);
  return std::move(Result.Config);
}

} // namespace ocltidy::driver
