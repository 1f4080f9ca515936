#include "driver/parse/Prefix.h"
#include "checks/frontend/Frontend.h"
#include "driver/parse/Compiler.h"
#include "driver/parse/HeaderAliases.h"
#include "driver/support/ScratchFile.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace ocltidy::driver {
namespace {

using FileSystemPtr = IntrusiveRefCntPtr<llvm::vfs::FileSystem>;

constexpr llvm::StringLiteral PrecompiledPath = "/<opencl-tidy>/prefix.pch";

/// Writes the prefix of what the preprocessor goes through.
class PrefixWriter : public PPCallbacks {
public:
  PrefixWriter(const Preprocessor &PP, std::string &Prefix)
      : PP(PP), Sources(PP.getSourceManager()), Prefix(Prefix),
        IsHopeless(!PP.getPreprocessorOpts().Includes.empty()) {}

  void MacroDefined(const Token &Name, const MacroDirective *Macro) override {
    if (!isProjects(Name.getLocation()))
      return;
    const auto Range = CharSourceRange::getTokenRange(
        Name.getLocation(), Macro->getMacroInfo()->getDefinitionEndLoc());
    Pending += "#define " +
               Lexer::getSourceText(Range, Sources, PP.getLangOpts()).str() +
               "\n";
    PendingEnd += "#undef " + PP.getSpelling(Name) + "\n";
  }
  void MacroUndefined(const Token &Name, const MacroDefinition &,
                      const MacroDirective *) override {
    if (isProjects(Name.getLocation()))
      Pending += "#undef " + PP.getSpelling(Name) + "\n";
  }
  void PragmaDirective(SourceLocation Loc, PragmaIntroducerKind) override {
    // It may pack the records of the headers that follow.
    SawPacking |= isProjects(Loc) && StringRef(Sources.getCharacterData(Loc))
                                         .split('\n')
                                         .first.contains("pack");
  }
  void InclusionDirective(SourceLocation Hash, const Token &, StringRef Name,
                          bool, CharSourceRange, OptionalFileEntryRef,
                          StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    if (!isProjects(Hash) || !SrcMgr::isSystem(Kind))
      return;
    IsHopeless |= SawPacking;
    Body += std::exchange(Pending, "") + "#include <" + Name.str() + ">\n";
    End += std::exchange(PendingEnd, "");
    // The file defines its macros again, its include guards among them.
    Prefix = IsHopeless ? "" : Body + End;
  }

private:
  /// In the main file, or in a header that no system header has led to.
  bool isProjects(SourceLocation Loc) const {
    for (; Loc.isValid() && Loc.isFileID() && !Sources.isInSystemHeader(Loc);
         Loc = Sources.getIncludeLoc(Sources.getFileID(Loc)))
      if (Sources.getFileID(Loc) == Sources.getMainFileID())
        return true;
    return false;
  }

  const Preprocessor &PP;
  const SourceManager &Sources;
  std::string &Prefix;
  std::string Body, End, Pending, PendingEnd;
  bool IsHopeless, SawPacking = false;
};

class PrefixAction : public PreprocessOnlyAction {
public:
  std::string Prefix;

protected:
  bool BeginSourceFileAction(CompilerInstance &Compiler) override {
    Preprocessor &PP = Compiler.getPreprocessor();
    PP.addPPCallbacks(std::make_unique<PrefixWriter>(PP, Prefix));
    return true;
  }
};

class BodySkipper : public ASTConsumer {
  bool shouldSkipFunctionBody(Decl *Function) override {
    return frontend::canSkipBody(*Function);
  }
};

class PrecompileAction : public GeneratePCHAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    std::vector<std::unique_ptr<ASTConsumer>> Both;
    Both.push_back(GeneratePCHAction::CreateASTConsumer(Compiler, File));
    if (!Both.front())
      return nullptr;
    Both.push_back(std::make_unique<BodySkipper>());
    return std::make_unique<MultiplexConsumer>(std::move(Both));
  }
};

std::string pathOfPrefix(const CompileCommand &Command) {
  return "/<opencl-tidy>/prefix" +
         llvm::sys::path::extension(Command.File).str();
}

FileSystemPtr withFile(FileSystemPtr Files, StringRef Path,
                       std::unique_ptr<llvm::MemoryBuffer> Content) {
  const auto Memory =
      llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  Memory->addFile(Path, /*ModificationTime=*/0, std::move(Content));
  const auto Both =
      llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(std::move(Files));
  Both->pushOverlay(Memory);
  return Both;
}

} // namespace

std::string findPrefix(const CompileCommand &Command, FileSystemPtr Files) {
  Remedies Unused;
  PrefixAction Action;
  const auto Compiler =
      prepareCompiler(Command.arguments(), withHeaderAliases(std::move(Files)),
                      llvm::nulls(), Unused);
  return Compiler && Compiler->ExecuteAction(Action) ? Action.Prefix : "";
}

std::string precompile(CompileCommand Command, StringRef Prefix,
                       FileSystemPtr Files) {
  Command.File = pathOfPrefix(Command);
  Files = withFile(std::move(Files), Command.File,
                   llvm::MemoryBuffer::getMemBufferCopy(Prefix));
  Remedies Unused;
  const auto Compiler =
      prepareCompiler(Command.arguments(), withHeaderAliases(std::move(Files)),
                      llvm::nulls(), Unused);
  const std::optional<ScratchFile> Output =
      llvm::expectedToOptional(ScratchFile::create());
  if (!Compiler || !Output)
    return "";
  Compiler->getFrontendOpts().OutputFile = Output->path();
  Compiler->getFrontendOpts().UseTemporary = false;
  Compiler->getLangOpts().PCHInstantiateTemplates = true;
  PrecompileAction Action;
  const auto Bytes =
      Compiler->ExecuteAction(Action)
          ? llvm::expectedToOptional(Output->read({0, Output->size()}))
          : std::nullopt;
  return Bytes ? (*Bytes)->getBuffer().str() : "";
}

PrefixedParse parseWithPrefix(const CompileCommand &Command, StringRef Prefix,
                              const std::string &Precompiled,
                              FileSystemPtr Files) {
  Files = withFile(std::move(Files), pathOfPrefix(Command),
                   llvm::MemoryBuffer::getMemBufferCopy(Prefix));
  Files = withFile(std::move(Files), PrecompiledPath,
                   llvm::MemoryBuffer::getMemBuffer(Precompiled));
  std::string Seen;
  const auto Watch = [&](Preprocessor &PP) {
    PP.addPPCallbacks(std::make_unique<PrefixWriter>(PP, Seen));
  };
  auto Code = llvm::expectedToOptional(parseFile(
      Command.arguments(), std::move(Files),
      {.BeforeParsing = Watch, .PrecompiledHeader = PrecompiledPath.str()}));
  return {Code && Seen == Prefix ? std::move(*Code) : nullptr, Seen != Prefix};
}

} // namespace ocltidy::driver
