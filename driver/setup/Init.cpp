// --init: decides what .clangd and .clang-tidy lack, and saves them.

#include "driver/setup/Init.h"
#include "checks/report/Analyze.h"
#include "driver/project/TidyConfig.h"
#include "driver/setup/YamlEdits.h"
#include "driver/support/AtomicFile.h"
#include "driver/support/Messages.h"
#include "driver/support/Paths.h"
#include "driver/support/TextFile.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace ocltidy::driver {
namespace {

struct ConfigFile {
  std::string Path;
  bool Exists = false;
  std::string Old;
  std::string New;

  std::string name() const { return displayPath(Path); }
};

Expected<ConfigFile> open(StringRef Name, StringRef Directory) {
  ConfigFile File{absolutePath(Name, Directory)};
  File.Exists =
      sys::fs::exists(File.Path) || sys::fs::is_symlink_file(File.Path);
  if (File.Exists)
    if (Error E = readTextFile(File.Path).moveInto(File.Old))
      return createStringError("cannot read " + File.name() + ": " +
                               toString(std::move(E)));
  File.New = File.Old;
  return File;
}

/// clangd runs only the checks that it knows to be fast, unless told otherwise.
Error allowUnknownChecks(ConfigFile &File) {
  Expected<std::string> Filter = findClangdSetting(
      File.Old, File.name(), {"Diagnostics", "ClangTidy", "FastCheckFilter"});
  if (!Filter)
    return Filter.takeError();
  if (*Filter != "Loose" && *Filter != "None")
    File.New = appendDocument(File.Old,
                              "# Lets opencl-clangd run the opencl-* checks.\n"
                              "Diagnostics:\n"
                              "  ClangTidy:\n"
                              "    FastCheckFilter: Loose\n");
  return Error::success();
}

/// Has clang-tidy run the checks that the driver runs here, so one that the
/// user has turned off stays off.
Error enableChecks(ConfigFile &File) {
  Expected<TidyConfig> Effective = ConfigFinder({}).configFor(File.Path);
  if (!Effective)
    return Effective.takeError();
  const std::vector<std::string> Wanted = Effective->settings({}).Checks;
  if (Wanted.empty())
    printWarning("the configuration turns every opencl- check off");
  const auto IsReady = [&](StringRef Text) {
    const Silence AlreadySaid;
    const auto Own = expectedToOptional(TidyConfig::parse(Text, File.name()));
    // clang-tidy starts with these checks off.
    return Own && selectChecks(Own->Checks) == Wanted;
  };
  if (IsReady(File.Old))
    return Error::success();

  std::string Globs = "opencl-*";
  for (const CheckInfo &Check : allChecks())
    if (!is_contained(Wanted, Check.Name))
      Globs += (",-" + Check.Name).str();
  // An absent or empty file lets a parent folder's settings through.
  File.New = appendChecks(
      File.Old.empty() ? "InheritParentConfig: true\n" : File.Old, Globs);
  if (!IsReady(File.New))
    return createStringError("cannot edit " + File.name() + "; add '" + Globs +
                             "' to the end of its Checks");
  return Error::success();
}

Error save(const ConfigFile &File) {
  if (File.New == File.Old) {
    printNote(File.name() + " needs no change");
    return Error::success();
  }
  if (File.Exists && isReadOnly(File.Path))
    return createStringError("cannot write " + File.name() +
                             ": it is read-only");
  if (const auto Code = writeAtomically(realPath(File.Path), File.New))
    return createStringError("cannot write " + File.name() + ": " +
                             Code.message());
  printNote((File.Exists ? "added to " : "created ") + File.name());
  return Error::success();
}

} // namespace

Error initProject(StringRef Directory) {
  ConfigFile Clangd;
  ConfigFile Tidy;
  if (Error E = open(".clangd", Directory).moveInto(Clangd))
    return E;
  if (Error E = open(".clang-tidy", Directory).moveInto(Tidy))
    return E;
  if (Error E = joinErrors(allowUnknownChecks(Clangd), enableChecks(Tidy)))
    return E;
  if (Error E = save(Clangd))
    return E;
  return save(Tidy);
}

} // namespace ocltidy::driver
