// RUN: %check %s
// XFAIL: *
// The value in a std::optional is not tracked.

#include "../Inputs/common.h"
#include <optional>

void configure(double by) {
  std::optional<cl_kernel> k = newKernel("kernel void scale(float by) {}", "scale");
  SET_ARG(*k, 0, by);
  // CHECK: warning: {{.*}} [opencl-kernel-arg]
  clReleaseKernel(*k);
}
