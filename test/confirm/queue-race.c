// RUN: %confirm %s -- | FileCheck %s

#include "Inputs/program.h"

int main(void) {
  cl_int status, values[] = {7, 8}, result[2];
  cl_command_queue upload = clCreateCommandQueue(context, device, 0, &status);
  TRY(status);
  cl_command_queue download = clCreateCommandQueue(context, device, 0, &status);
  TRY(status);
  cl_mem data = newBuffer(CL_MEM_READ_WRITE, sizeof values, NULL);
  TRY(clEnqueueWriteBuffer(upload, data, CL_FALSE, 0, sizeof values, values, 0, NULL, NULL));
  TRY(clEnqueueReadBuffer(download, data, CL_TRUE, 0, sizeof result, result, 0, NULL, NULL));
  // CHECK: [opencl-queue-race]
  // CHECK: confirmed on {{.*}}: element 0 {{.*}}reads 0; with the fix, 7
  TRY(clFinish(upload));
}
