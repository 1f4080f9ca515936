#include "driver/project/Revision.h"
#include "driver/support/Paths.h"
#include "driver/support/ScratchFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace ocltidy::driver {

/// Returns its output; the error is what it said.
static Expected<std::string> git(std::vector<StringRef> Words) {
  static const ErrorOr<std::string> Program = sys::findProgramByName("git");
  if (!Program)
    return createStringError("git is not on PATH");
  Expected<ScratchFile> Output = ScratchFile::create();
  if (!Output)
    return Output.takeError();
  Expected<ScratchFile> Errors = ScratchFile::create();
  if (!Errors)
    return Errors.takeError();
  Words.insert(Words.begin(), {"git", "-C", repositoryRoot()});
  const bool Failed =
      sys::ExecuteAndWait(*Program, Words, std::nullopt,
                          {StringRef(), StringRef(Output->path()),
                           StringRef(Errors->path())}) != 0;
  const ScratchFile &Said = Failed ? *Errors : *Output;
  auto Text = Said.read({0, Said.size()});
  if (!Text)
    return Text.takeError();
  if (Failed)
    return createStringError("git says: " +
                             (*Text)->getBuffer().split('\n').first);
  return (*Text)->getBuffer().str();
}

static Expected<std::string> findBase(StringRef Name) {
  if (Error E = git({"rev-parse", "--git-dir"}).takeError())
    return E;
  const std::string Peeled = Name.str() + "^{commit}";
  const std::optional<std::string> Commit = expectedToOptional(
      git({"rev-parse", "--verify", "--end-of-options", Peeled}));
  if (!Commit)
    return createStringError(
        "the checkout has no such commit; a shallow clone must fetch it first");
  // A shallow clone may lack the history between the two.
  return StringRef(expectedToOptional(
                       git({"merge-base", StringRef(*Commit).trim(), "HEAD"}))
                       .value_or(*Commit))
      .trim()
      .str();
}

Expected<Revision> Revision::read(StringRef Name) {
  std::string Base, Changes, Untracked;
  if (Error E = findBase(Name).moveInto(Base))
    return E;
  if (Error E = git({"diff", "--name-status", "-z", "--find-renames",
                     "--ignore-submodules", Base, "--"})
                    .moveInto(Changes))
    return E;
  if (Error E = git({"ls-files", "-z", "--others", "--exclude-standard"})
                    .moveInto(Untracked))
    return E;

  Revision Old;
  const auto Full = [](StringRef Path) {
    return absolutePath(Path, repositoryRoot());
  };
  for (StringRef Rest = Changes; !Rest.empty();) {
    const auto Next = [&] {
      return std::exchange(Rest, Rest.split('\0').second).split('\0').first;
    };
    const StringRef Status = Next(), Before = Next(),
                    After = Status.starts_with("R") ? Next() : Before;
    // A link has no text of its own.
    if (Status == "A" || Status == "T" ||
        sys::fs::is_symlink_file(Full(After))) {
      Old.Added.insert(Full(After));
      continue;
    }
    const std::string Blob = Base + ":" + Before.str();
    if (Error E =
            git({"cat-file", "blob", Blob}).moveInto(Old.Texts[Full(Before)]))
      return E;
    if (After != Before) {
      Old.Texts.try_emplace(Full(After), Old.Texts.lookup(Full(Before)));
      Old.NewNames[Full(Before)] = Full(After);
    }
  }
  for (const StringRef File : split(Untracked, '\0'))
    if (!File.empty() && !Old.Texts.contains(Full(File)))
      Old.Added.insert(Full(File));
  return Old;
}

} // namespace ocltidy::driver
