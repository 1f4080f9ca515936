// RUN: %confirm %s -- | FileCheck %s

#include "Inputs/program.h"

int main(void) {
  cl_kernel ones = newKernel("kernel void ones(global int *p) { p[get_global_id(0)] = 1; }", "ones");
  size_t bytes = 8 * sizeof(int);
  cl_mem out = newBuffer(CL_MEM_READ_WRITE, bytes, NULL);
  TRY(clSetKernelArg(ones, 0, sizeof out, &out));
  launch(ones, bytes);
}
// CHECK: [opencl-bytes-as-count]
// CHECK: confirmed on {{.*}}: 96 guard bytes changed past the 32 bytes of 'out'
// CHECK-NEXT: all numbers come from the program
