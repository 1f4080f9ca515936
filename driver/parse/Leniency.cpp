#include "driver/parse/Leniency.h"
#include "checks/frontend/ClangVersions.h"
#include "driver/parse/HeaderAliases.h"
#include "driver/support/TextFile.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace ocltidy::driver {

namespace diag = clang::diag;

static constexpr unsigned MostShownErrors = 5;

LenientPrinter::LenientPrinter(raw_ostream &OS,
                               clang::DiagnosticOptions &Options,
                               Remedies &Wanted)
    : TextDiagnosticPrinter(OS, frontend::asArgument(Options)), Wanted(Wanted) {
}

void LenientPrinter::BeginSourceFile(const clang::LangOptions &Options,
                                     const clang::Preprocessor *PP) {
  Language = &Options;
  TextDiagnosticPrinter::BeginSourceFile(Options, PP);
}

void LenientPrinter::HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                                      const clang::Diagnostic &Info) {
  // After these Clang goes on with just what GCC's -fpermissive makes of the
  // code.
  static constexpr unsigned Harmless[] = {diag::err_member_extra_qualification,
                                          diag::err_found_in_dependent_base};
  if (Level >= clang::DiagnosticsEngine::Error) {
    IsShown = !is_contained(Harmless, Info.getID()) &&
              getNumErrors() < MostShownErrors;
    if (Language && Info.hasSourceManager() && Info.getLocation().isValid())
      findRemedy(Info);
  }
  if (IsShown)
    TextDiagnosticPrinter::HandleDiagnostic(Level, Info);
}

void LenientPrinter::findRemedy(const clang::Diagnostic &Info) {
  const clang::SourceManager &Sources = Info.getSourceManager();
  const clang::SourceLocation Loc = Sources.getSpellingLoc(Info.getLocation());
  const StringRef Word = wordAt(Sources.getBufferData(Sources.getFileID(Loc)),
                                Sources.getFileOffset(Loc));
  const StringRef File = sys::path::filename(Sources.getFilename(Loc));
  switch (Info.getID()) {
  case diag::err_missing_type_specifier:
    if (Word == "main")
      Wanted.Flags.insert("-Dmain=int main");
    break;
  case diag::err_unknown_typename:
  case diag::err_unknown_typename_suggest:
    if (Word == "nullptr_t" && Language->CPlusPlus11)
      Wanted.Flags.insert("--include=" + NullPointerHeader.str());
    break;
  case diag::err_expected_class_name:
    // The bindings for OpenCL 1.1 include it inside their namespace.
    if (File == "cl.hpp")
      Wanted.Flags.insert("--include=exception");
    break;
  case diag::err_pp_hash_error:
    // Today's bindings stand in for the first, and need more than those did.
    if (File == "opencl.hpp" && !Language->CPlusPlus11)
      Wanted.Flags.insert("-std=gnu++11");
    break;
  case diag::err_ambiguous_reference:
    // A name of the program, such as `byte` or `data`, that std has since
    // C++17.
    if (Language->CPlusPlus17)
      Wanted.Flags.insert("-std=gnu++14");
    break;
  case diag::err_bad_reinterpret_cast_small_int:
    Wanted.Flags.insert("-fms-extensions");
    break;
  case diag::err_no_member:
  case diag::err_undeclared_var_use:
  case diag::err_not_found_by_two_phase_lookup:
    // GCC looks less closely at a template until it is used.
    if (Language->CPlusPlus)
      Wanted.Flags.insert("-fdelayed-template-parsing");
    break;
  case diag::err_variable_object_no_init:
    blankInitializer(Sources, Loc);
    break;
  default:
    break;
  }
}

/// `float sums[n] = {0};` The analysis then knows less of the array, and
/// nothing wrong.
void LenientPrinter::blankInitializer(const clang::SourceManager &Sources,
                                      clang::SourceLocation Loc) {
  const auto [File, Offset] = Sources.getDecomposedLoc(Loc);
  const StringRef Text = Sources.getBufferData(File);
  SmallVector<StringRef> Match;
  if (!Regex(R"(^[^;=]*\] *(= *"" *|=? *\{[-+0-9.fFuUlL,{} ]*\}))")
           .match(Text.substr(Offset).split('\n').first, &Match))
    return;
  std::string &Edited =
      Wanted.Texts.try_emplace(Sources.getFilename(Loc).str(), Text)
          .first->second;
  Edited.replace(Match[1].data() - Text.data(), Match[1].size(),
                 Match[1].size(), ' ');
}

} // namespace ocltidy::driver
