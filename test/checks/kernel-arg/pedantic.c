// RUN: %check %s
// RUN: %check %s --option opencl.Pedantic=true --prefix PEDANTIC
// The low half of a wider integer is the right value on a little-endian host.

#include "../Inputs/common.h"

void lowHalf(size_t n) {
  cl_kernel k = newKernel("kernel void count(int n) {}", "count");
  TRY(clSetKernelArg(k, 0, sizeof(int), &n));
  // PEDANTIC: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'n' of kernel 'count' is 'int', but gets part of 'size_t' [opencl-kernel-arg]
  clReleaseKernel(k);
}
