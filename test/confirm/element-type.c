// RUN: %confirm %s -- | FileCheck %s

#include "Inputs/program.h"

int main(void) {
  int values[] = {1, 2, 3};
  cl_kernel next = newKernel("kernel void next(global float *p) { p[get_global_id(0)] += 1; }", "next");
  cl_mem data = newBuffer(CL_MEM_COPY_HOST_PTR, sizeof values, values);
  // CHECK: [opencl-element-type]
  // CHECK: confirmed on {{.*}}: element 0 reads 1; with the fix, 2
  TRY(clSetKernelArg(next, 0, sizeof data, &data));
  launch(next, 3);
}
