// How much a findings file may ask for, and the error for one that is refused.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_FORMAT_LIMITS_H
#define OPENCL_TIDY_RUNTIME_VERIFY_FORMAT_LIMITS_H

#include <cstdint>
#include <stdexcept>
#include <string>

namespace ocltidy::verify {

/// Input that is malformed or past a limit. The text is for the user.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

namespace limits {
constexpr uint64_t MiB = uint64_t{1} << 20;

constexpr uint64_t FileBytes = 1024 * MiB;
constexpr uint64_t Findings = 1'000'000;
constexpr uint64_t Nesting = 64;
constexpr uint64_t Steps = 1'000;
constexpr uint64_t Programs = 16;
constexpr uint64_t SourceBytes = 4 * MiB;
constexpr uint64_t RecordBytes = 4096;
constexpr uint64_t AllocationBytes = 64 * MiB;
constexpr uint64_t RunBytes = 256 * MiB;
constexpr uint64_t ObservedBytes = 64 * MiB;
constexpr uint64_t WaitListEntries = 256;
constexpr uint64_t TraceEntries = 128;
constexpr uint64_t Dimensions = 16;
constexpr uint64_t MipLevels = 32;
constexpr uint64_t WorkItems = uint64_t{1} << 26;
} // namespace limits

inline void checkLimit(uint64_t Amount, uint64_t Limit,
                       const std::string &What) {
  if (Amount > Limit)
    throw InputError(std::to_string(Amount) + " " + What +
                     " exceed the limit of " + std::to_string(Limit));
}

/// Sizes come from the input, so arithmetic on them must not wrap around to a
/// value that passes a limit.
inline uint64_t saturatingAdd(uint64_t A, uint64_t B) {
  return A > UINT64_MAX - B ? UINT64_MAX : A + B;
}

inline uint64_t saturatingMultiply(uint64_t A, uint64_t B) {
  return B != 0 && A > UINT64_MAX / B ? UINT64_MAX : A * B;
}

} // namespace ocltidy::verify

#endif
