// RUN: %check %s
// Indices that a counter supplies, and a handle in place of its address.

#include "../Inputs/common.h"

// The analysis does not compute with reals.
extern float weights[64];

void restartedInEachPass(int passes, float by, double wide) {
  cl_kernel k = newKernel("kernel void pair(float a, float b) {}", "pair");
  for (int pass = 0; pass < passes; ++pass) {
    if (weights[pass] < 0.5f)
      continue;
    cl_uint index = 0;
    SET_ARG(k, index++, by);
    SET_ARG(k, index++, wide);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'b' of kernel 'pair' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  }
  clReleaseKernel(k);
}

// Which passes set an argument is not known, so neither is any index.
void chosenByLostTest(float by) {
  cl_kernel k = newKernel("kernel void mixed(double a, float b) {}", "mixed");
  for (int index = 0; index < 2; ++index)
    if (weights[index] > 0.5f)
      SET_ARG(k, index, by);
  clReleaseKernel(k);
}

void handleForAddress(cl_kernel unknown, cl_mem buf) {
  TRY(clSetKernelArg(unknown, 0, sizeof buf, buf));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'arg_value' is the handle itself instead of its address [opencl-kernel-arg]
}
