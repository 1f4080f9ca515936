// Where the headers are that come with the analyzer.

#ifndef OPENCL_TIDY_CHECKS_FRONTEND_RESOURCES_H
#define OPENCL_TIDY_CHECKS_FRONTEND_RESOURCES_H

#include <string>

namespace ocltidy::frontend {

/// The folder that holds Clang's builtin headers in `include`.
const std::string &resourceDirectory();

/// The OpenCL headers for a machine that has none; empty outside the archive.
const std::string &fallbackHeaders();

} // namespace ocltidy::frontend

#endif
