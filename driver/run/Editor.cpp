#include "driver/run/Editor.h"
#include "driver/project/Database.h"
#include "driver/project/FileKinds.h"
#include "driver/project/FlagChanges.h"
#include "driver/run/EditorQuestion.h"
#include "driver/run/NoLint.h"
#include "driver/run/ReportBytes.h"
#include "driver/setup/YamlEdits.h"
#include "driver/support/Paths.h"
#include "driver/support/TextFile.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace ocltidy::driver {

/// Where clangd finds the database of \p File; empty if there is none.
static std::string buildFolderOf(StringRef File) {
  for (StringRef Folder = sys::path::parent_path(File); !Folder.empty();
       Folder = sys::path::parent_path(Folder)) {
    const std::string Config =
        expectedToOptional(readTextFile(absolutePath(".clangd", Folder)))
            .value_or("");
    const std::string Given =
        expectedToOptional(
            findClangdSetting(Config, "",
                              {"CompileFlags", "CompilationDatabase"}))
            .value_or("");
    if (Given == "Ancestors")
      break;
    if (!Given.empty())
      return Given == "None" ? "" : absolutePath(Given, Folder);
  }
  return findBuildFolder(File);
}

static void adoptChecks(const EditorSettings &Given, Unit &U) {
  CheckSettings Settings{Given.Checks, U.Settings.Values};
  for (size_t I = 0; I + 1 < Given.Options.size(); I += 2)
    Settings.Values[Given.Options[I]] = Given.Options[I + 1];
  if (!errorToBool(Settings.options().takeError()))
    U.Settings = std::move(Settings);
}

/// Has the units compiled and checked as clangd would.
static void adopt(ArrayRef<const OpenFile *> Files,
                  MutableArrayRef<Unit> Units) {
  StringMap<const EditorSettings *> ByPath;
  for (const OpenFile *File : Files)
    if (!File->Settings.Language.empty())
      ByPath[realPath(File->Path)] = &File->Settings;
  std::vector<Unit *> Others;
  std::optional<FlagChanges> ForOthers;
  for (Unit &U : Units) {
    const EditorSettings *Given =
        U.Judged ? ByPath.lookup(realPath(U.Command.File)) : nullptr;
    if (!Given) {
      Others.push_back(&U);
      continue;
    }
    if (!U.IsGuessed) {
      const FlagChanges Own(U.Command, Given->Language, Given->Standard,
                            Given->Flags);
      Own.apply(U.Command);
      ForOthers = ForOthers.value_or(Own);
    } else {
      U.Command = {.Directory = Given->Directory,
                   .File = U.Command.File,
                   .Compiler = U.Command.Compiler,
                   .Language = Given->Language,
                   .Flags = Given->Flags};
      U.Command.Flags.push_back("-std=" + Given->Standard);
    }
    adoptChecks(*Given, U);
  }
  if (ForOthers)
    for (Unit *U : Others)
      ForOthers->apply(U->Command);
}

static Expected<Results> lintProject(const std::string &BuildPath,
                                     ArrayRef<const OpenFile *> Files,
                                     bool IsPreliminary,
                                     const LintSettings &Settings) {
  // A finding in an open file may come from an entry point in any other.
  Selection Wanted{.BuildPath = BuildPath, .IsForEditor = true};
  for (const OpenFile *File : Files)
    if (!isKernel(File->Path))
      Wanted.Files.push_back(File->Path);
  if (Wanted.Files.empty() && BuildPath.empty())
    return Results();
  Expected<Project> Input = loadProject(Wanted);
  if (!Input)
    return Input.takeError();
  if (IsPreliminary) {
    erase_if(Input->Units, [](const Unit &U) { return !U.Judged; });
    for (Unit &U : Input->Units)
      U.Linked = false;
  }
  adopt(Files, Input->Units);
  Results Run = lint(*Input, Settings);
  // Each is looked at several times a second, so of a large project only the
  // files that use OpenCL are.
  constexpr size_t MostWatched = 1000;
  for (const Unit &U : Input->Units.size() <= MostWatched
                           ? ArrayRef(Input->Units)
                           : ArrayRef<Unit>())
    Run.FilesRead.insert(U.Command.File);
  for (const auto &[File, Counts] : Run.Calls.tallyByFile())
    Run.FilesRead.insert(File.str());
  if (!BuildPath.empty())
    Run.FilesRead.insert(absolutePath("compile_commands.json", BuildPath));
  return Run;
}

Error answerEditor(const LintSettings &Settings) {
  const auto Bytes = MemoryBuffer::getSTDIN();
  if (!Bytes)
    return errorCodeToError(Bytes.getError());
  Expected<EditorQuestion> Question = decodeQuestion((*Bytes)->getBuffer());
  if (!Question)
    return Question.takeError();
  StringMap<std::string> Texts;
  std::map<std::string, std::vector<const OpenFile *>> ByProject;
  for (const OpenFile &File : Question->Files) {
    Texts[File.Path] = File.Text;
    ByProject[Question->BuildPath.empty() ? buildFolderOf(File.Path)
                                          : Question->BuildPath]
        .push_back(&File);
  }
  const Substitution Unsaved(Texts);
  const Silence OnEachKey;
  Sources Files;
  Report Answer;
  Error Problems = Error::success();
  for (const auto &[BuildPath, Open] : ByProject) {
    Expected<Results> Run =
        lintProject(BuildPath, Open, Question->IsPreliminary, Settings);
    if (!Run) {
      Problems = joinErrors(std::move(Problems), Run.takeError());
      continue;
    }
    applyNoLint(*Run, Files);
    append_range(Answer.Findings, Run->Findings);
    append_range(Answer.FilesRead, Run->FilesRead);
    // That a file does not parse is usual while it is edited, and clangd says
    // why.
    for (const Failure &F : Run->Failures)
      if (F.Details.empty())
        Problems =
            joinErrors(std::move(Problems),
                       createStringError(
                           (F.File.empty() ? "" : displayPath(F.File) + ": ") +
                           F.Message));
  }
  outs() << encodeReport(Answer);
  return Problems;
}

} // namespace ocltidy::driver
