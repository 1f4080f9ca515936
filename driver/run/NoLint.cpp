// Follows clang-tidy: a directive counts anywhere in the text, its list ends on
// the same line, and a block ends at a NOLINTEND with the same list.

#include "driver/run/NoLint.h"
#include "driver/support/Paths.h"
#include "driver/support/TextFile.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace ocltidy::driver {
namespace {

struct Directive {
  size_t Offset;
  StringRef Name;
  /// Without its spaces; nothing when there are no parentheses.
  std::optional<std::string> List;

  std::vector<Glob> checks() const {
    std::vector<Glob> Globs = parseGlobs(List.value_or("*"));
    erase_if(Globs, [](const Glob &G) { return G.Negative; });
    return Globs;
  }
};

std::vector<Directive> findDirectives(StringRef Text) {
  std::vector<Directive> Found;
  for (size_t At = 0; (At = Text.find("NOLINT", At)) != StringRef::npos;) {
    Directive &D = Found.emplace_back();
    D.Offset = At;
    D.Name = Text.drop_front(At).take_while(isAlpha);
    At += D.Name.size();
    if (StringRef Rest = Text.drop_front(At); Rest.consume_front("(")) {
      const size_t Close = Rest.find_first_of(")\n");
      if (Close != StringRef::npos && Rest[Close] == ')') {
        D.List = Rest.take_front(Close).str();
        erase_if(*D.List, isSpace);
      }
    }
  }
  return Found;
}

} // namespace

NoLintComments::NoLintComments(StringRef Text) {
  const auto NextLine = [&](size_t Offset) {
    const size_t End =
        std::min(Text.find_first_of("\r\n", Offset), Text.size());
    return End + (Text.substr(End).starts_with("\r\n") ? 2 : 1);
  };
  const auto NoteUnmatched = [&](const Directive &D) {
    Unmatched.push_back(Text.take_front(D.Offset).count('\n') + 1);
  };

  std::vector<Directive> Open;
  for (const Directive &D : findDirectives(Text)) {
    const size_t Next = NextLine(D.Offset);
    if (D.Name == "NOLINT") {
      Ranges.push_back({lineStart(Text, D.Offset), Next, D.checks()});
    } else if (D.Name == "NOLINTNEXTLINE") {
      Ranges.push_back({Next, NextLine(Next), D.checks()});
    } else if (D.Name == "NOLINTBEGIN") {
      Open.push_back(D);
    } else if (D.Name == "NOLINTEND") {
      if (Open.empty() || Open.back().List != D.List) {
        NoteUnmatched(D);
        continue;
      }
      Ranges.push_back({Open.back().Offset, D.Offset, D.checks()});
      Open.pop_back();
    }
  }
  for_each(Open, NoteUnmatched);
}

bool NoLintComments::suppress(StringRef Check, size_t Offset) const {
  return any_of(Ranges, [&](const Range &R) {
    return Offset >= R.Begin && Offset < R.End && selects(R.Checks, Check);
  });
}

void applyNoLint(Results &Run, Sources &Files) {
  StringMap<NoLintComments> ByFile;
  Run.Suppressed += std::erase_if(Run.Findings, [&](const Finding &F) {
    const auto [It, IsNew] =
        ByFile.try_emplace(F.At.File, Files.text(F.At.File));
    if (IsNew)
      for (const unsigned Line : It->second.unmatched())
        printWarning(displayPath(F.At.File) + ":" + Twine(Line) +
                     ": this NOLINTBEGIN or NOLINTEND has no partner with the "
                     "same checks, and hides nothing");
    return It->second.suppress(F.Check, F.At.Offset);
  });
}

} // namespace ocltidy::driver
