// RUN: %confirm %s -- | FileCheck %s

#include "Inputs/program.h"

int main(void) {
  cl_int status, value = 1;
  context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  TRY(status);
  queue = clCreateCommandQueue(context, device, 0, &status);
  TRY(status);
  context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  TRY(status);
  cl_mem data = newBuffer(CL_MEM_READ_WRITE, sizeof value, NULL);
  TRY(clEnqueueWriteBuffer(queue, data, CL_TRUE, 0, sizeof value, &value, 0, NULL, NULL));
  // CHECK: [opencl-context-mismatch]
  // CHECK: confirmed on {{.*}}: clEnqueueWriteBuffer returns CL_INVALID_CONTEXT
}
