// Takes what the sanitizer finds to the journal, and to the analyzer's findings
// that it bears out. Nothing here allocates, so it serves in a crash too.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_LAYER_REPORT_H
#define OPENCL_TIDY_RUNTIME_VERIFY_LAYER_REPORT_H

#include "runtime-verify/layer/Stacks.h"

namespace ocltidy::verify {

/// Where all reports of this process go.
void sendReportsTo(const Board &Shared);

class Report {
public:
  /// \p Check is a name without its "opencl-".
  [[gnu::format(printf, 5, 6)]] Report(const char *Check, Symptom Basis,
                                       const Stack &At, const char *Format,
                                       ...);

  /// Does nothing if \p Where is null.
  [[gnu::format(printf, 3, 4)]] Report &note(const Stack *Where,
                                             const char *Format, ...);
  Report &about(uint64_t Detail);
  /// Makes its severity medium.
  Report &mild();
  /// Null if nothing was written.
  JournalEntry *publish();
  /// For a report that explains why the driver may go on to refuse \p C.
  void publishFor(Call &C);

private:
  bool bearOutFindings() const;

  const Stack &At;
  std::string_view Kind;
  JournalText Text{};
  std::array<const Stack *, std::tuple_size_v<decltype(Text.Notes)>> Noted{};
  size_t Notes = 0;
};

} // namespace ocltidy::verify

#endif
