// RUN: %confirm %s -- | FileCheck %s

#include "Inputs/program.h"

int main(void) {
  int values[] = {5, 6}, copy[2];
  cl_mem buffer = newBuffer(CL_MEM_COPY_HOST_PTR, sizeof values, values);
  TRY(clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, sizeof copy, copy, 0, NULL, NULL));
  return copy[0];
}
// CHECK: [opencl-async-host-access]
// CHECK: confirmed on {{.*}}: element 0 reads 0; with the fix, 5
