// Parses one file with Clang, as leniently and as cheaply as the IR allows.

#include "driver/parse/Parser.h"
#include "checks/frontend/ClangVersions.h"
#include "checks/frontend/Frontend.h"
#include "checks/frontend/Resources.h"
#include "driver/parse/HeaderAliases.h"
#include "driver/parse/HugePages.h"
#include "driver/parse/Leniency.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Basic/Version.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/Process.h"

using namespace clang;

namespace ocltidy::driver {
namespace {

using FileSystemPtr = IntrusiveRefCntPtr<llvm::vfs::FileSystem>;

class LoweringConsumer : public ASTConsumer {
public:
  LoweringConsumer(Preprocessor &PP, const ParseHooks &Hooks,
                   std::unique_ptr<ir::Module> &Result)
      : PP(PP), Hooks(Hooks), Result(Result) {
    if (Hooks.BeforeParsing)
      Hooks.BeforeParsing(PP);
  }

  bool shouldSkipFunctionBody(Decl *Function) override {
    return frontend::canSkipBody(*Function);
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    // Clang drops statements that it cannot parse, which invites false alarms.
    if (Context.getDiagnostics().getClient()->getNumErrors() != 0)
      return;
    if (Hooks.BeforeLowering)
      Hooks.BeforeLowering(PP);
    Result = frontend::lowerTranslationUnit(Context, PP);
  }

private:
  Preprocessor &PP;
  const ParseHooks &Hooks;
  std::unique_ptr<ir::Module> &Result;
};

class LoweringAction : public ASTFrontendAction {
public:
  explicit LoweringAction(const ParseHooks &Hooks) : Hooks(Hooks) {}

