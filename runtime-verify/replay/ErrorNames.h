// The names of OpenCL's error codes.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_REPLAY_ERRORNAMES_H
#define OPENCL_TIDY_RUNTIME_VERIFY_REPLAY_ERRORNAMES_H

#include <cstdint>
#include <span>
#include <string>

namespace ocltidy::verify {

struct ErrorName {
  int Code;
  const char *Name;
};

std::span<const ErrorName> errorNames();

/// Such as `CL_INVALID_VALUE (-30)`.
std::string describeStatus(int64_t Status);

} // namespace ocltidy::verify

#endif
