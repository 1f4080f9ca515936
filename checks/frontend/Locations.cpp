#include "checks/frontend/Locations.h"
#include "checks/frontend/Libraries.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace ocltidy::frontend {

const ir::File *Locations::file(FileID ID) {
  auto [Slot, New] = Files.try_emplace(ID, nullptr);
  OptionalFileEntryRef Entry = New ? SM.getFileEntryRefForID(ID) : std::nullopt;
  if (Entry) {
    llvm::SmallString<256> Path = Entry->getName();
    SM.getFileManager().makeAbsolutePath(Path);
    llvm::sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
    Slot->second = Out.make(ir::File{
        Out.intern(Path), SM.isInSystemHeader(SM.getLocForStartOfFile(ID)) ||
                              isFirstBindingsFile(Path)});
  }
  return Slot->second;
}

ir::Location Locations::point(SourceLocation Loc) {
  if (Loc.isInvalid())
    return {};
  auto [ID, Offset] = SM.getDecomposedLoc(SM.getFileLoc(Loc));
  const ir::File *In = file(ID);
  if (!In)
    return {};
  return {In, Offset, SM.getLineNumber(ID, Offset),
          SM.getColumnNumber(ID, Offset)};
}

ir::Location Locations::range(SourceRange Range) {
  ir::Location Loc = point(Range.getBegin());
  if (!Loc.In || Loc.In->Library || Range.isInvalid())
    return Loc;
  CharSourceRange Chars = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(Range), SM, PP.getLangOpts());
  if (Chars.isValid() && SM.getFileOffset(Chars.getBegin()) == Loc.Offset)
    Loc.Length = SM.getFileOffset(Chars.getEnd()) - Loc.Offset;
  return Loc;
}

bool Locations::isInMacroBody(SourceLocation Loc) const {
  while (SM.isMacroArgExpansion(Loc))
    Loc = SM.getImmediateSpellingLoc(Loc);
  return Loc.isMacroID();
}

StringRef Locations::constantName(SourceLocation Loc) {
  if (!isInMacroBody(Loc))
    return {};
  StringRef Name = Lexer::getImmediateMacroName(Loc, SM, PP.getLangOpts());
  const MacroInfo *Macro = PP.getMacroInfo(PP.getIdentifierInfo(Name));
  if (!Macro || !Macro->isObjectLike() || Macro->tokens_empty() ||
      Macro->getNumTokens() > 3)
    return {};
  bool JustTheLiteral =
      Macro->getNumTokens() == 1 || Macro->tokens().front().is(tok::l_paren);
  return JustTheLiteral ? Out.intern(Name) : StringRef();
}

StringRef Locations::flagName(SourceLocation Loc) {
  if (!isInMacroBody(Loc))
    return {};
  StringRef Name = Lexer::getImmediateMacroName(Loc, SM, PP.getLangOpts());
  return Name.starts_with("CL_") ? Out.intern(Name) : StringRef();
}

} // namespace ocltidy::frontend
