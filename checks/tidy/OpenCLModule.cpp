// The clang-tidy module: runs the analysis on a translation unit, and turns its
// findings into diagnostics.

#include "checks/frontend/Frontend.h"
#include "checks/report/Analyze.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include "llvm/Support/Registry.h"

using namespace clang;
using namespace clang::tidy;

namespace ocltidy {
namespace {

/// Invalid when the file is gone or has shrunk.
SourceLocation locate(const Position &At, SourceManager &Sources) {
  const OptionalFileEntryRef File =
      Sources.getFileManager().getOptionalFileRef(At.File);
  if (!File)
    return {};
  // This loads a kernel's file, which the compiler has never seen.
  const FileID ID = Sources.getOrCreateFileID(*File, SrcMgr::C_User);
  const std::optional<StringRef> Text = Sources.getBufferDataOrNone(ID);
  if (!Text || At.Offset > Text->size())
    return {};
  return Sources.getComposedLoc(ID, At.Offset);
}

/// Empty unless every edit has its place.
std::vector<FixItHint> makeHints(ArrayRef<Edit> Fix, SourceManager &Sources) {
  std::vector<FixItHint> Hints;
  for (const Edit &E : Fix) {
    const SourceLocation Begin = locate(E.At, Sources);
    if (Begin.isInvalid())
      return {};
    const SourceLocation End =
        Begin.getLocWithOffset(static_cast<SourceLocation::IntTy>(E.Length));
    Hints.push_back(FixItHint::CreateReplacement(
        CharSourceRange::getCharRange(Begin, End), E.Text));
  }
  return Hints;
}

/// Stands for any one of the checks. The first that is enabled runs the one
/// analysis, and reports each finding under the name of the check that made it.
/// So the instances share nothing, with each other or with clangd's other
/// threads.
class OpenCLCheck : public ClangTidyCheck {
public:
  OpenCLCheck(StringRef Name, ClangTidyContext *Context)
      : ClangTidyCheck(Name, Context), Tidy(*Context) {
    // This is how --verify-config learns the valid keys.
    if (llvm::StringSet<> *Keys = Tidy.getOptionsCollector())
      for (const OptionInfo &Option : allOptions())
        Keys->insert(Option.Key);
  }

  void storeOptions(ClangTidyOptions::OptionMap &Stored) override {
    for (const OptionInfo &Option : allOptions()) {
      const StringRef Owner = Option.Key.split('.').first;
      if (Owner == "opencl" || Owner == getID())
        Stored[Option.Key] =
            StringRef(lookUp(Option.Key).value_or(Option.Default.str()));
    }
  }

  void registerPPCallbacks(const SourceManager &, Preprocessor *Main,
                           Preprocessor *) override {
    PP = Main;
  }

  void registerMatchers(ast_matchers::MatchFinder *Finder) override {
    const std::vector<std::string> Enabled = enabledChecks();
    if (!Enabled.empty() && Enabled.front() == getID())
      Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
  }

  void check(const ast_matchers::MatchFinder::MatchResult &Match) override {
    const Policy Wanted{enabledChecks(), readOptions()};
    // Clang drops statements that it cannot parse, which invites false alarms.
    if (Match.Context->getDiagnostics().hasUncompilableErrorOccurred())
      return;
    const std::unique_ptr<ir::Module> Module =
        frontend::lowerTranslationUnit(*Match.Context, *PP);
    const Request Job{.Sources = {{Module.get(), &Wanted}}};

    SourceManager &Sources = *Match.SourceManager;
    const auto Files = Sources.getFileManager().getVirtualFileSystemPtr();
    for (const Finding &F :
         analyze(Job, *frontend::makeKernelCompiler(Files), *Files).Findings)
      report(F, Sources);
  }

private:
  std::vector<std::string> enabledChecks() const {
    std::vector<std::string> Names;
    for (const CheckInfo &Check : allChecks())
      if (Tidy.isCheckEnabled(Check.Name))
        Names.push_back(Check.Name.str());
    return Names;
  }

  std::optional<std::string> lookUp(StringRef Key) const {
    const ClangTidyOptions::OptionMap &Values = Tidy.getOptions().CheckOptions;
    const auto It = Values.find(Key);
    if (It == Values.end())
      return std::nullopt;
    return It->second.Value;
  }

  ocltidy::Options readOptions() const {
    Expected<ocltidy::Options> Read =
        ocltidy::Options::read([&](StringRef Key) { return lookUp(Key); });
    if (Read)
      return std::move(*Read);
    configurationDiag("%0; the opencl checks use their default options")
        << llvm::toString(Read.takeError());
    return llvm::cantFail(
        ocltidy::Options::read([](StringRef) { return std::nullopt; }));
  }

  void report(const Finding &F, SourceManager &Sources) {
    // Loading a file can raise a diagnostic, so none may be in flight.
    const SourceLocation Loc = locate(F.At, Sources);
    if (Loc.isInvalid())
      return;
    const std::vector<FixItHint> Hints = makeHints(F.Fix, Sources);
    // Messages quote the user's text, which must not be read as a format.
    Tidy.diag(F.Check, Loc, "%0") << F.Message << ArrayRef(Hints);
    for (const Note &N : F.Notes) {
      const SourceLocation NoteLoc = locate(N.At, Sources);
      Tidy.diag(F.Check, NoteLoc.isValid() ? NoteLoc : Loc, "%0",
                DiagnosticIDs::Note)
          << N.Message;
    }
  }

  ClangTidyContext &Tidy;
  const Preprocessor *PP = nullptr;
};

class OpenCLModule : public ClangTidyModule {
public:
  void addCheckFactories(ClangTidyCheckFactories &Factories) override {
    for (const CheckInfo &Check : allChecks())
      Factories.registerCheck<OpenCLCheck>(Check.Name);
  }
};

const llvm::Registry<ClangTidyModule>::Add<OpenCLModule>
    Registration("opencl-module", "Adds checks for OpenCL host code.");

} // namespace
} // namespace ocltidy
