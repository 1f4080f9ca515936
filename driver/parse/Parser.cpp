// Parses one file with Clang, as leniently and as cheaply as the IR allows.

#include "driver/parse/Parser.h"
#include "checks/frontend/Frontend.h"
#include "checks/frontend/Resources.h"
#include "driver/parse/Compiler.h"
#include "driver/parse/HeaderAliases.h"
#include "driver/parse/HugePages.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/Version.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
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

/// Clang itself names the encoding only when there is a byte-order mark.
bool looksLikeUTF16(StringRef Path, llvm::vfs::FileSystem &Files) {
  const auto Text = Files.getBufferForFile(Path);
  return Text && (*Text)->getBuffer().take_front(4).contains('\0');
}

/// Parses with \p Lenient, and adds to it what the errors call for.
Expected<std::unique_ptr<ir::Module>>
parseOnce(std::vector<std::string> CommandLine, const FileSystemPtr &Files,
          const ParseHooks &Hooks, Remedies &Lenient) {
  std::string Complaints;
  llvm::raw_string_ostream OS(Complaints);
  const auto Compiler =
      prepareCompiler(std::move(CommandLine), Files, OS, Lenient);
  if (!Compiler)
    return llvm::createStringError(
        Complaints + "is it C or C++? '-x c' or '-x c++' names the language");
  // What is left are complaints about another compiler's flags.
  Complaints.clear();
  if (!Hooks.PrecompiledHeader.empty()) {
    PreprocessorOptions &Options = Compiler->getPreprocessorOpts();
    Options.ImplicitPCHInclude = Hooks.PrecompiledHeader;
    Options.DisablePCHOrModuleValidation = DisableValidationForModuleKind::PCH;
  }
  LoweringAction Action(Hooks);
  Compiler->ExecuteAction(Action);
  if (Action.Result)
    return std::move(Action.Result);
  if (looksLikeUTF16(Compiler->getFrontendOpts().Inputs[0].getFile(), *Files))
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
