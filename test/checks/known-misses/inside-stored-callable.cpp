// RUN: %check %s
// XFAIL: *
// A call of a std::function is summarised, so its body never sees its captures.

#include "../Inputs/common.h"
#include <functional>

void configure(double by) {
  cl_kernel k = newKernel("kernel void scale(float by) {}", "scale");
  std::function<void()> bind = [&] { SET_ARG(k, 0, by); };
  // CHECK: warning: {{.*}} [opencl-kernel-arg]
  bind();
  clReleaseKernel(k);
}
