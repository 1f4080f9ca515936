// RUN: %confirm %s -- | FileCheck %s

#include "Inputs/program.h"

int main(void) {
  cl_kernel copy = newKernel("kernel void copy(global const int *in, global int *out) {"
                             "  out[get_global_id(0)] = in[get_global_id(0)]; }", "copy");
  cl_mem in = newBuffer(CL_MEM_READ_WRITE, 10 * sizeof(int), NULL);
  cl_mem out = newBuffer(CL_MEM_READ_WRITE, 10 * sizeof(int), NULL);
  TRY(clSetKernelArg(copy, 0, sizeof in, &in));
  TRY(clSetKernelArg(copy, 1, sizeof out, &out));
  launch(copy, 16);
  // CHECK: [opencl-ndrange]
  // CHECK: confirmed on {{.*}}: element 10 reads {{.*}}, which comes from guard bytes

  size_t items = 10, group = 4;
  TRY(clEnqueueNDRangeKernel(queue, copy, 1, NULL, &items, &group, 0, NULL, NULL));
  // CHECK: [opencl-ndrange]
  // CHECK: confirmed on {{.*}}: clEnqueueNDRangeKernel returns CL_INVALID_WORK_GROUP_SIZE
}
