// Finds the parts of a kernel's source that a macro of unknown value could
// change: one that depends on the device, or one that unknown options define.

#ifndef OPENCL_TIDY_CHECKS_FRONTEND_UNCERTAINTY_H
#define OPENCL_TIDY_CHECKS_FRONTEND_UNCERTAINTY_H

#include "checks/ir/KernelCompiler.h"
#include "clang/AST/Decl.h"
#include "clang/Lex/PPCallbacks.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringSet.h"
#include <set>

namespace ocltidy::frontend {

/// What lets a second parse get past the errors of the first.
struct Assumptions {
  /// Names that stand where a type does.
  std::set<std::string> Types;
  /// A header is missing, which may define any macro.
  bool LacksHeader = false;

  bool isEmpty() const { return Types.empty() && !LacksHeader; }
};

/// The identifiers and keywords of \p Text.
llvm::SmallVector<llvm::StringRef> words(llvm::StringRef Text);

class Uncertainty : public clang::PPCallbacks {
public:
  Uncertainty(const clang::Preprocessor &PP, const ir::KernelRequest &Request,
              const Assumptions &Assumed);

  /// Whether text inside \p Range could be different.
  bool touches(clang::SourceRange Range) const;
  /// Whether another definition could take the place of \p D.
  bool couldReplace(const clang::NamedDecl &D) const;
  /// Whether \p Loc lies in a branch that an unknown macro could skip.
  bool maySkip(clang::SourceLocation Loc) const;
  /// Whether \p Word is a macro of unknown value.
  bool isInDoubt(llvm::StringRef Word) const { return Tainted.contains(Word); }
  /// Whether \p Word lies in text that an unknown macro could bring back.
  bool skips(llvm::StringRef Word) const { return SkippedWords.contains(Word); }
  const std::string &skippedText() const { return Skipped; }
  /// Whether each definition that could take the place of \p Kernel has the
  /// same parameters, but for what its pointers point to.
  bool alternativesAgree(const clang::FunctionDecl &Kernel) const;

  void noteError(clang::SourceLocation Loc);
  /// Clang may then have dropped a statement of any body.
  bool hasErrors() const { return HasErrors; }

private:
  void FileChanged(clang::SourceLocation Loc, FileChangeReason Reason,
                   clang::SrcMgr::CharacteristicKind, clang::FileID) override;
  void MacroDefined(const clang::Token &Name,
                    const clang::MacroDirective *Directive) override;
  void MacroExpands(const clang::Token &Name, const clang::MacroDefinition &,
                    clang::SourceRange Range,
                    const clang::MacroArgs *) override;
  void If(clang::SourceLocation Loc, clang::SourceRange Condition,
          ConditionValueKind) override;
  void Elif(clang::SourceLocation Loc, clang::SourceRange Condition,
            ConditionValueKind Value, clang::SourceLocation) override;
  void Ifdef(clang::SourceLocation Loc, const clang::Token &Name,
             const clang::MacroDefinition &) override;
  void Ifndef(clang::SourceLocation Loc, const clang::Token &Name,
              const clang::MacroDefinition &) override;
  void Endif(clang::SourceLocation Loc, clang::SourceLocation) override;
  void SourceRangeSkipped(clang::SourceRange Range,
                          clang::SourceLocation) override;

  bool isUnknown(llvm::StringRef Macro, unsigned Depth = 0) const;
  bool isUnknownCondition(clang::SourceLocation Directive) const;
  llvm::StringRef restOfFile(clang::SourceLocation Loc) const;
  bool inUncertainBranch() const;
  void open(clang::SourceLocation Loc, bool Uncertain);

  struct Conditional {
    clang::SourceLocation Begin;
    bool Uncertain;
  };

  const clang::Preprocessor &PP;
  const clang::SourceManager &SM;
  const ir::KernelRequest &Request;
  const Assumptions &Assumed;
  bool HasErrors;
  std::vector<Conditional> Open;
  std::vector<clang::SourceRange> Regions;
  std::set<clang::SourceLocation> Points;
  llvm::StringSet<> Tainted;
  std::string Skipped;
  llvm::StringSet<> SkippedWords;
};

} // namespace ocltidy::frontend

#endif
