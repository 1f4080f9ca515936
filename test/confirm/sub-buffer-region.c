// RUN: %confirm %s -- | FileCheck %s

#include "Inputs/program.h"

int main(void) {
  cl_mem whole = newBuffer(CL_MEM_READ_WRITE, 4096, NULL);
  cl_buffer_region region = {2 * sizeof(int), 64};
  cl_int status;
  clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
  TRY(status);
}
// CHECK: [opencl-sub-buffer-region]
// CHECK: confirmed on {{.*}}: clCreateSubBuffer returns CL_MISALIGNED_SUB_BUFFER_OFFSET
