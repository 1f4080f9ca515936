#include "checks/frontend/Uncertainty.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace ocltidy::frontend {

static bool isWordChar(char C) { return isAsciiIdentifierContinue(C); }

SmallVector<StringRef> words(StringRef Text) {
  SmallVector<StringRef> Words;
  while (!(Text = Text.drop_until(isWordChar)).empty()) {
    StringRef Word = Text.take_while(isWordChar);
    if (!isDigit(Word.front()))
      Words.push_back(Word);
    Text = Text.drop_front(Word.size());
  }
  return Words;
}

/// The directive that starts \p Text, without its comment.
static StringRef logicalLine(StringRef Text) {
  size_t End = Text.find('\n');
  while (End != StringRef::npos && Text.take_front(End).rtrim().ends_with("\\"))
    End = Text.find('\n', End + 1);
  return Text.take_front(End).split("//").first.split("/*").first;
}

static bool dependsOnDevice(StringRef Macro) {
  bool Settled = Macro == "__cplusplus" || Macro.starts_with("__CUDA") ||
                 Macro.starts_with("__HIP") || Macro == "__ENDIAN_LITTLE__" ||
                 Macro == "__OPENCL_VERSION__" ||
                 Macro == "__OPENCL_C_VERSION__";
  return !Settled && (Macro.starts_with("cl_") || Macro.starts_with("__") ||
                      Macro.starts_with("FP_FAST_FMA"));
}

/// Whether the `#ifndef Macro` that starts \p Text opens an include guard.
static bool isIncludeGuard(StringRef Text, StringRef Macro) {
  StringRef Next = logicalLine(Text.split('\n').second.ltrim()).rtrim();
  return Next.consume_back(Macro) &&
         words(Next) == SmallVector<StringRef>{"define"};
}

Uncertainty::Uncertainty(const Preprocessor &PP,
                         const ir::KernelRequest &Request,
                         const Assumptions &Assumed)
    : PP(PP), SM(PP.getSourceManager()), Request(Request), Assumed(Assumed),
      HasErrors(!Assumed.isEmpty()) {
  for (const std::string &Macro : Request.UnknownMacros)
    Tainted.insert(Macro);
}

bool Uncertainty::touches(SourceRange Range) const {
  CharSourceRange Written = SM.getExpansionRange(Range);
  auto First = Points.lower_bound(Written.getBegin());
  return First != Points.end() && *First <= Written.getEnd();
}

void Uncertainty::noteError(SourceLocation Loc) {
  HasErrors = true;
  if (Loc.isValid())
    Points.insert(SM.getExpansionLoc(Loc));
}

/// The words that decide what the host must pass, for the list of parameters
/// that starts \p Text.
static SmallVector<StringRef> wordsOfParameters(StringRef Text) {
  SmallVector<StringRef> Found;
  for (StringRef Parameter : llvm::split(Text.split(')').first, ',')) {
    SmallVector<StringRef> Words = words(Parameter);
    bool IsPointer = Parameter.contains('*');
    for (StringRef Word : ArrayRef(Words).drop_back(!Words.empty()))
      if (Word != "const" &&
          (!IsPointer || Word.ends_with("global") || Word.ends_with("local") ||
           Word.ends_with("constant")))
        Found.push_back(Word.ltrim('_'));
    Found.push_back(IsPointer ? "*" : ",");
  }
  return Found;
}

bool Uncertainty::alternativesAgree(const FunctionDecl &Kernel) const {
  StringRef Name = Kernel.getName(), Own = restOfFile(Kernel.getLocation());
  if (!Own.consume_front(Name) || !Own.ltrim().starts_with("("))
    return false;
  SmallVector<StringRef> Wanted = wordsOfParameters(Own);
  return llvm::all_of(words(Skipped), [&](StringRef Word) {
    StringRef Rest = StringRef(Skipped).substr(Word.end() - Skipped.data());
    return Word != Name ||
           (Rest.ltrim().starts_with("(") && wordsOfParameters(Rest) == Wanted);
  });
}

bool Uncertainty::couldReplace(const NamedDecl &D) const {
  if (D.isInvalidDecl() ||
      (D.getIdentifier() && Assumed.Types.contains(D.getName().str())))
    return true;
  // An unnamed record goes by the name of its typedef, which is asked too.
  return D.getIdentifier() && SkippedWords.contains(D.getName()) &&
         maySkip(D.getLocation());
}

bool Uncertainty::maySkip(SourceLocation Loc) const {
  return llvm::any_of(Regions, [&](SourceRange Region) {
    return SM.isPointWithin(SM.getExpansionLoc(Loc), Region.getBegin(),
                            Region.getEnd());
  });
}

StringRef Uncertainty::restOfFile(SourceLocation Loc) const {
  auto [ID, Offset] = SM.getDecomposedExpansionLoc(Loc);
  return SM.getBufferData(ID).substr(Offset);
}

