// The OpenCL calls of a run, and what became of those that coverage counts.
// Unlike findings they grow with the project, so each is kept once, and small.

#ifndef OPENCL_TIDY_DRIVER_REPORT_CALLLOG_H
#define OPENCL_TIDY_DRIVER_REPORT_CALLLOG_H

#include "checks/report/Report.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"
#include <map>

namespace ocltidy::driver {

class CallLog {
public:
  /// An argument, launch or transfer that was not checked.
  struct Gap {
    CallKind Kind;
    Position At;
    unsigned Part;
    llvm::StringRef Why;
  };
  struct Tally {
    size_t Checked = 0, Total = 0;
  };

  CallLog() = default;
  CallLog(CallLog &&) = default;
  CallLog &operator=(CallLog &&) = default;

  /// Takes the calls out of \p Part. The order of the parts does not matter.
  void takeFrom(Report &Part);
  void keepOnly(llvm::function_ref<bool(llvm::StringRef File)> IsWanted);
  /// Leaves each call once, at its best, after the last part.
  void settle();

  size_t callSites() const { return Sites.size(); }
  /// Of one kind, or of all.
  Tally tally(std::optional<CallKind> Kind = std::nullopt) const;
  /// For each file that has such calls, the tally of each kind.
  std::map<llvm::StringRef, std::map<CallKind, Tally>> tallyByFile() const;
  /// In the order of their places.
  void forEachGap(llvm::function_ref<void(const Gap &)> Visit) const;
  /// The first that has a counted call; there must be one.
  llvm::StringRef firstFile() const;

private:
  /// An index of Texts.
  using TextId = uint32_t;
  /// A Position: its file, line, column and offset.
  using Place = std::tuple<TextId, unsigned, unsigned, unsigned>;
  /// A CheckedCall.
  struct Outcome {
    Place At, Made;
    unsigned Part;
    TextId WhyUnchecked;
    CallKind Kind;
    bool IsUnreached;

    auto operator<=>(const Outcome &) const = default;
  };

  TextId intern(llvm::StringRef Text);
  Place intern(const Position &At);
  llvm::StringRef fileOf(const Place &At) const {
    return Texts[std::get<0>(At)];
  }
  void dropRepeats();

  llvm::StringMap<TextId> TextIds;
  /// The keys of TextIds.
  std::vector<llvm::StringRef> Texts;
  /// With the callee.
  llvm::DenseSet<std::pair<Place, TextId>> Sites;
  std::vector<Outcome> Outcomes;
  /// How many outcomes there were when the repeats were last dropped.
  size_t Distinct = 0;
};

} // namespace ocltidy::driver

#endif
