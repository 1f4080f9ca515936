// Turns each file into IR and an outline.

#include "driver/run/Parsing.h"
#include "checks/ir/Records.h"
#include "checks/ir/Serialize.h"
#include "driver/parse/Parser.h"
#include "driver/parse/SharedParse.h"
#include "driver/project/FileKinds.h"
#include "driver/run/Reparse.h"
#include "driver/support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace ocltidy::driver {
namespace {

std::string encode(const ir::Module &Code) {
  ir::ByteWriter Out;
  Out.text(program::serialize(program::outline(Code)));
  Out.raw(ir::serialize(Code));
  return Out.take();
}

Error decode(StringRef Bytes, ParsedProject &Project, ParsedUnit &Into) {
  ir::ByteReader In(Bytes);
  if (Error E = program::deserializeOutline(In.text(), Project.Strings)
                    .moveInto(Into.Outline))
    return E;
  Into.Hash = Digest(In.rest());
  return Project.Modules.append(In.rest()).moveInto(Into.IR);
}

/// A macro that only one file is given, such as the name of its plug-in, seldom
/// matters to the headers.
std::vector<SharingFile> setOwnMacrosAside(ArrayRef<Unit> Units) {
  StringMap<unsigned> Uses;
  for (const Unit &U : Units)
    for (const std::string &Flag : U.Command.Flags)
      ++Uses[Flag];
  std::vector<SharingFile> Files;
  for (const Unit &U : Units) {
    SharingFile &File = Files.emplace_back(SharingFile{U.Command});
    erase_if(File.Command.Flags, [&](StringRef Flag) {
      const StringRef Name = Flag.substr(2).split('=').first;
      // Clang itself, or another flag, may give the name a meaning.
      const auto Names = [&](StringRef Other) { return Other.contains(Name); };
      if (!Flag.starts_with("-D") || Uses[Flag] != 1 ||
          count_if(U.Command.Flags, Names) != 1)
        return false;
      File.OwnMacros.push_back(Flag.substr(2).str());
      return true;
    });
  }
  return Files;
}

Job parseJob(const CompileCommand &Command, CompileCommand Shared) {
  Shared.File = sys::path::extension(Shared.File);
  sys::fs::file_status Status;
  const uint64_t Size =
      sys::fs::status(Command.File, Status) ? 0 : Status.getSize();
  return {"parse" + Command.identity(), Command.Directory, Size,
          Digest(Shared.identity()).bytes().str(),
          [&Command](FileSystemPtr Files) -> Expected<std::string> {
            auto Module = parseFile(Command.arguments(), std::move(Files));
            if (!Module)
              return Module.takeError();
            return encode(**Module);
          }};
}

/// Its result is kept apart from a plain parse's, which no other run may come
/// to depend on.
Job reparseJob(const CompileCommand &Command, Cache &Store) {
  return {.Key = "reparse" + Command.identity(),
          .Directory = Command.Directory,
          .Compute = [&](const FileSystemPtr &Files) -> Expected<std::string> {
            auto Module = reparse(Command, Store, Files);
            if (!Module)
              return Module.takeError();
            return encode(**Module);
          }};
}

/// Prepares for the first edit of a header that is open, which has its users
/// parsed again.
void warmUsersOfHeaders(ArrayRef<ParsedUnit> Units, const Project &Input,
                        JobRunner &Runner) {
  constexpr size_t MostUsers = 8;
  StringSet<> Headers;
  for (const Unit &U : Input.Units)
    if (U.Judged && isHeader(U.Command.File))
      Headers.insert(U.Command.File);
  std::vector<Job> Jobs;
  size_t Users = 0;
  for (const ParsedUnit &Parsed : Units)
    if (const CompileCommand &Command = Parsed.Source->Command;
        !Command.isC() &&
        any_of(Parsed.Outline.Files,
               [&](StringRef File) { return Headers.contains(File); }) &&
        ++Users <= MostUsers && !isWarm(Command, *Runner.cache()))
      Jobs.push_back(reparseJob(Command, *Runner.cache()));
  Runner.run(Jobs, "parsing", [](size_t, const JobResult &) {});
}

/// Shortens the paths that lead the lines of Clang's diagnostics about \p File.
std::string withDisplayPaths(StringRef Diagnostics, StringRef File) {
  // A line break in the name must not pass for one of Clang's.
  const std::string Whole = join(split(Diagnostics, File), printable(File));
  std::vector<std::string> Lines;
  for (const StringRef Line : split(Whole, '\n'))
    Lines.push_back(displayPath(Line));
  return join(Lines, "\n");
}

/// What to do about the header that \p Diagnostics miss; empty if they miss
/// none.
std::string remedyFor(StringRef Diagnostics) {
  SmallVector<StringRef> Match;
  if (!Regex("error: '([^']+)' file not found").match(Diagnostics, &Match))
    return "";
  const StringRef Header = Match[1];
  const std::string Missing = ", as '" + Header.str() + "' is missing; ";
  if (Header.starts_with("CL/"))
    return Missing +
           "install the OpenCL headers (opencl-headers and "
           "opencl-clhpp-headers), or name their folder with '-- -I FOLDER'";
  return Missing + "give the build folder with -p or the header's folder with "
                   "'-- -I FOLDER', install or generate the header, or leave "
                   "the file out with --exclude";
}

void reportUnparsed(const Unit &U, const JobResult &Result,
                    const Scope &Reported, std::vector<Failure> &Failures) {
  const std::string &File = U.Command.File;
  if (Result.Status != JobResult::Failed && !Reported.isExcluded(File)) {
    const std::string Message =
        Result.Status == JobResult::Done
            ? Result.Text
            : "the parser crashed (" + Result.Text + ")";
    // Only a judged file counts as failed.
    Failures.push_back(U.Judged
                           ? Failure{File, Message}
                           : Failure{"", displayPath(File) + ": " + Message});
  } else if (U.Judged) {
    Failures.push_back({File, "it does not parse" + remedyFor(Result.Text),
                        withDisplayPaths(Result.Text, File)});
  } else if (!Reported.isExcluded(File)) {
    printNote(displayPath(File) +
              " does not parse, so what it defines is unknown");
  }
}

} // namespace