bool Uncertainty::isUnknown(StringRef Macro, unsigned Depth) const {
  if (Tainted.contains(Macro))
    return true;
  const MacroInfo *Info = PP.getMacroInfo(PP.getIdentifierInfo(Macro));
  if (!Info)
    return dependsOnDevice(Macro) ||
           ((Request.MoreOptions || Assumed.LacksHeader) &&
            !Macro.starts_with("__"));
  SourceLocation Defined = Info->getDefinitionLoc();
  if (SM.isInSystemHeader(Defined) || SM.isWrittenInBuiltinFile(Defined))
    return dependsOnDevice(Macro);
  return Depth > 8 || llvm::any_of(Info->tokens(), [&](const Token &Part) {
           return Part.is(tok::identifier) &&
                  Info->getParameterNum(Part.getIdentifierInfo()) < 0 &&
                  isUnknown(Part.getIdentifierInfo()->getName(), Depth + 1);
         });
}

bool Uncertainty::isUnknownCondition(SourceLocation Directive) const {
  StringRef Line = logicalLine(restOfFile(Directive));
  bool AsksForVersion = llvm::any_of(Request.Options, [](StringRef Option) {
    return Option.starts_with("-cl-std=");
  });
  if (Line.find_first_of("<>=") != Line.npos &&
      (Line.contains("__OPENCL_VERSION__") ||
       (Line.contains("__OPENCL_C_VERSION__") && !AsksForVersion)))
    return true;
  return llvm::any_of(llvm::drop_begin(words(Line)), [&](StringRef Word) {
    return Word != "defined" && isUnknown(Word);
  });
}

bool Uncertainty::inUncertainBranch() const {
  return llvm::any_of(Open, [](const Conditional &C) { return C.Uncertain; });
}

void Uncertainty::open(SourceLocation Loc, bool Uncertain) {
  Open.push_back({Loc, Uncertain && !SM.isInSystemHeader(Loc)});
}

void Uncertainty::FileChanged(SourceLocation Loc, FileChangeReason Reason,
                              SrcMgr::CharacteristicKind, FileID) {
  if (Reason == EnterFile && SM.getFileID(Loc) == SM.getMainFileID())
    for (uint32_t Offset : Request.Placeholders)
      Points.insert(SM.getComposedLoc(SM.getMainFileID(), Offset));
}

void Uncertainty::MacroDefined(const Token &Name,
                               const MacroDirective *Directive) {
  const MacroInfo *Info = Directive->getMacroInfo();
  if (inUncertainBranch() ||
      touches({Info->getDefinitionLoc(), Info->getDefinitionEndLoc()}))
    Tainted.insert(Name.getIdentifierInfo()->getName());
}

void Uncertainty::MacroExpands(const Token &Name, const MacroDefinition &,
                               SourceRange Range, const MacroArgs *) {
  if (Tainted.contains(Name.getIdentifierInfo()->getName()))
    Points.insert(SM.getExpansionLoc(Range.getBegin()));
}

void Uncertainty::If(SourceLocation Loc, SourceRange, ConditionValueKind) {
  open(Loc, !SM.isInSystemHeader(Loc) && isUnknownCondition(Loc));
}

void Uncertainty::Elif(SourceLocation Loc, SourceRange,
                       ConditionValueKind Value, SourceLocation) {
  if (Value != CVK_NotEvaluated && !Open.empty() && !SM.isInSystemHeader(Loc))
    Open.back().Uncertain |= isUnknownCondition(Loc);
}

void Uncertainty::Ifdef(SourceLocation Loc, const Token &Name,
                        const MacroDefinition &) {
  open(Loc, isUnknown(Name.getIdentifierInfo()->getName()));
}

void Uncertainty::Ifndef(SourceLocation Loc, const Token &Name,
                         const MacroDefinition &) {
  StringRef Macro = Name.getIdentifierInfo()->getName();
  open(Loc, isUnknown(Macro) && !isIncludeGuard(restOfFile(Loc), Macro));
}

void Uncertainty::Endif(SourceLocation Loc, SourceLocation) {
  if (Open.empty())
    return;
  if (Open.back().Uncertain) {
    Regions.emplace_back(Open.back().Begin, Loc);
    Points.insert({Open.back().Begin, Loc});
  }
  Open.pop_back();
}

void Uncertainty::SourceRangeSkipped(SourceRange Range, SourceLocation) {
  // Clang reports a skipped range after the #endif that ends it.
  bool JustClosed = !Regions.empty() &&
                    Range.getBegin() <= Regions.back().getEnd() &&
                    Regions.back().getEnd() <= Range.getEnd();
  if (!JustClosed && !inUncertainBranch())
    return;
  StringRef Text = Lexer::getSourceText(CharSourceRange::getCharRange(Range),
                                        SM, PP.getLangOpts());
  Skipped += Text;
  StringRef Previous;
  for (StringRef Word : words(Text)) {
    SkippedWords.insert(Word);
    if (Previous == "define" || Previous == "undef")
      Tainted.insert(Word);
    Previous = Word;
  }
}

} // namespace ocltidy::frontend
