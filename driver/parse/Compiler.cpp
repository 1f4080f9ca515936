#include "driver/parse/Compiler.h"
#include "checks/frontend/ClangVersions.h"
#include "checks/frontend/Resources.h"
#include "driver/parse/HeaderAliases.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace ocltidy::driver {
namespace {

using FileSystemPtr = IntrusiveRefCntPtr<llvm::vfs::FileSystem>;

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

} // namespace

std::unique_ptr<CompilerInstance>
prepareCompiler(std::vector<std::string> CommandLine,
                const FileSystemPtr &Files, raw_ostream &Complaints,
                Remedies &Lenient) {
  llvm::append_range(CommandLine, Lenient.Flags);
  const std::shared_ptr<CompilerInvocation> Invocation =
      makeInvocation(CommandLine, Files, Complaints);
  if (!Invocation || Invocation->getFrontendOpts().Inputs.empty())
    return nullptr;
  adjust(*Invocation, *Files);
  for (const auto &[Path, Text] : Lenient.Texts)
    Invocation->getPreprocessorOpts().addRemappedFile(
        Path, llvm::MemoryBuffer::getMemBufferCopy(Text).release());
  auto Compiler = frontend::makeCompiler(
      Invocation, Files,
      new LenientPrinter(Complaints, Invocation->getDiagnosticOpts(), Lenient));
  Compiler->setVerboseOutputStream(llvm::nulls());
  return Compiler;
}

} // namespace ocltidy::driver
