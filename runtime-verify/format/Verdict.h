// What verification says about a finding.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_FORMAT_VERDICT_H
#define OPENCL_TIDY_RUNTIME_VERIFY_FORMAT_VERDICT_H

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ocltidy::verify {

/// Strongest first.
enum class Outcome : uint8_t {
  Confirmed,
  Tolerated,
  NotObserved,
  NotReached,
  Inconclusive
};
constexpr std::array<std::string_view, 5> OutcomeNames{
    "confirmed", "tolerated", "not-observed", "not-reached", "inconclusive"};
constexpr std::array ReplayOutcomes{Outcome::Confirmed, Outcome::Tolerated,
                                    Outcome::Inconclusive};
constexpr std::array RunOutcomes{Outcome::Confirmed, Outcome::NotObserved,
                                 Outcome::NotReached, Outcome::Inconclusive};

/// Strongest first.
enum class Symptom : uint8_t {
  ErrorCode,
  Overrun,
  Crash,
  State,
  DataDiffers,
  Injected
};
constexpr std::array<std::string_view, 6> SymptomNames{
    "error-code", "overrun", "crash", "state", "data-differs", "injected"};

inline std::string nameOf(Outcome O) {
  return std::string(OutcomeNames[static_cast<size_t>(O)]);
}

inline std::string nameOf(Symptom S) {
  return std::string(SymptomNames[static_cast<size_t>(S)]);
}

/// What was run: the witness, or the user's own program.
enum class Scope : uint8_t { Replay, Program };

struct Verdict {
  Outcome Result = Outcome::Inconclusive;
  /// One line; for an inconclusive verdict, the reason.
  std::string Evidence;
  /// Meaningful when the finding is confirmed.
  Symptom Basis = Symptom::ErrorCode;
  /// Further lines for the text report.
  std::vector<std::string> Details;
  /// Empty when there was no device.
  std::string Device;
};

} // namespace ocltidy::verify

#endif
