// The directives that lead a file, in a form that means the same in any file.

#include "driver/parse/Preamble.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace ocltidy::driver {
namespace {

struct Line {
  /// Each with the space before it.
  std::vector<std::string> Words;
  size_t Begin = 0, End = 0;
};

/// The lines up to the first that is no directive.
std::vector<Line> readDirectives(StringRef Source) {
  LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.LineComment = true;
  Lexer Raw(SourceLocation(), Language, Source.begin(), Source.begin(),
            Source.end());
  std::vector<Line> Lines;
  for (Token Next; Raw.LexFromRawLexer(Next), Next.isNot(tok::eof);) {
    const size_t End = Raw.getBufferLocation() - Source.begin(),
                 Begin = End - Next.getLength();
    if (Next.isAtStartOfLine() || Lines.empty()) {
      if (Next.isNot(tok::hash))
        break;
      Lines.push_back({.Begin = Begin});
    }
    Line &Last = Lines.back();
    Last.Words.push_back(
        (Last.Words.size() > 1 && Next.hasLeadingSpace() ? " " : "") +
        Source.slice(Begin, End).str());
    Last.End = End;
  }
  return Lines;
}

/// Returns false for a directive whose meaning depends on the file that has it.
bool detach(std::vector<std::string> &Words, ArrayRef<std::string> Folders,
            llvm::vfs::FileSystem &Files) {
  static constexpr StringRef Portable[] = {"define", "undef",  "if",   "ifdef",
                                           "ifndef", "elif",   "else", "endif",
                                           "error",  "warning"};
  if (Words.size() < 3 || Words[1] != "include")
    return Words.size() > 1 && llvm::is_contained(Portable, Words[1]) &&
           llvm::none_of(Words, [](StringRef Word) {
             return Word.contains("__has_include");
           });
  StringRef Header = StringRef(Words[2]).trim();
  if (!Header.consume_front("\"") || !Header.consume_back("\""))
    return Header == "<";
  for (const std::string &Folder : Folders) {
    SmallString<256> Path(Folder + "/" + Header.str());
    llvm::sys::path::remove_dots(Path);
    if (Files.exists(Path)) {
      Words[2] = (" \"" + Path + "\"").str();
      break;
    }
  }
  return true;
}

} // namespace

std::vector<Directive> readPreamble(StringRef Source,
                                    ArrayRef<std::string> Folders,
                                    llvm::vfs::FileSystem &Files) {
  std::vector<Directive> Whole;
  Directive Open;
  int Depth = 0;
  for (Line &One : readDirectives(Source)) {
    if (!detach(One.Words, Folders, Files))
      break;
    if (Depth == 0)
      Open = {.Begin = One.Begin};
    Open.Text += llvm::join(One.Words, "") + "\n";
    Open.End = One.End;
    Depth += One.Words[1].starts_with("if") - (One.Words[1] == "endif");
    if (Depth == 0)
      Whole.push_back(Open);
  }
  return Whole;
}

} // namespace ocltidy::driver
