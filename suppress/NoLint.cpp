// Follows clang-tidy: a directive counts anywhere in the text, its list ends on
// the same line, and a block ends at a NOLINTEND with the same list.

#include "suppress/NoLint.h"

#include "suppress/Anchor.h"

#include <algorithm>
#include <fnmatch.h>
#include <optional>
#include <sstream>

namespace ocltidy::suppress {
namespace {

struct Directive {
  size_t Offset;
  std::string_view Name;
  /// Without its spaces; nothing when there are no parentheses.
  std::optional<std::string> List;

  std::string checks() const { return List.value_or("*"); }
};

} // namespace

static std::vector<Directive> findDirectives(std::string_view Text) {
  std::vector<Directive> Found;
  for (size_t At = 0; (At = Text.find("NOLINT", At)) != Text.npos;) {
    const auto End =
        std::find_if_not(Text.begin() + At, Text.end(),
                         [](unsigned char C) { return std::isalpha(C); });
    Directive &D = Found.emplace_back(Directive{At, {Text.begin() + At, End}});
    At += D.Name.size();
    const std::string_view Rest = Text.substr(At);
    if (const size_t Close =
            Rest.starts_with('(') ? Rest.find_first_of(")\n") : Rest.npos;
        Close != Rest.npos && Rest[Close] == ')')
      D.List = withoutSpaces(Rest.substr(1, Close - 1));
  }
  return Found;
}

NoLintComments::NoLintComments(std::string_view Text) {
  const auto NoteUnmatched = [&](const Directive &D) {
    Unmatched.push_back(std::ranges::count(Text.substr(0, D.Offset), '\n') + 1);
  };

  std::vector<Directive> Open;
  for (const Directive &D : findDirectives(Text)) {
    const size_t Next = nextLine(Text, D.Offset);
    if (D.Name == "NOLINT") {
      Ranges.push_back({lineStart(Text, D.Offset), Next, D.checks()});
    } else if (D.Name == "NOLINTNEXTLINE") {
      Ranges.push_back({Next, nextLine(Text, Next), D.checks()});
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
  std::ranges::for_each(Open, NoteUnmatched);
}

bool NoLintComments::suppress(const std::string &Check, size_t Offset) const {
  return std::ranges::any_of(Ranges, [&](const Range &R) {
    if (Offset < R.Begin || Offset >= R.End)
      return false;
    // A negative glob matches no name, and so is ignored.
    std::istringstream Globs(R.Checks);
    for (std::string Glob; std::getline(Globs, Glob, ',');)
      if (fnmatch(Glob.c_str(), Check.c_str(), FNM_NOESCAPE) == 0)
        return true;
    return false;
  });
}

} // namespace ocltidy::suppress
