#include "driver/project/WindowsCommand.h"
#include "driver/support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace ocltidy::driver {

static constexpr auto Windows = sys::path::Style::windows_slash;

/// \p Relative under \p Folder, whatever its case is here; empty if it is not
/// there.
static std::string findIgnoringCase(std::string Folder, StringRef Relative) {
  for (const StringRef Name : split(Relative, '/')) {
    std::string Found = absolutePath(Name, Folder);
    std::error_code Code;
    if (!sys::fs::exists(Found)) {
      Found.clear();
      for (sys::fs::directory_iterator It(Folder, Code), End;
           !Code && It != End; It.increment(Code))
        if (sys::path::filename(It->path()).equals_insensitive(Name))
          Found = It->path();
    }
    if ((Folder = Found).empty())
      break;
  }
  return Folder;
}

namespace {

/// Finds on this machine what a command names.
class Relocation {
public:
  Relocation(StringRef Directory, StringRef File, StringRef Home)
      : Directory(Home) {
    this->Directory = absolute(Directory);
    // The longest end of the file's path that leads to a file tells where the
    // project lies.
    const std::string Full = absolute(File);
    for (size_t Slash = Full.find('/');
         !Full.starts_with('/') && Slash != std::string::npos;
         Slash = Full.find('/', Slash + 1))
      for (StringRef Above = Home; !Above.empty();
           Above = sys::path::parent_path(Above))
        if (!findIgnoringCase(Above.str(), Full.substr(Slash + 1)).empty()) {
          From = Full.substr(0, Slash);
          To = Above;
          return;
        }
  }

  /// Empty for what is not on this machine.
  std::string find(StringRef Path) const {
    const std::string Full = absolute(Path);
    StringRef Rest = Full;
    if (Rest.starts_with("/"))
      return findIgnoringCase("/", Rest);
    return !From.empty() && Rest.consume_front_insensitive(From) &&
                   (Rest.empty() || Rest.starts_with("/"))
               ? findIgnoringCase(To, Rest)
               : "";
  }

  /// A macro often holds the path of the kernels.
  std::string replaceIn(StringRef Text) const {
    return From.empty() ? Text.str() : join(split(Text, From), To);
  }

private:
  std::string absolute(StringRef Path) const {
    SmallString<256> Full(sys::path::has_root_directory(Path, Windows)
                              ? Path.str()
                              : Directory + "/" + Path.str());
    sys::path::remove_dots(Full, /*remove_dot_dot=*/true, Windows);
    return sys::path::convert_to_slash(Full, Windows);
  }

  std::string Directory, From, To;
};

} // namespace

std::vector<std::string> splitWindowsLine(StringRef Line) {
  BumpPtrAllocator Arena;
  StringSaver Saver(Arena);
  SmallVector<StringRef> Words;
  cl::TokenizeWindowsCommandLineNoCopy(Line, Saver, Words);
  return {Words.begin(), Words.end()};
}

bool isWindowsCommand(ArrayRef<std::string> Line) {
  const auto IsCompiler = [](StringRef Word) {
    const std::string Name = sys::path::filename(Word, Windows).lower();
    return Name == "cl" || Name == "cl.exe" || Name.starts_with("clang-cl");
  };
  // It may follow a launcher, such as sccache.
  return is_contained(Line, "--driver-mode=cl") ||
         (!Line.empty() && IsCompiler(Line[0])) ||
         (Line.size() > 1 && !Line[1].starts_with('-') && IsCompiler(Line[1]));
}

/// \p Line with the response files that are on this machine.
static std::vector<std::string> expand(ArrayRef<std::string> Line,
                                       const Relocation &Paths) {
  std::vector<std::string> Words;
  for (const StringRef Word : Line) {
    const std::string File =
        Word.starts_with("@") ? Paths.find(Word.substr(1)) : "";
    if (File.empty()) {
      Words.push_back(Word.str());
      continue;
    }
    const std::string Reference = "@" + File;
    SmallVector<const char *> More{Reference.c_str()};
    BumpPtrAllocator Arena;
    consumeError(cl::ExpansionContext(Arena, cl::TokenizeWindowsCommandLine)
                     .expandResponseFiles(More));
    append_range(Words, More);
  }
  return Words;
}

Error translateWindowsCommand(ArrayRef<std::string> Line, StringRef Directory,
                              StringRef File, StringRef Home,
                              CompileCommand &Into) {
  const Relocation Paths(Directory, File, Home);
  const std::string Here = Paths.find("."), Source = Paths.find(File);
  Into = {.Directory = Here.empty() ? Home.str() : Here,
          .File = Source.empty() ? absolutePath(File, Home) : Source,
          .Flags = {"-fms-extensions"}};
  if (Source.empty())
    return createStringError(
        "it is for cl.exe, and no end of the file's path leads to a file in or "
        "above the database's folder");

  const std::vector<std::string> Words = expand(Line, Paths);
  std::vector<std::string> Flags;
  for (size_t I = 1; I < Words.size() && Words[I] != "--"; ++I) {
    StringRef Word = Words[I];
    if (Word == File || !(Word.consume_front("/") || Word.consume_front("-")))
      continue;
    const auto Value = [&] {
      return Word.empty() && I + 1 != Words.size() ? StringRef(Words[++I])
                                                   : Word;
    };
    if (Word.consume_front("I") || Word.consume_front("external:I") ||
        Word.consume_front("imsvc")) {
      const char *Flag = Words[I][1] == 'I' ? "-I" : "-isystem";
      if (const std::string Folder = Paths.find(Value()); !Folder.empty())
        Flags.push_back(Flag + Folder);
    } else if (Word.consume_front("FI")) {
      const StringRef Header = Value();
      if (const std::string Found = Paths.find(Header);
          !Found.empty() || !sys::path::has_root_directory(Header, Windows))
        append_range(Flags, ArrayRef<std::string>{"-include", Found.empty()
                                                                  ? Header.str()
                                                                  : Found});
    } else if (Word.consume_front("D")) {
      // These would lead to <windows.h>.
      if (const StringRef Macro = Value(); !is_contained(
              {"WIN32", "WIN64", "WINDOWS"}, Macro.split('=').first.trim('_')))
        Flags.push_back("-D" + Paths.replaceIn(Macro));
    } else if (Word.consume_front("U")) {
      Flags.push_back("-U" + Value().str());
    } else if (Word.consume_front("std:")) {
      Flags.push_back("-std=gnu" + StringSwitch<StringRef>(Word)
                                       .Case("c++latest", "++23")
                                       .Case("c++23preview", "++23")
                                       .Case("clatest", "23")
                                       .Default(Word.substr(1))
                                       .str());
    } else if (Word.consume_front("clang:")) {
      Flags.push_back(Word.str());
    } else if (Word == "TP" || Word == "TC" || Word.starts_with("Tp") ||
               Word.starts_with("Tc")) {
      Into.Language = toLower(Word[1]) == 'p' ? "c++" : "c";
    } else if (Word.consume_front("Zp")) {
      Flags.push_back("-fpack-struct=" + (Word.empty() ? "1" : Word.str()));
    } else if (Word == "J") {
      Flags.emplace_back("-funsigned-char");
    }
  }
  return Into.addFlags(Flags);
}

} // namespace ocltidy::driver
