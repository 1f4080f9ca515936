#include "driver/report/CallLog.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace ocltidy::driver {

CallLog::TextId CallLog::intern(StringRef Text) {
  const auto [Entry, IsNew] = TextIds.try_emplace(Text, Texts.size());
  if (IsNew)
    Texts.push_back(Entry->first());
  return Entry->second;
}

CallLog::Place CallLog::intern(const Position &At) {
  return {intern(At.File), At.Line, At.Column, At.Offset};
}

void CallLog::dropRepeats() {
  sort(Outcomes);
  Outcomes.erase(llvm::unique(Outcomes), Outcomes.end());
  Distinct = Outcomes.size();
}

void CallLog::takeFrom(Report &Part) {
  for (const CallSite &Site : std::exchange(Part.Calls, {}))
    Sites.insert({intern(Site.At), intern(Site.Callee)});
  for (const CheckedCall &Call : std::exchange(Part.Checked, {}))
    Outcomes.push_back({intern(Call.At), intern(Call.Made), Call.Part,
                        intern(Call.WhyUnchecked), Call.Kind,
                        Call.IsUnreached});
  // Waiting until they have doubled keeps the sorting cheap.
  if (Outcomes.size() > 2 * Distinct)
    dropRepeats();
}

void CallLog::keepOnly(function_ref<bool(StringRef)> IsWanted) {
  for (const auto &Site : make_early_inc_range(Sites))
    if (!IsWanted(fileOf(Site.first)))
      Sites.erase(Site);
  erase_if(Outcomes,
           [&](const Outcome &Call) { return !IsWanted(fileOf(Call.At)); });
}

void CallLog::settle() {
  // One analysis may reach a call that another did not, or through a wrapper.
  DenseSet<Place> Reached, Wrapped;
  for (const Outcome &Call : Outcomes) {
    if (!Call.IsUnreached) {
      Reached.insert(Call.At);
      Reached.insert(Call.Made);
    }
    if (Call.At != Call.Made)
      Wrapped.insert(Call.Made);
  }
  erase_if(Outcomes, [&](const Outcome &Call) {
    return Call.IsUnreached ? Reached.contains(Call.At)
                            : Call.At == Call.Made && Wrapped.contains(Call.At);
  });

  // Ids follow the order in which the parts came, so the texts are compared.
  const auto Spelled = [&](const Place &At) {
    const auto [File, Line, Column, Offset] = At;
    return std::tuple(Texts[File], Line, Column, Offset);
  };
  // A wrapper may choose between several calls that set the one argument.
  const auto Identity = [&](const Outcome &Call) {
    return std::tuple(Spelled(Call.At), Call.Kind, Call.Part,
                      Spelled(Call.Part ? Call.At : Call.Made));
  };
  // A call that was checked has no reason, and so sorts first.
  sort(Outcomes, [&](const Outcome &A, const Outcome &B) {
    return std::pair(Identity(A), Texts[A.WhyUnchecked]) <
           std::pair(Identity(B), Texts[B.WhyUnchecked]);
  });
  const auto IsSame = [&](const Outcome &A, const Outcome &B) {
    return Identity(A) == Identity(B);
  };
  Outcomes.erase(llvm::unique(Outcomes, IsSame), Outcomes.end());
}

CallLog::Tally CallLog::tally(std::optional<CallKind> Kind) const {
  Tally Counts;
  for (const Outcome &Call : Outcomes)
    if (!Kind || Call.Kind == *Kind) {
      ++Counts.Total;
      Counts.Checked += Texts[Call.WhyUnchecked].empty();
    }
  return Counts;
}

std::map<StringRef, std::map<CallKind, CallLog::Tally>>
CallLog::tallyByFile() const {
  std::map<StringRef, std::map<CallKind, Tally>> ByFile;
  for (const Outcome &Call : Outcomes) {
    Tally &Counts = ByFile[fileOf(Call.At)][Call.Kind];
    ++Counts.Total;
    Counts.Checked += Texts[Call.WhyUnchecked].empty();
  }
  return ByFile;
}

void CallLog::forEachGap(function_ref<void(const Gap &)> Visit) const {
  for (const Outcome &Call : Outcomes)
    if (const StringRef Why = Texts[Call.WhyUnchecked]; !Why.empty()) {
      const auto [File, Line, Column, Offset] = Call.At;
      Visit({Call.Kind,
             {Texts[File].str(), Line, Column, Offset},
             Call.Part,
             Why});
    }
}

StringRef CallLog::firstFile() const {
  assert(!Outcomes.empty() && "no call is counted");
  return fileOf(Outcomes.front().At);
}

} // namespace ocltidy::driver
