// RUN: %confirm %s -- | FileCheck %s

#include "Inputs/program.h"

int main(void) {
  int values[8] = {1, 2, 3, 4};
  cl_mem data = newBuffer(CL_MEM_COPY_HOST_PTR, sizeof values, values);
  TRY(clEnqueueCopyBuffer(queue, data, data, 0, sizeof(int), 4 * sizeof(int), 0, NULL, NULL));
  // CHECK: [opencl-invalid-argument]
  // CHECK: confirmed on {{.*}}: clEnqueueCopyBuffer returns CL_MEM_COPY_OVERLAP

  size_t items = 64, group = 8;
  cl_kernel fixed = newKernel("__attribute__((reqd_work_group_size(16, 1, 1))) kernel void fixed(void) {}", "fixed");
  TRY(clEnqueueNDRangeKernel(queue, fixed, 1, NULL, &items, &group, 0, NULL, NULL));
  // CHECK: [opencl-invalid-argument]
  // CHECK: confirmed on {{.*}}: clEnqueueNDRangeKernel returns CL_INVALID_WORK_GROUP_SIZE

  newBuffer(CL_MEM_READ_WRITE, 0, NULL);
  // CHECK: [opencl-invalid-argument]
  // CHECK: confirmed on {{.*}}: clCreateBuffer returns CL_INVALID_BUFFER_SIZE
}
