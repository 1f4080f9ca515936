#include "driver/report/Coverage.h"
#include "driver/report/Text.h"
#include "driver/support/Messages.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace ocltidy::driver {

namespace {
struct Noun {
  CallKind Kind;
  StringLiteral One, Several;
};
} // namespace

static constexpr Noun Nouns[] = {{CallKind::Argument, "argument", "arguments"},
                                 {CallKind::Launch, "launch", "launches"},
                                 {CallKind::Transfer, "transfer", "transfers"}};

static bool isChecked(const CheckedCall &Call) {
  return Call.WhyUnchecked.empty();
}

/// How many were checked, and how many there are.
static std::pair<size_t, size_t> tally(const Results &Run, CallKind Kind) {
  auto Calls = make_filter_range(
      Run.Checked, [&](const CheckedCall &Call) { return Call.Kind == Kind; });
  return {count_if(Calls, isChecked),
          std::distance(Calls.begin(), Calls.end())};
}

StringRef nameOf(CallKind Kind) { return Nouns[static_cast<size_t>(Kind)].One; }

std::string describeCoverage(const Results &Run) {
  std::vector<std::string> Parts;
  for (const Noun &Counted : Nouns) {
    const auto [Checked, Total] = tally(Run, Counted.Kind);
    Parts.push_back(utostr(Checked) + " of " + utostr(Total) + " " +
                    (Total == 1 ? Counted.One : Counted.Several).str());
  }
  return "checked " + Parts[0] + ", " + Parts[1] + " and " + Parts[2];
}

std::string describeGap(const CheckedCall &Call) {
  const std::string Which = Call.Part ? "argument " + utostr(Call.Part - 1)
                                      : "this " + nameOf(Call.Kind).str();
  return Which + " was not checked: " + Call.WhyUnchecked;
}

double checkedShare(const Results &Run) {
  return Run.Checked.empty()
             ? 1
             : static_cast<double>(count_if(Run.Checked, isChecked)) /
                   static_cast<double>(Run.Checked.size());
}

json::Object coverageObject(const Results &Run) {
  json::Object Counts;
  for (const Noun &Counted : Nouns) {
    const auto [Checked, Total] = tally(Run, Counted.Kind);
    Counts[Counted.Several] =
        json::Object{{"checked", Checked}, {"total", Total}};
  }
  return Counts;
}

void printUnchecked(const Results &Run) {
  for (const CheckedCall &Call : Run.Checked)
    if (!isChecked(Call))
      printNote(describe(Call.At) + ": " + describeGap(Call));
}

} // namespace ocltidy::driver