void parse(const Project &Input, JobRunner &Runner, ParsedProject &Into,
           std::vector<Failure> &Failures) {
  const ArrayRef<Unit> Units = Input.Units;
  // A prefix would gain nothing in C, whose headers take no time.
  const bool IsEditing = Input.IsBeingEdited && Runner.cache();
  const std::vector<SharingFile> Sharing = setOwnMacrosAside(Units);
  std::vector<Job> Jobs;
  for (const auto &[U, File] : zip_equal(Units, Sharing))
    Jobs.push_back(IsEditing && !U.Command.isC() &&
                           (U.Judged || isWarm(U.Command, *Runner.cache()))
                       ? reparseJob(U.Command, *Runner.cache())
                       : parseJob(U.Command, File.Command));

  Into.Units.resize(Units.size());
  std::map<size_t, JobResult> Unparsed;
  const auto Finished = [&](size_t Index, JobResult Result) {
    if (Result.Status != JobResult::Done)
      Unparsed[Index] = std::move(Result);
    else if (Error E = decode(Result.Text, Into, Into.Units[Index]))
      Unparsed[Index].Text = toString(std::move(E));
    else
      Into.Units[Index].Source = &Units[Index];
  };
  const auto Together = [&](ArrayRef<size_t> Batch, FileSystemPtr Files)
      -> std::optional<std::pair<size_t, std::string>> {
    std::vector<const SharingFile *> Members;
    for (const size_t Index : Batch)
      Members.push_back(&Sharing[Index]);
    const SharedResult Done = parseTogether(Members, std::move(Files));
    if (!Done.Code)
      return std::nullopt;
    return std::pair(Batch[Done.Index], encode(*Done.Code));
  };
  Runner.run(Jobs, "parsing", Finished, Together);

  erase_if(Into.Units, [](const ParsedUnit &Parsed) { return !Parsed.Source; });
  if (IsEditing)
    warmUsersOfHeaders(Into.Units, Input, Runner);
  for (const auto &[Index, Result] : Unparsed)
    reportUnparsed(Units[Index], Result, Input.Reported, Failures);
}

} // namespace ocltidy::driver