  const ParseHooks &Hooks;
  std::unique_ptr<ir::Module> Result;

protected:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    return std::make_unique<LoweringConsumer>(Compiler.getPreprocessor(), Hooks,
                                              Result);
  }
};

void silenceWarnings(DiagnosticOptions &Options) {
  Options.VerifyDiagnostics = false;
  Options.DiagnosticLogFile.clear();
  Options.DiagnosticSerializationFile.clear();
  Options.ShowColors = false;
  Options.Remarks.clear();
  Options.IgnoreWarnings = true;
  // The printer has a limit, which leaves out the errors that do no harm.
  Options.ErrorLimit = 0;
  // What GCC or older compilers accept, and Clang takes for an error.
  // -Wno-everything would do, but makes each diagnostic pragma copy a table.
  Options.Warnings = {"no-implicit-function-declaration",
                      "no-implicit-int",
                      "no-int-conversion",
                      "no-incompatible-pointer-types",
                      "no-return-type",
                      "no-c++11-narrowing",
                      "no-register",
                      "no-reserved-user-defined-literal",
                      "no-dynamic-exception-spec",
                      "no-enum-constexpr-conversion",
                      "no-missing-template-arg-list-after-template-kw",
                      "no-non-pod-varargs",
                      "no-address-of-temporary",
                      "no-static-float-init"};
}

/// Another compiler's precompiled header is of no use; its source may be.
void usePlainHeaders(PreprocessorOptions &Options,
                     llvm::vfs::FileSystem &Files) {
  const std::string Header =
      StringRef(Options.ImplicitPCHInclude).rsplit('.').first.str();
  if (!Header.empty() && !llvm::is_contained(Options.Includes, Header) &&
      Files.exists(Header))
    Options.Includes.insert(Options.Includes.begin(), Header);
  Options.ImplicitPCHInclude.clear();
  Options.PCHThroughHeader.clear();
  Options.PCHWithHdrStop = false;
}

/// GCC knows processors that Clang does not.
void dropUnknownProcessor(TargetOptions &Options) {
  const auto Defaults = frontend::makeDiagnosticOptions();
  DiagnosticsEngine Silent(new DiagnosticIDs, frontend::asArgument(*Defaults),
                           new IgnoringDiagConsumer);
  if (!frontend::makeTarget(Silent, std::make_shared<TargetOptions>(Options))) {
    Options.CPU.clear();
    Options.TuneCPU.clear();
  }
}

void adjust(CompilerInvocation &Invocation, llvm::vfs::FileSystem &Files) {
  silenceWarnings(Invocation.getDiagnosticOpts());
  usePlainHeaders(Invocation.getPreprocessorOpts(), Files);
  dropUnknownProcessor(Invocation.getTargetOpts());
  Invocation.getDependencyOutputOpts() = DependencyOutputOptions();
  for (const StringRef Folder :
       {StringRef(frontend::fallbackHeaders()), StringRef(AliasDirectory)})
    if (!Folder.empty())
      Invocation.getHeaderSearchOpts().AddPath(Folder, clang::frontend::After,
                                               /*IsFramework=*/false,
                                               /*IgnoreSysRoot=*/true);

  // GCC's headers name a block's deallocator in this attribute.
  Invocation.getPreprocessorOpts().addMacroDef("__malloc__(...)=__malloc__");

  LangOptions &Language = Invocation.getLangOpts();
  Language.SpellChecking = false;
  Language.NoSanitizeFiles.clear();
  Language.ProfileListFiles.clear();

  FrontendOptions &Frontend = Invocation.getFrontendOpts();
  Frontend.ProgramAction = clang::frontend::ParseSyntaxOnly;
  Frontend.SkipFunctionBodies = true;
  Frontend.DisableFree = true;
  Frontend.AddPluginActions.clear();
  Frontend.StatsFile.clear();
}

std::unique_ptr<CompilerInvocation>
makeInvocation(ArrayRef<std::string> CommandLine, const FileSystemPtr &Files,
               raw_ostream &Complaints) {
  const std::string Resources =
      "-resource-dir=" + frontend::resourceDirectory();
  std::vector<const char *> Arguments;
  for (const std::string &Argument : CommandLine)
    Arguments.push_back(Argument.c_str());
  Arguments.push_back(Resources.c_str());

  const auto Options = frontend::makeDiagnosticOptions();
  Options->IgnoreWarnings = true;
  TextDiagnosticPrinter Printer(Complaints, frontend::asArgument(*Options));
  return createInvocation(
      Arguments, {.Diags = frontend::makeDiagnostics(*Files, *Options, Printer),
                  .VFS = Files,
                  .RecoverOnError = true});
}

/// Clang itself names the encoding only when there is a byte-order mark.
bool looksLikeUTF16(StringRef Path, llvm::vfs::FileSystem &Files) {
  const auto Text = Files.getBufferForFile(Path);
  return Text && (*Text)->getBuffer().take_front(4).contains('\0');
}

/// Parses with \p Lenient, and adds to it what the errors call for.
Expected<std::unique_ptr<ir::Module>>
parseOnce(std::vector<std::string> CommandLine, const FileSystemPtr &Files,
          const ParseHooks &Hooks, Remedies &Lenient) {
  llvm::append_range(CommandLine, Lenient.Flags);
  std::string Complaints;
  llvm::raw_string_ostream OS(Complaints);
  std::shared_ptr<CompilerInvocation> Invocation =
      makeInvocation(CommandLine, Files, OS);
  if (!Invocation || Invocation->getFrontendOpts().Inputs.empty())
    return llvm::createStringError(
        Complaints + "is it C or C++? '-x c' or '-x c++' names the language");
  // What is left are complaints about another compiler's flags.
  Complaints.clear();
  adjust(*Invocation, *Files);
  for (const auto &[Path, Text] : Lenient.Texts)
    Invocation->getPreprocessorOpts().addRemappedFile(
        Path, llvm::MemoryBuffer::getMemBufferCopy(Text).release());

  const auto Compiler = frontend::makeCompiler(
      Invocation, Files,
      new LenientPrinter(OS, Invocation->getDiagnosticOpts(), Lenient));
  Compiler->setVerboseOutputStream(llvm::nulls());
  LoweringAction Action(Hooks);
  Compiler->ExecuteAction(Action);
  if (Action.Result)
    return std::move(Action.Result);
  if (looksLikeUTF16(Invocation->getFrontendOpts().Inputs[0].getFile(), *Files))
    return llvm::createStringError("the file is UTF-16; save it as UTF-8");
  return llvm::createStringError(Complaints);
}

} // namespace

Expected<std::unique_ptr<ir::Module>>
parseFile(ArrayRef<std::string> CommandLine, FileSystemPtr Files,
          const ParseHooks &Hooks) {
  preferHugePages();
  Files = withHeaderAliases(std::move(Files));
  Remedies Lenient, Tried;
  auto Code = parseOnce(CommandLine, Files, Hooks, Lenient);
  if (Code || Hooks.BeforeParsing)
    return Code;
  // One error may hide the next.
  for (unsigned Retries = 3; Retries != 0 && Lenient != Tried; --Retries) {
    Tried = Lenient;
    if (auto Retried = llvm::expectedToOptional(
            parseOnce(CommandLine, Files, Hooks, Lenient))) {
      llvm::consumeError(Code.takeError());
      return std::move(*Retried);
    }
  }
  return Code;
}

std::string parserIdentity() {
  std::string Identity = getClangFullVersion() + frontend::resourceDirectory();
  for (const StringRef Variable :
       {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "OBJC_INCLUDE_PATH",
        "OBJCPLUS_INCLUDE_PATH", "SDKROOT"})
    Identity += '\0' + llvm::sys::Process::GetEnv(Variable).value_or("");
  return Identity;
}

} // namespace ocltidy::driver
