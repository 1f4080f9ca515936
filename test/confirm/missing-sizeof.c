// RUN: %confirm %s -- | FileCheck %s

#include "Inputs/program.h"

int main(void) {
  cl_kernel ones = newKernel("kernel void ones(global int *p) { p[get_global_id(0)] = 1; }", "ones");
  size_t count = 100;
  cl_mem out = newBuffer(CL_MEM_READ_WRITE, count, NULL);
  TRY(clSetKernelArg(ones, 0, sizeof out, &out));
  launch(ones, count);
}
// CHECK: [opencl-missing-sizeof]
// CHECK: confirmed on {{.*}}: 300 guard bytes changed past the 100 bytes of 'out'
// CHECK-NEXT: all numbers come from the program

void download(cl_mem unknown, size_t count) {
  float *values = malloc(count * sizeof(float));
  TRY(clEnqueueReadBuffer(queue, unknown, CL_TRUE, 0, count, values, 0, NULL, NULL));
}
// CHECK: [opencl-missing-sizeof]
// CHECK: confirmed on {{.*}}: element 3 reads
// CHECK-NEXT: some numbers were chosen

void stage(void) {
  cl_kernel tile = newKernel("kernel void tile(local int *t) { t[get_local_id(0)] = 1; }", "tile");
  size_t group = 16;
  TRY(clSetKernelArg(tile, 0, group, NULL));
  TRY(clEnqueueNDRangeKernel(queue, tile, 1, NULL, &group, &group, 0, NULL, NULL));
}
// CHECK: [opencl-missing-sizeof]
// CHECK: confirmed on {{.*}}: 48 guard bytes changed past the 16 bytes of __local memory
