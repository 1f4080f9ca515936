// Reads, writes and applies baselines. docs/ci.md describes the format.

#include "driver/run/Baseline.h"
#include "driver/support/AtomicFile.h"
#include "driver/support/Json.h"
#include "driver/support/Paths.h"
#include "driver/support/TextFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace ocltidy::driver {
namespace {

using suppress::BaselineEntry;
constexpr int FormatVersion = suppress::BaselineVersion;

std::optional<BaselineEntry> parseEntry(const json::Value &Value) {
  BaselineEntry Entry;
  json::Path::Root Root;
  json::ObjectMapper Keys(Value, Root);
  if (Keys && Keys.map("file", Entry.File) && Keys.map("check", Entry.Check) &&
      Keys.map("code", Entry.Place.Code) &&
      Keys.mapOptional("context", Entry.Place.Context))
    return Entry;
  return std::nullopt;
}

Baseline describeFindings(const Results &Run, Sources &Files, StringRef Base) {
  Baseline Entries;
  for (const Finding &F : Run.Findings)
    Entries.push_back(
        {unicode(relativePath(F.At.File, Base)), F.Check, anchorOf(F, Files)});
  return Entries;
}

std::string folderOf(StringRef Path) {
  return realPath(sys::path::parent_path(absolutePath(Path)));
}

Error checkReplaceable(StringRef Path, const Results &Run) {
  sys::fs::file_status Status;
  if (sys::fs::status(Path, Status))
    return Error::success();
  if (!sys::fs::is_regular_file(Status))
    return createStringError("it is not a regular file");
  if (isReadOnly(Path))
    return createStringError("it is read-only");
  if (Status.getSize() == 0)
    return Error::success();
  // In "--write-baseline a.c b.c", a source file is the option's value.
  if (!expectedToOptional(loadBaseline(Path)))
    return createStringError("it holds something else; delete it first");
  if (!Run.Failures.empty())
    return createStringError(
        "this run is incomplete, so entries could be lost");
  return Error::success();
}

std::string serialize(const Baseline &Entries) {
  std::string Text;
  raw_string_ostream OS(Text);
  json::OStream J(OS, /*IndentSize=*/2);
  J.object([&] {
    J.attribute("version", FormatVersion);
    J.attributeArray("baseline", [&] {
      for (const BaselineEntry &Entry : Entries)
        J.object([&] {
          J.attribute("file", Entry.File);
          J.attribute("check", Entry.Check);
          J.attribute("code", Entry.Place.Code);
          J.attribute("context", Entry.Place.Context);
        });
    });
  });
  return Text + "\n";
}

} // namespace

Expected<Baseline> parseBaseline(StringRef Bytes) {
  Expected<json::Value> Root = parseJson(Bytes);
  if (!Root)
    return Root.takeError();
  const json::Object *Keys = Root->getAsObject();
  const auto Version = Keys ? Keys->getInteger("version") : std::nullopt;
  if (Version && *Version != FormatVersion)
    return createStringError("it has version " + Twine(*Version) +
                             ", and this release reads version " +
                             Twine(FormatVersion));
  const json::Array *Items = Version ? Keys->getArray("baseline") : nullptr;
  if (!Items)
    return createStringError(
        R"(it lacks the "version" number or the "baseline" list that --write-baseline writes)");

  Baseline Entries;
  for (const json::Value &Item : *Items) {
    std::optional<BaselineEntry> Entry = parseEntry(Item);
    if (!Entry)
      return createStringError(
          "entry " + Twine(Entries.size() + 1) +
          R"( needs the strings "file", "check" and "code")");
    Entries.push_back(std::move(*Entry));
  }
  return Entries;
}

Expected<Baseline> loadBaseline(StringRef Path) {
  Expected<std::string> Text = readTextFile(Path);
  Expected<Baseline> Entries = Text ? parseBaseline(*Text) : Text.takeError();
  if (!Entries)
    return createStringError("cannot read the baseline " + Path + ": " +
                             toString(Entries.takeError()));
  return Entries;
}

void applyBaseline(const Baseline &Known, StringRef Path, Results &Run,
                   Sources &Files) {
  // The file may have entered or left the checkout since it was written.
  std::vector<bool> Matched;
  for (const std::string &Base : {folderOf(Path), repositoryRoot()})
    if (std::vector<bool> Trial =
            suppress::match(Known, describeFindings(Run, Files, Base));
        count(Trial, true) >= count(Matched, true))
      Matched = std::move(Trial);

  std::vector<ReportedFinding> New;
  for (auto [Index, F] : enumerate(Run.Findings))
    if (!Matched[Index])
      New.push_back(std::move(F));
  Run.Findings = std::move(New);
  Run.Baselined = count(Matched, true);
}

Error writeBaseline(StringRef Path, const Results &Run, Sources &Files) {
  const std::string Folder = folderOf(Path);
  const StringRef Base =
      isUnder(Folder, repositoryRoot()) ? Folder : repositoryRoot();
  Error E = checkReplaceable(Path, Run);
  if (!E)
    E = errorCodeToError(writeAtomically(
        realPath(Path), serialize(describeFindings(Run, Files, Base))));
  if (E)
    return createStringError("cannot write the baseline " + Path + ": " +
                             toString(std::move(E)));
  printNote("wrote " + counted(Run.Findings.size(), "finding") + " to " + Path);
  return Error::success();
}

} // namespace ocltidy::driver
