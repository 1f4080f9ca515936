// RUN: %confirm %s -- | FileCheck %s

#include "Inputs/program.h"

void pastTheBuffer(size_t count, int *values) {
  cl_mem buffer = newBuffer(CL_MEM_READ_WRITE, count * sizeof(int), NULL);
  TRY(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, sizeof(int), count * sizeof(int), values, 0, NULL, NULL));
  TRY(clReleaseMemObject(buffer));
}
// CHECK: [opencl-buffer-size-mismatch]
// CHECK: confirmed on {{.*}}: clEnqueueWriteBuffer returns CL_INVALID_VALUE
// CHECK-NEXT: some numbers were chosen

void pastTheHost(cl_mem buffer) {
  int values[4];
  TRY(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 6 * sizeof(int), values, 0, NULL, NULL));
}
// CHECK: [opencl-buffer-size-mismatch]
// CHECK: confirmed on {{.*}}: 8 guard bytes changed past the 16 bytes of 'values'

int main(void) {
  cl_mem huge = newBuffer(CL_MEM_READ_WRITE, 1 << 30, NULL);
  int zero = 0;
  TRY(clEnqueueFillBuffer(queue, huge, &zero, sizeof zero, sizeof zero, 1 << 30, 0, NULL, NULL));
}
// CHECK: [opencl-buffer-size-mismatch]
// CHECK: inconclusive: {{.*}}too large to replay
