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

StringRef nameOf(CallKind Kind) { return Nouns[static_cast<size_t>(Kind)].One; }

std::string describeCoverage(const Results &Run) {
  std::vector<std::string> Parts;
  for (const Noun &Counted : Nouns) {
    const auto [Checked, Total] = Run.Calls.tally(Counted.Kind);
    Parts.push_back(utostr(Checked) + " of " + utostr(Total) + " " +
                    (Total == 1 ? Counted.One : Counted.Several).str());
  }
  return "checked " + Parts[0] + ", " + Parts[1] + " and " + Parts[2];
}

std::string describeGap(const CallLog::Gap &Call) {
  const std::string Which = Call.Part ? "argument " + utostr(Call.Part - 1)
                                      : "this " + nameOf(Call.Kind).str();
  return Which + " was not checked: " + Call.Why.str();
}

double checkedShare(const Results &Run) {
  const auto [Checked, Total] = Run.Calls.tally();
  return Total == 0 ? 1
                    : static_cast<double>(Checked) / static_cast<double>(Total);
}

json::Object coverageObject(const Results &Run) {
  json::Object Counts;
  for (const Noun &Counted : Nouns) {
    const auto [Checked, Total] = Run.Calls.tally(Counted.Kind);
    Counts[Counted.Several] =
        json::Object{{"checked", Checked}, {"total", Total}};
  }
  return Counts;
}

void printUnchecked(const Results &Run) {
  Run.Calls.forEachGap([](const CallLog::Gap &Call) {
    printNote(describe(Call.At) + ": " + describeGap(Call));
  });
}

} // namespace ocltidy::driver
