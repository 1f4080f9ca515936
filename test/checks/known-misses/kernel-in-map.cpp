// RUN: %check %s
// XFAIL: *
// What emplace() puts into a map is not what at() is known to return.

#include "../Inputs/common.h"
#include <map>
#include <string>

void configure(double by) {
  std::map<std::string, cl_kernel> kernels;
  kernels.emplace("scale", newKernel("kernel void scale(float by) {}", "scale"));
  SET_ARG(kernels.at("scale"), 0, by);
  // CHECK: warning: {{.*}} [opencl-kernel-arg]
  clReleaseKernel(kernels.at("scale"));
}
