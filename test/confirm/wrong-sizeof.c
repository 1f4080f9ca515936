// RUN: %confirm %s -- | FileCheck %s

#include "Inputs/program.h"

void upload(cl_mem buffer) {
  int *values = malloc(4 * sizeof(int));
  for (int i = 0; i < 4; i++)
    values[i] = 10 * i;
  TRY(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, sizeof(values), values, 0, NULL, NULL));
}
// CHECK: [opencl-wrong-sizeof]
// CHECK: confirmed on {{.*}}: element 2 reads 0; with the fix, 20

// A double happens to be as large as a pointer, so there is nothing to see.
void lucky(cl_mem buffer, double *values, size_t count) {
  TRY(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, count * sizeof(values), values, 0, NULL, NULL));
}
// CHECK: [opencl-wrong-sizeof]
// CHECK: tolerated on
