#include "driver/editors/Markers.h"
#include "checks/report/Analyze.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/Registry.h"

using namespace llvm;

namespace ocltidy::editors {

using namespace clang::tidy;

static constexpr StringLiteral Prefix = "Marker of opencl-clangd ";

/// The user's flags for the preprocessor, without those that Clang's driver
/// adds.
static std::vector<std::string> flagsOf(const clang::Preprocessor &PP) {
  std::vector<std::string> Flags;
  const auto Add = [&](const char *Flag, const std::string &Value) {
    Flags.insert(Flags.end(), {Flag, Value});
  };
  for (const auto &[Macro, IsUndefined] : PP.getPreprocessorOpts().Macros)
    if (!Macro.starts_with("__GCC_"))
      Add(IsUndefined ? "-U" : "-D", Macro);
  for (const std::string &Header : PP.getPreprocessorOpts().Includes)
    Add("-include", Header);
  const clang::HeaderSearchOptions &Search =
      PP.getHeaderSearchInfo().getHeaderSearchOpts();
  for (const auto &Folder : Search.UserEntries) {
    // The system's folders come last, and start with one of these.
    if (Folder.Group == clang::frontend::System &&
        (StringRef(Folder.Path).contains("/c++/") ||
         Folder.Path.starts_with(Search.ResourceDir)))
      break;
    Add(Folder.Group == clang::frontend::Quoted   ? "-iquote"
        : Folder.Group == clang::frontend::Angled ? "-I"
        : Folder.Group == clang::frontend::After  ? "-idirafter"
                                                  : "-isystem",
        Folder.Path);
  }
  return Flags;
}

namespace {

class Marker : public ClangTidyCheck {
public:
  Marker(StringRef Name, ClangTidyContext *Context)
      : ClangTidyCheck(Name, Context), Tidy(*Context) {}

  void registerPPCallbacks(const clang::SourceManager &,
                           clang::Preprocessor *Main,
                           clang::Preprocessor *) override {
    PP = Main;
  }
  void registerMatchers(clang::ast_matchers::MatchFinder *Finder) override {
    Finder->addMatcher(clang::ast_matchers::translationUnitDecl(), this);
  }
  void
  check(const clang::ast_matchers::MatchFinder::MatchResult &Match) override {
    const clang::SourceManager &Sources = *Match.SourceManager;
    // A NOLINT may cover either end. clangd would take equal messages for one
    // diagnostic.
    for (const clang::SourceLocation Loc :
         {Sources.getLocForStartOfFile(Sources.getMainFileID()),
          Sources.getLocForEndOfFile(Sources.getMainFileID())})
      diag(Loc, "%0")
          << (Prefix + toHex(encode(settings())) + " " + getID()).str();
  }

private:
  driver::EditorSettings settings() const {
    const clang::LangOptions &Language = PP->getLangOpts();
    const ErrorOr<std::string> Directory = PP->getFileManager()
                                               .getVirtualFileSystem()
                                               .getCurrentWorkingDirectory();
    driver::EditorSettings Found{
        Directory ? *Directory : "/", Language.CPlusPlus ? "c++" : "c",
        clang::LangStandard::getLangStandardForKind(Language.LangStd).getName(),
        flagsOf(*PP)};
    for (const CheckInfo &Check : allChecks())
      if (Tidy.isCheckEnabled(Check.Name))
        Found.Checks.push_back(Check.Name.str());
    const ClangTidyOptions::OptionMap &Values = Tidy.getOptions().CheckOptions;
    for (const OptionInfo &Option : allOptions())
      if (const auto Given = Values.find(Option.Key); Given != Values.end())
        Found.Options.insert(Found.Options.end(),
                             {Option.Key.str(), Given->second.Value});
    return Found;
  }

  ClangTidyContext &Tidy;
  const clang::Preprocessor *PP = nullptr;
};

class MarkerModule : public ClangTidyModule {
public:
  void addCheckFactories(ClangTidyCheckFactories &Factories) override {
    for (const CheckInfo &Check : allChecks())
      Factories.registerCheck<Marker>(Check.Name);
  }
};

} // namespace

void registerMarkers() {
  // Of two checks with one name, the later counts.
  static const Registry<ClangTidyModule>::Add<MarkerModule> Registration(
      "opencl-markers", "Tells which OpenCL checks are on.");
}

std::optional<driver::EditorSettings> readMarker(StringRef Message) {
  std::string Bytes;
  if (!Message.consume_front(Prefix) ||
      !tryGetFromHex(Message.split(' ').first, Bytes))
    return std::nullopt;
  return expectedToOptional(driver::decodeSettings(Bytes));
}

} // namespace ocltidy::editors
