// Parses OpenCL C in process, for spir64.

#include "checks/frontend/Frontend.h"
#include "checks/frontend/KernelErrors.h"
#include "checks/frontend/ModuleBuilder.h"
#include "checks/frontend/Resources.h"
#include "checks/frontend/Uncertainty.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Tooling/Tooling.h"

using namespace clang;

namespace ocltidy::frontend {
namespace {

/// Notes the #include directives, to paste the files in their place.
class Includes : public PPCallbacks {
public:
  explicit Includes(const SourceManager &SM) : SM(SM) {}

  std::string paste(FileID File) const {
    StringRef Text = SM.getBufferData(File);
    size_t Copied = Text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
    std::string Result;
    for (const Directive &Include : Directives) {
      auto [In, Offset] = SM.getDecomposedLoc(Include.Hash);
      if (In != File)
        continue;
      Result += Text.slice(Copied, Offset);
      if (Include.Entered.isValid())
        Result += paste(Include.Entered);
      Copied = std::min(Text.find('\n', Offset), Text.size());
    }
    return Result += Text.substr(Copied);
  }

private:
  void InclusionDirective(SourceLocation Hash, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef, StringRef,
                          StringRef, const clang::Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    Directives.push_back({Hash, {}});
  }
  void FileChanged(SourceLocation Loc, FileChangeReason Reason,
                   SrcMgr::CharacteristicKind, FileID) override {
    if (Reason == EnterFile && !Directives.empty() &&
        Directives.back().Entered.isInvalid())
      Directives.back().Entered = SM.getFileID(Loc);
  }

  struct Directive {
    SourceLocation Hash;
    FileID Entered;
  };
  const SourceManager &SM;
  std::vector<Directive> Directives;
};

class LowerKernels : public ASTFrontendAction {
public:
  LowerKernels(const ir::KernelRequest &Request, const Assumptions &Assumed,
               const ErrorCollector &Errors, ir::KernelProgram &Result)
      : Request(Request), Assumed(Assumed), Errors(Errors), Result(Result) {}

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    Preprocessor &PP = Compiler.getPreprocessor();
    Compiler.getDiagnostics().setFatalsAsError(true);
    std::string Predefined = PP.getPredefines();
    for (const std::string &Type : Assumed.Types)
      Predefined += "typedef int " + Type + ";\n";
    PP.setPredefines(Predefined);
    auto Tracker = std::make_unique<Uncertainty>(PP, Request, Assumed);
    auto Recorder = std::make_unique<Includes>(PP.getSourceManager());
    Unknowns = Tracker.get();
    Included = Recorder.get();
    PP.addPPCallbacks(std::move(Tracker));
    PP.addPPCallbacks(std::move(Recorder));
    return std::make_unique<ASTConsumer>();
  }

  void EndSourceFileAction() override {
    for (SourceLocation Place : Errors.Places)
      Unknowns->noteError(Place);
    CompilerInstance &Compiler = getCompilerInstance();
    Result.Code = ModuleBuilder(Compiler.getASTContext(),
                                Compiler.getPreprocessor(), Unknowns)
                      .build();
    Result.StandaloneText =
        Included->paste(Compiler.getSourceManager().getMainFileID());
    Result.Fault = Errors.findFault(Compiler, *Unknowns, Request);
    Result.UncertainText = Unknowns->skippedText();
  }

  const ir::KernelRequest &Request;
  const Assumptions &Assumed;
  const ErrorCollector &Errors;
  ir::KernelProgram &Result;
  Uncertainty *Unknowns = nullptr;
  const Includes *Included = nullptr;
};

class ClangKernelCompiler : public ir::KernelCompiler {
public:
  explicit ClangKernelCompiler(IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files)
      : Files(std::move(Files)) {}

  ir::KernelProgram compile(const ir::KernelRequest &Request) override {
    ErrorCollector First, Second;
    ir::KernelProgram Result = parse(Request, {}, First);
    ir::KernelFault Fault = Result.Fault;
    if (!First.Remedies.isEmpty())
      Result = parse(Request, First.Remedies, Second);
    Result.Error = First.Message;
    Result.Fault = !Fault.Message.empty() && failsAsVersion2(Request, Fault)
                       ? Fault
                       : ir::KernelFault();
    return Result;
  }

private:
  /// Some drivers take the later language without being asked to.
  bool failsAsVersion2(ir::KernelRequest Request,
                       const ir::KernelFault &Fault) {
    Request.Options.emplace_back("-cl-std=CL2.0");
    ErrorCollector Errors;
    ir::KernelFault Again = parse(Request, {}, Errors).Fault;
    return Again.File == Fault.File && Again.Offset == Fault.Offset;
  }

  ir::KernelProgram parse(const ir::KernelRequest &Request,
                          const Assumptions &Assumed, ErrorCollector &Errors) {
    auto Text = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
    Text->addFile(ir::KernelTextPath, 0,
                  llvm::MemoryBuffer::getMemBufferCopy(Request.Text));
    auto Overlay =
        llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(Files);
    Overlay->pushOverlay(Text);
    auto Manager =
        llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions(), Overlay);

    std::vector<std::string> Args = {"opencl-tidy",
                                     "-cc1",
                                     "-xcl",
                                     "-triple=spir64",
                                     "-fsyntax-only",
                                     "-w",
                                     "-Wno-everything",
                                     "-fno-spell-checking",
                                     "-cl-std=CL1.2",
                                     "-finclude-default-header",
                                     "-fdeclare-opencl-builtins",
                                     "-D__OPENCL_VERSION__=300",
                                     "-internal-isystem",
                                     resourceDirectory() + "/include"};
    llvm::append_range(Args, Request.Options);
    for (const std::string &Directory : Request.IncludeDirectories)
      Args.push_back("-I" + Directory);
    Args.push_back(ir::KernelTextPath.str());

    ir::KernelProgram Result;
    tooling::ToolInvocation Invocation(
        Args, std::make_unique<LowerKernels>(Request, Assumed, Errors, Result),
        Manager.get());
    Invocation.setDiagnosticConsumer(&Errors);
    Invocation.run();
    return Result;
  }
  IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files;
};

} // namespace

std::unique_ptr<ir::KernelCompiler>
makeKernelCompiler(IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files) {
  return std::make_unique<ClangKernelCompiler>(std::move(Files));
}

} // namespace ocltidy::frontend
