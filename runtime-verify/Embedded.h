// Files that the build copies into the executable.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_EMBEDDED_H
#define OPENCL_TIDY_RUNTIME_VERIFY_EMBEDDED_H

namespace ocltidy::verify {

/// kernels/probe.cl
extern const char *const ProbeSource;
/// runtime-verify/report/ReproducerPrelude.c
extern const char *const ReproducerPrelude;

} // namespace ocltidy::verify

#endif
