// Reads .clang-tidy. Keys and options that belong to other checks, or to other
// versions of clang-tidy, are passed over.

#include "driver/project/TidyConfig.h"
#include "checks/report/Analyze.h"
#include "driver/support/Messages.h"
#include "driver/support/Paths.h"
#include "driver/support/TextFile.h"
#include "driver/support/YamlStream.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace ocltidy::driver {
namespace {

bool isAboutOpenCL(const Glob &G) { return G.Pattern.starts_with("opencl"); }

/// A "-*" is meant for these checks only when the list turns some back on.
std::vector<Glob> relevantGlobs(std::vector<Glob> Globs) {
  if (none_of(Globs, [](auto &G) { return isAboutOpenCL(G) && !G.Negative; }))
    erase_if(Globs, [](const Glob &G) { return !isAboutOpenCL(G); });
  return Globs;
}

class ConfigReader {
public:
  ConfigReader(StringRef Text, StringRef Name)
      : Name(Name), Stream(Text, Name) {}

  Expected<TidyConfig> read() {
    forEachKey(Stream->begin()->getRoot(), [&](StringRef Key, yaml::Node *N) {
      if (Key == "Checks")
        Config.Checks = relevantGlobs(parseGlobs(join(list(N), ",")));
      else if (Key == "CheckOptions")
        readOptions(N);
      else if (Key == "ExtraArgs")
        Config.ExtraArgs = list(N);
      else if (Key == "ExtraArgsBefore")
        Config.ExtraArgsBefore = list(N);
      else if (Key == "InheritParentConfig")
        Config.InheritsParent = boolean(N);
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
    if (any_of(allOptions(), [&](auto &Option) { return Option.Key == Key; }))
      Config.Values[Key.str()] = Value;
    else if (Key.starts_with("opencl.") || Key.starts_with("opencl-"))
      printWarning(Name + ": there is no option '" + Key + "'");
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
  append_range(Checks, Closer.Checks);
  append_range(ExtraArgsBefore, Closer.ExtraArgsBefore);
  append_range(ExtraArgs, Closer.ExtraArgs);
  for (const auto &[Key, Value] : Closer.Values)
    Values[Key] = Value;
}

CheckSettings TidyConfig::settings(ArrayRef<Glob> LastGlobs) const {
  std::vector<Glob> Globs = {{"*"}};
  append_range(Globs, Checks);
  append_range(Globs, LastGlobs);
  CheckSettings Result{{}, Values};
  for (const CheckInfo &Check : allChecks())
    if (selects(Globs, Check.Name))
      Result.Checks.push_back(Check.Name.str());
  return Result;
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
