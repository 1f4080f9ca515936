// RUN: %confirm %s -- | FileCheck %s

#include "Inputs/program.h"

typedef struct {
  cl_short id;
  cl_short count;
} Order;

int main(void) {
  cl_kernel counts = newKernel("typedef struct { int id; int count; } Order;"
                               "kernel void counts(global const Order *in, global int *out) { out[0] = in[0].count; }",
                               "counts");
  Order orders[8] = {{0}};
  cl_mem in = newBuffer(CL_MEM_COPY_HOST_PTR, sizeof orders, orders);
  cl_mem out = newBuffer(CL_MEM_READ_WRITE, sizeof(int), NULL);
  TRY(clSetKernelArg(counts, 0, sizeof in, &in));
  TRY(clSetKernelArg(counts, 1, sizeof out, &out));
  launch(counts, 1);
}
// CHECK: [opencl-struct-layout]
// CHECK: confirmed on {{.*}}: element 0 of 'out' reads 196610; with the fix, 2
