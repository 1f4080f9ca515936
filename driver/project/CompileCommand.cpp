// Cleans up command lines as build systems write them. Flags that Clang does
// not know may stay: the parser passes over them.

#include "driver/project/CompileCommand.h"
#include "checks/ir/Records.h"
#include "driver/project/FileKinds.h"
#include "driver/support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace ocltidy::driver {
namespace {

/// A program that runs the compiler, or a variable that is set for it.
bool isLauncher(StringRef Word) {
  static constexpr StringLiteral Names[] = {"ccache", "sccache",    "distcc",
                                            "icecc",  "buildcache", "env"};
  return is_contained(Names, sys::path::stem(Word)) ||
         (!Word.starts_with("-") && Word.split('/').first.contains('='));
}

bool isDroppedWithValue(StringRef Flag) {
  static constexpr StringLiteral Flags[] = {
      "-o",     "-MF",   "-MT",
      "-MQ",    "-MJ",   "--serialize-diagnostics",
      "-mllvm", "-arch", "-gen-cdb-fragment-path"};
  return is_contained(Flags, Flag);
}

bool isDropped(StringRef Flag) {
  static constexpr StringLiteral Flags[] = {"-c", "-S",   "-E",       "-v",
                                            "--", "-###", "--version"};
  static constexpr StringLiteral Prefixes[] = {
      "-M",       "-save-temps",   "--save-temps", "-ftime-",
      "-fmodule", "-fcxx-modules", "-mtune=",      "-mfpmath=",
      "-print-",  "-dump"};
  return is_contained(Flags, Flag) || any_of(Prefixes, [&](StringRef Prefix) {
           return Flag.starts_with(Prefix);
         });
}

/// Whether the next word belongs to \p Flag, whatever it looks like.
bool takesValue(StringRef Flag) {
  return Flag == "-include" || Flag == "-imacros" || Flag.starts_with("-X");
}

} // namespace

Error CompileCommand::setCommandLine(ArrayRef<std::string> Line) {
  Line = Line.drop_while(isLauncher);
  if (!Line.empty() && !Line.front().starts_with('-')) {
    Compiler = Line.front();
    Line = Line.drop_front();
  }
  return addFlags(Line);
}

Error CompileCommand::addFlags(ArrayRef<std::string> More) {
  SmallVector<const char *> Words;
  for (const std::string &Word : More)
    Words.push_back(Word.c_str());
  BumpPtrAllocator Arena;
  if (Error E = cl::ExpansionContext(Arena, cl::TokenizeGNUCommandLine)
                    .setCurrentDir(Directory)
                    .expandResponseFiles(Words))
    return E;

  for (size_t I = 0; I < Words.size(); ++I) {
    const StringRef Word = Words[I];
    const bool HasNext = I + 1 != Words.size();
    if (Word.starts_with("@"))
      return createStringError("the response file '" + Word.drop_front() +
                               "' does not exist");
    if (Word == "-o" && HasNext) {
      Output = absolutePath(Words[++I], Directory);
    } else if (isDroppedWithValue(Word)) {
      ++I;
    } else if (takesValue(Word) && HasNext) {
      Flags.push_back(Word.str());
      Flags.emplace_back(Words[++I]);
    } else if (Word == "-x" && HasNext) {
      Language = Words[++I];
    } else if (Word.starts_with("-xc") || Word.starts_with("-xobj")) {
      Language = Word.drop_front(2);
    } else if (!isDropped(Word) &&
               (Word.starts_with("-") ||
                sys::path::filename(Word) != sys::path::filename(File))) {
      Flags.push_back(Word.str());
    }
  }
  return Error::success();
}

bool CompileCommand::isHostCode() const {
  static constexpr StringLiteral Languages[] = {"c", "c++", "objective-c",
                                                "objective-c++"};
  if (!Language.empty() && Language != "none")
    return is_contained(Languages, Language);
  return isSource(File);
}

bool CompileCommand::isC() const {
  return Language.empty() ? File.ends_with(".c") &&
                                !sys::path::filename(Compiler).contains("++")
                          : Language == "c";
}

std::vector<std::string> CompileCommand::arguments() const {
  // Clang looks for the C++ library beside the compiler.
  std::vector<std::string> Line = {StringRef(Compiler).contains('/')
                                       ? absolutePath(Compiler, Directory)
                                       : "/usr/bin/" + Compiler};
  if (!Language.empty())
    append_range(Line, ArrayRef<std::string>{"-x", Language});
  // Of several inputs, the parser takes the first.
  Line.push_back(File);
  append_range(Line, Flags);
  return Line;
}

std::string CompileCommand::identity() const {
  return ir::toBytes(Directory) + ir::toBytes(arguments());
}

std::vector<std::string> splitCommandLine(StringRef Line) {
  std::vector<std::string> Words;
  bool InWord = false;
  char Quote = 0;
  for (size_t I = 0; I != Line.size(); ++I) {
    const char C = Line[I];
    if (!Quote && isSpace(C)) {
      InWord = false;
      continue;
    }
    if (!std::exchange(InWord, true))
      Words.emplace_back();
    const bool Escapes =
        C == '\\' && I + 1 != Line.size() &&
        (!Quote || (Quote == '"' && StringRef("\"\\$`").contains(Line[I + 1])));
    if (Escapes)
      Words.back() += Line[++I];
    else if (Quote ? C == Quote : C == '"' || C == '\'')
      Quote = Quote ? '\0' : C;
    else
      Words.back() += C;
  }
  return Words;
}

} // namespace ocltidy::driver
