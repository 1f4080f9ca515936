#include "checks/binding/BuildOptions.h"
#include "checks/binding/KernelFiles.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"

using llvm::StringRef;
using ocltidy::eval::Piece;

namespace ocltidy::binding {

static constexpr char UnknownText = '\1', UnknownNumber = '\2';

/// Each option with its value, also where a space parts the two.
static std::vector<std::string> splitOptions(const eval::Text *Options) {
  std::string Line;
  for (const Piece &Part : Options ? Options->Pieces : llvm::ArrayRef<Piece>())
    Line += Part.Kind == Piece::Literal  ? Part.Text.str()
            : Part.Kind == Piece::Number ? std::string(1, UnknownNumber)
                                         : std::string(1, UnknownText);
  llvm::BumpPtrAllocator Arena;
  llvm::StringSaver Saver(Arena);
  llvm::SmallVector<const char *> Words;
  llvm::cl::TokenizeGNUCommandLine(Line, Saver, Words);
  std::vector<std::string> Split;
  for (size_t Next = 0; Next < Words.size(); ++Next) {
    std::string &Word = Split.emplace_back(Words[Next]);
    if ((Word == "-D" || Word == "-I" || Word == "-U") &&
        Next + 1 < Words.size())
      Word += Words[++Next];
  }
  return Split;
}

void readOptions(const eval::Text *Options, llvm::ArrayRef<std::string> Folders,
                 ir::KernelRequest &Request) {
  Request.MoreOptions = !Options;
  for (std::string &Word : splitOptions(Options)) {
    StringRef Option = Word;
    bool HasText = Option.contains(UnknownText);
    if (Option.consume_front("-I")) {
      for (const std::string &Folder :
           HasText ? Folders.take_front(0) : Folders)
        Request.IncludeDirectories.push_back(joinPath(Folder, Option));
      continue;
    }
    Request.MoreOptions |= HasText;
    auto [Name, Definition] = Option.split('=');
    if (Name.find_first_of("\1\2") != StringRef::npos)
      continue;
    bool IsKnown = Definition.find_first_of("\1\2") == StringRef::npos;
    if (Name.starts_with("-D") && !IsKnown) {
      Request.UnknownMacros.push_back(Name.drop_front(2).str());
      // Any digit parses where a number goes; nothing can stand in for text.
      std::replace(Word.begin(), Word.end(), UnknownNumber, '1');
      IsKnown = !HasText;
    }
    bool Matters = Name.starts_with("-D") || Name.starts_with("-U") ||
                   Name == "-cl-std" || Name == "-cl-uniform-work-group-size";
    if (IsKnown && Matters)
      Request.Options.push_back(Word);
  }
}

bool mayChangeLanguage(const eval::Text *Options) {
  return llvm::any_of(splitOptions(Options), [](StringRef Option) {
    return Option.starts_with("-x") || Option.starts_with("-include") ||
           Option.starts_with("-X") || Option.starts_with("-Wf") ||
           Option.starts_with("--") || Option.starts_with("@");
  });
}

static constexpr llvm::StringLiteral StandardOptions[] = {
    "-cl-denorms-are-zero",
    "-cl-fast-relaxed-math",
    "-cl-finite-math-only",
    "-cl-fp32-correctly-rounded-divide-sqrt",
    "-cl-kernel-arg-info",
    "-cl-mad-enable",
    "-cl-no-signed-zeros",
    "-cl-no-subgroup-ifp",
    "-cl-opt-disable",
    "-cl-single-precision-constant",
    "-cl-strict-aliasing",
    "-cl-uniform-work-group-size",
    "-cl-unsafe-math-optimizations"};

static std::optional<InvalidOption> checkOption(StringRef Option) {
  auto Invalid = [&](const llvm::Twine &Why) {
    return InvalidOption{Option.str(), Why.str()};
  };
  if (StringRef Version = Option; Version.consume_front("-cl-std=")) {
    if (Version.consume_front_insensitive("CL") &&
        (Version.empty() || Version.starts_with_insensitive("C++") ||
         (Version.size() == 3 && Version[1] == '.')))
      return std::nullopt;
    // One vendor has called its dialect "c++".
    if (Version.contains("++"))
      return std::nullopt;
    return Invalid("names no version such as 'CL1.2'");
  }
  if (Option == "-D" || Option.starts_with("-D=") || Option.starts_with("-D-"))
    return Invalid("names no macro");
  if (llvm::is_contained(StandardOptions, Option))
    return std::nullopt;
  for (StringRef Standard : StandardOptions) {
    if (Option.starts_with((Standard + "-").str()) &&
        (Option.substr(Standard.size()).starts_with("-cl-") ||
         llvm::isUpper(Option.substr(Standard.size() + 1, 1).str()[0])))
      return Invalid("is two options with no space between them");
    // The specification has spelt one option "-cl-no-signed-zeroes".
    if (Option.edit_distance(Standard, true, 2) <= 2 &&
        !Option.ends_with("zeroes"))
      return Invalid("is a misspelling of '" + Standard + "'");
  }
  return std::nullopt;
}

std::optional<InvalidOption> findInvalidOption(const eval::Text *Options) {
  // A vendor's option may take a value, and a folder's name may hold a space.
  bool MayBeValue = false;
  for (const std::string &Word : splitOptions(Options)) {
    StringRef Option = Word;
    if (Option.contains(UnknownText))
      return std::nullopt;
    if (Option.empty() || Option.contains(UnknownNumber))
      continue;
    if (std::optional<InvalidOption> Found = checkOption(Option))
      return Found;
    if (Option.starts_with("-"))
      MayBeValue = !Option.starts_with("-D") &&
                   !Option.starts_with("-cl-std=") &&
                   !llvm::is_contained(StandardOptions, Option);
    else if (!MayBeValue && !Option.starts_with("@"))
      return InvalidOption{Word, "does not start with '-'"};
  }
  return std::nullopt;
}

} // namespace ocltidy::binding
