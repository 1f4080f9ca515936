#include "driver/run/FixFile.h"
#include "driver/run/Fix.h"
#include "driver/support/AtomicFile.h"
#include "driver/support/Paths.h"
#include "driver/support/TextFile.h"
#include "clang/Tooling/DiagnosticsYaml.h"

using namespace llvm;

namespace ocltidy::driver {

namespace tooling = clang::tooling;

static tooling::DiagnosticMessage messageAt(const Position &At,
                                            StringRef Text) {
  tooling::DiagnosticMessage Message(printable(Text));
  Message.FilePath = At.File;
  Message.FileOffset = At.Offset;
  return Message;
}

/// In "--export-fixes a.c b.c", a source file is the option's value.
static bool holdsSomethingElse(StringRef Path) {
  const std::string Old =
      sys::fs::is_regular_file(Path)
          ? expectedToOptional(readTextFile(Path)).value_or("?")
          : "";
  return !Old.empty() && !StringRef(Old).contains("\nMainSourceFile:") &&
         !Path.ends_with(".yaml") && !Path.ends_with(".yml");
}

Error exportFixes(StringRef Path, const Results &Run, Sources &Files) {
  tooling::TranslationUnitDiagnostics All;
  EditPlan Plan(Files);
  for (const Finding &F : Run.Findings) {
    tooling::Diagnostic &Entry = All.Diagnostics.emplace_back(
        F.Check, tooling::Diagnostic::Warning, workingDirectory());
    Entry.Message = messageAt(F.At, F.Message);
    for (const Note &N : F.Notes)
      Entry.Notes.push_back(
          messageAt(N.At.File.empty() ? F.At : N.At, N.Message));
    for (const Edit &E : Plan.accept(F) ? ArrayRef(F.Fix) : ArrayRef<Edit>())
      if (Error Clash = Entry.Message.Fix[E.At.File].add(
              {E.At.File, E.At.Offset, E.Length,
               withLineEnds(E.Text, Files.text(E.At.File).detectEOL())})) {
        consumeError(std::move(Clash));
        Entry.Message.Fix.clear();
        break;
      }
  }
  std::string Text;
  raw_string_ostream OS(Text);
  yaml::Output Yaml(OS);
  Yaml << All;
  if (Path == "-") {
    outs() << Text;
    return Error::success();
  }
  const auto Refuse = [&](const Twine &Why) {
    return createStringError("cannot write the fixes to " + Path + ": " + Why);
  };
  if (holdsSomethingElse(Path))
    return Refuse("it holds something else; delete it first");
  if (sys::fs::exists(Path) && !sys::fs::is_regular_file(Path))
    return Refuse("it is not a regular file");
  if (const std::error_code Code = writeAtomically(realPath(Path), Text))
    return Refuse(Code.message());
  return Error::success();
}

} // namespace ocltidy::driver
