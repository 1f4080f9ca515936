// RUN: %confirm %s -- | FileCheck %s

#include "Inputs/program.h"

int main(void) {
  int values[] = {1, 2, 3};
  newBuffer(CL_MEM_READ_ONLY, sizeof values, values);
  // CHECK: [opencl-mem-flags]
  // CHECK: confirmed on {{.*}}: clCreateBuffer returns CL_INVALID_HOST_PTR

  // PoCL lets a kernel write whatever the flags say.
  cl_kernel ones = newKernel("kernel void ones(global int *p) { p[get_global_id(0)] = 1; }", "ones");
  cl_mem out = newBuffer(CL_MEM_READ_ONLY, sizeof values, NULL);
  TRY(clSetKernelArg(ones, 0, sizeof out, &out));
  launch(ones, 3);
  // CHECK: [opencl-mem-flags]
  // CHECK: tolerated on
}
