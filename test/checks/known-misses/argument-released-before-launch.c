// RUN: %check %s
// XFAIL: *
// A launch does not count as a use of the buffers that are its arguments.

#include "../Inputs/common.h"

void run(size_t n) {
  cl_kernel k = newKernel("kernel void mark(global int *out) { *out = 1; }", "mark");
  cl_mem buf = newBuffer(sizeof(cl_int));
  SET_ARG(k, 0, buf);
  clReleaseMemObject(buf);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL));
  // CHECK: warning: {{.*}} [opencl-object-lifetime]
  clReleaseKernel(k);
}
