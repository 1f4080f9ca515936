// RUN: %check %s
// RUN: %check %s --option opencl-ndrange.UniformWorkGroups=true --prefix UNIFORM
// From OpenCL C 2.0 on, only some devices refuse a partial work-group.

#include "../Inputs/common.h"

void partialGroup(void) {
  size_t global = 1000, local = 64;
  cl_kernel k = newKernelWith("kernel void k(void) {}", "k", "-cl-std=CL2.0");
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &global, &local, 0, NULL, NULL));
  // UNIFORM: :[[@LINE-1]]:{{[0-9]+}}: warning: the global size 'global' (1000) is no multiple of the local size 'local' (64) in dimension 0 [opencl-ndrange]
  clReleaseKernel(k);
}

void wholeGroups(void) {
  size_t global = 1024, local = 64;
  cl_kernel k = newKernelWith("kernel void k(void) {}", "k", "-cl-std=CL2.0");
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &global, &local, 0, NULL, NULL));
  clReleaseKernel(k);
}
