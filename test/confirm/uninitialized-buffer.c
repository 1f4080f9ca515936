// RUN: %confirm %s -- | FileCheck %s

#include "Inputs/program.h"

int main(void) {
  cl_kernel next = newKernel("kernel void next(global int *p) { p[get_global_id(0)] += 1; }", "next");
  cl_mem counts = newBuffer(CL_MEM_READ_WRITE, 4 * sizeof(int), NULL);
  TRY(clSetKernelArg(next, 0, sizeof counts, &counts));
  launch(next, 4);
  // CHECK: [opencl-uninitialized-buffer]
  // CHECK: confirmed on {{.*}}: element 0 reads {{.*}}; with the fix,
}
