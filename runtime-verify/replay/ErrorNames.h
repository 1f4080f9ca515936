// Puts a status into words.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_REPLAY_ERRORNAMES_H
#define OPENCL_TIDY_RUNTIME_VERIFY_REPLAY_ERRORNAMES_H

#include <cstdint>
#include <string>

namespace ocltidy::verify {

/// Such as `CL_INVALID_VALUE (-30)`.
std::string describeStatus(int64_t Status);

} // namespace ocltidy::verify

#endif
