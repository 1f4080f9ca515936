#include "driver/run/Reparse.h"
#include "driver/parse/Prefix.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace ocltidy::driver {

static std::string prefixKey(const CompileCommand &Command) {
  return "prefix" + Command.identity();
}

bool isWarm(const CompileCommand &Command, Cache &Store) {
  return Store.find(prefixKey(Command)).has_value();
}

/// \p Files learns what it depends on.
static std::string findPrecompiled(const CompileCommand &Command,
                                   const std::string &Prefix, Cache &Store,
                                   RecordingFileSystem &Files) {
  CompileCommand Shared = Command;
  Shared.File = sys::path::extension(Command.File);
  const std::string Key = "precompiled" + Shared.identity() + Prefix;
  std::string Inputs;
  std::optional<std::string> Bytes = Store.find(Key, &Inputs);
  if (!Bytes) {
    const auto Own = makeIntrusiveRefCnt<RecordingFileSystem>();
    if (Own->setCurrentWorkingDirectory(Command.Directory))
      return "";
    Bytes = precompile(Command, Prefix, Own);
    Inputs = Own->inputs();
    Store.store(Key, Inputs, *Bytes);
  }
  Files.include(Inputs);
  return std::move(*Bytes);
}

Expected<std::unique_ptr<ir::Module>> reparse(const CompileCommand &Command,
                                              Cache &Store,
                                              const FileSystemPtr &Files) {
  const auto Try = [&](const std::string &Prefix) {
    const std::string Precompiled =
        Prefix.empty() ? "" : findPrecompiled(Command, Prefix, Store, *Files);
    return Precompiled.empty()
               ? PrefixedParse{.HasOtherPrefix = true}
               : parseWithPrefix(Command, Prefix, Precompiled, Files);
  };
  // The last prefix is only a guess, which the parse checks.
  const std::optional<std::string> Last = Store.find(prefixKey(Command));
  PrefixedParse Done = Try(Last.value_or(""));
  if (Done.HasOtherPrefix)
    if (const std::string Prefix = findPrefix(Command, Files); Prefix != Last) {
      Store.store(prefixKey(Command), "", Prefix);
      Done = Try(Prefix);
    }
  if (Done.Code)
    return std::move(Done.Code);
  return parseFile(Command.arguments(), Files);
}

} // namespace ocltidy::driver
